// A paragraph names a `w:num`, which points to a `w:abstractNum` with up to nine levels. All the
// `w:num`s of one `w:abstractNum` share its count; one that overrides a level's start resets that
// level when it first uses it.
import { decodeFontText } from '../fonts.ts';
import {
  LEVEL_COUNT,
  ListCounter,
  type ListLevel,
  type ListOverride,
  MAX_TEMPLATE_LENGTH,
} from '../word/lists.ts';
import { childOf, elementsOf, findAll, type XmlElement } from '../xml.ts';
import { numberAt, switchAt, valueAt } from './properties.ts';
import { runFormatOf } from './run-format.ts';
import type { ParagraphFormat, Styles } from './styles.ts';

export interface ListMarker {
  depth: number;
  isBullet: boolean;
  /** The number as it is shown, or the bullet's character. */
  label: string;
}

interface Level extends ListLevel {
  /** Paragraphs of this style are at this level. */
  style: string | undefined;
}

interface List extends ListOverride {
  levels: (Level | undefined)[];
}

/** By `numId`. */
export type Lists = Map<string, List>;

export function readLists(root: XmlElement | undefined, styles: Styles): Lists {
  const abstracts = byAttribute(elementsOf(root, 'w:abstractNum'), 'w:abstractNumId');
  const nums = byAttribute(elementsOf(root, 'w:num'), 'w:numId');
  const abstractOf = (num: XmlElement | undefined): XmlElement | undefined =>
    abstracts.get(String(numberAt(num, 'w:abstractNumId')));

  const lists: Lists = new Map();
  for (const [id, num] of nums) {
    const own = abstractOf(num);
    const listStyle = valueAt(own, 'w:numStyleLink');
    const abstract = (listStyle && abstractOf(nums.get(styles.numIdOf(listStyle) ?? ''))) || own;
    if (!abstract) continue;
    const definitions = byAttribute(elementsOf(abstract, 'w:lvl'), 'w:ilvl');
    const overrides = byAttribute(elementsOf(num, 'w:lvlOverride'), 'w:ilvl');
    const depths = [...Array(LEVEL_COUNT).keys()];
    const isRestarted = (depth: number): boolean =>
      numberAt(overrides.get(String(depth)), 'w:startOverride') !== undefined;
    lists.set(id, {
      listId: Number(abstract.attributes['w:abstractNumId']),
      levels: depths.map((depth) =>
        levelOf(definitions.get(String(depth)), overrides.get(String(depth))),
      ),
      restarts: new Set(depths.filter(isRestarted)),
    });
  }
  return lists;
}

function byAttribute(elements: XmlElement[], name: string): Map<string, XmlElement> {
  return new Map(elements.map((it) => [String(Number(it.attributes[name])), it]));
}

function levelOf(
  definition: XmlElement | undefined,
  override: XmlElement | undefined,
): Level | undefined {
  const level = childOf(override, 'w:lvl') ?? definition;
  if (!level) return undefined;
  const [format] = findAll(level, 'w:numFmt');
  const start = numberAt(level, 'w:start') ?? numberAt(definition, 'w:start') ?? 0;
  const pattern = valueAt(level, 'w:lvlText') ?? '';
  return {
    start: numberAt(override, 'w:startOverride') ?? start,
    format: format?.attributes['w:format'] ?? format?.attributes['w:val'] ?? 'decimal',
    template: pattern.replace(/%([1-9])/g, (_, digit) => String.fromCharCode(Number(digit) - 1)),
    font: runFormatOf(childOf(level, 'w:rPr')).asciiFont,
    style: valueAt(level, 'w:pStyle'),
    isLegal: switchAt(level, 'w:isLgl'),
    restartLimit: numberAt(level, 'w:lvlRestart'),
  };
}

export class Numbering {
  private readonly lists: Lists;
  private readonly counter = new ListCounter();

  constructor(lists: Lists) {
    this.lists = lists;
  }

  /** Counts the paragraph, if it is in a list. A number is by default in the font of its mark. */
  next(format: ParagraphFormat, markFont: string | undefined): ListMarker | undefined {
    const { numId, listLevel, listStyle } = format;
    const list = this.lists.get(numId ?? '');
    if (!list) return undefined;
    const linked = listStyle ? list.levels.findIndex((level) => level?.style === listStyle) : -1;
    const depth = listLevel ?? Math.max(linked, 0);
    const level = list.levels[depth];
    if (!level) return undefined;
    const number = this.counter.next(list, depth)?.label ?? '';
    const isBullet = level.format === 'bullet';
    const label = isBullet ? level.template.slice(0, MAX_TEMPLATE_LENGTH) : number;
    return { depth, isBullet, label: decodeFontText(label, level.font ?? markFont).trim() };
  }
}

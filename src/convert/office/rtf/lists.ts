// RTF numbers paragraphs in three ways: by its list tables, by Word 95's `\pn` groups, and by a
// copy of each label, for readers that know neither. That copy goes stale when changes are
// accepted.

import { formatListNumber } from '../number-labels.ts';
import {
  BULLET,
  formatOfCode,
  LEVEL_COUNT,
  ListCounter,
  type ListLevel,
  type ListMark,
  type ListOverride,
  tickOf,
} from '../word/lists.ts';
import type { FontTable } from './fonts.ts';
import { findGroup, type Group, groupsOf, numberOf } from './parse.ts';
import type { ParagraphState } from './state.ts';

const PN_FORMATS = {
  pnucrm: 'upperRoman',
  pnlcrm: 'lowerRoman',
  pnucltr: 'upperLetter',
  pnlcltr: 'lowerLetter',
  pnord: 'ordinal',
};
const MAX_AFFIX = 32;
/** Word, WordPad and LibreOffice each write one of these. */
const NOT_APPLE = new Set(['generator', 'rsidtbl', 'pnseclvl']);

export class Lists {
  private readonly fonts: FontTable;
  private readonly overrides = new Map<number, ListOverride>();
  private readonly counter = new ListCounter();
  /** The lists that come with copies of their labels. */
  private readonly labelled = new Set<ListOverride>();
  private readonly numberings = new Map<Group, () => ListMark | undefined>();
  /** Apple's programs write an item's further paragraphs as members of its list, with no label. */
  private readonly hasUnlabelledMembers: boolean;

  constructor(root: Group, fonts: FontTable) {
    this.fonts = fonts;
    this.hasUnlabelledMembers = groupsOf(root).every((it) => !NOT_APPLE.has(it.destination));
    const lists = new Map<number | undefined, ListLevel[]>();
    for (const list of groupsOf(findGroup(root, 'listtable'), 'list')) {
      const levels = groupsOf(list, 'listlevel').slice(0, LEVEL_COUNT);
      lists.set(
        numberOf(list, 'listid'),
        levels.map((level) => this.levelOf(level)),
      );
    }
    for (const group of groupsOf(findGroup(root, 'listoverridetable'), 'listoverride')) {
      const listId = numberOf(group, 'listid') ?? 0;
      const override = this.overrideOf(group, listId, lists.get(listId) ?? []);
      this.overrides.set(numberOf(group, 'ls') ?? -1, override);
    }
  }

  /** `copy` is the paragraph's `\listtext` or `\pntext`. */
  next(paragraph: ParagraphState, copy: Group | undefined): ListMark | undefined {
    const { list, listLevel = 0, numbering } = paragraph;
    const override = this.overrides.get(list ?? 0);
    if (override?.levels[listLevel]) {
      if (copy) this.labelled.add(override);
      else if (this.hasUnlabelledMembers && this.labelled.has(override)) return undefined;
      return this.counter.next(override, listLevel);
    }
    const counted = numbering && this.nextOfNumbering(numbering);
    if (!copy) return counted || (list && !numbering ? { depth: listLevel } : undefined);

    const depth = counted?.depth || listLevel;
    const font = this.fonts.nameOf(numberOf(copy, 'f'));
    const label = this.fonts.textOf(copy).trim();
    const isBullet = counted ? !counted.label : label.length === 1 && !/\d/.test(label);
    if (isBullet) return { depth, label: tickOf(label, font) };
    return { depth, label };
  }

  private nextOfNumbering(pn: Group): ListMark | undefined {
    const next = this.numberings.get(pn) ?? counterOf(pn, this.fonts);
    this.numberings.set(pn, next);
    return next();
  }

  private overrideOf(group: Group, listId: number, own: ListLevel[]): ListOverride {
    const levels = [...own];
    const restarts = new Set<number>();
    for (const [depth, change] of groupsOf(group, 'lfolevel').slice(0, LEVEL_COUNT).entries()) {
      const [format] = groupsOf(change, 'listlevel');
      const level = format ? this.levelOf(format) : levels[depth];
      if (level)
        levels[depth] = { ...level, start: numberOf(change, 'levelstartat') ?? level.start };
      if (numberOf(change, 'listoverridestartat')) restarts.add(depth);
    }
    return { listId, levels, restarts };
  }

  private levelOf(level: Group): ListLevel {
    const font = numberOf(level, 'f');
    // The first character is the length of the rest.
    const text = this.fonts.textOf(findGroup(level, 'leveltext'), font);
    return {
      start: numberOf(level, 'levelstartat') ?? 1,
      format: formatOfCode(
        numberOf(level, 'levelnfcn') ?? numberOf(level, 'levelnfc') ?? (text ? 0 : BULLET),
      ),
      template: text.slice(1, 1 + text.charCodeAt(0)).replace(/;$/, ''),
      font: this.fonts.nameOf(font),
      isLegal: Boolean(numberOf(level, 'levellegal')),
      restartLimit: numberOf(level, 'levelnorestart') ? 0 : undefined,
    };
  }
}

/** A `\pn` group holds for the following paragraphs too, and counts them. */
function counterOf(pn: Group, fonts: FontTable): () => ListMark | undefined {
  if (numberOf(pn, 'pnlvlcont')) return () => undefined;
  const depth = (numberOf(pn, 'pnlvl') ?? 1) - 1;
  if (numberOf(pn, 'pnlvlblt')) return () => ({ depth });
  const format = Object.entries(PN_FORMATS).find(([name]) => numberOf(pn, name))?.[1] ?? 'decimal';
  const affix = (name: string): string => fonts.textOf(findGroup(pn, name)).slice(0, MAX_AFFIX);
  const [before, after] = [affix('pntxtb'), affix('pntxta')];
  let count = numberOf(pn, 'pnstart') ?? 1;
  return () => ({ depth, label: before + formatListNumber(count++, format) + after });
}

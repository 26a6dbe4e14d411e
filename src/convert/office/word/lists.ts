// The numbers of list paragraphs, which Word doesn't store: it counts them as it lays out the text.
import { decodeFontText } from '../fonts.ts';
import { formatListNumber } from '../number-labels.ts';

export const LEVEL_COUNT = 9;

export interface ListLevel {
  start: number;
  /** Under its name in OOXML. */
  format: string;
  /** The characters U+0000 to U+0008 stand for the numbers of the levels. */
  template: string;
  font?: string | undefined;
  /** Shows every level's number in Arabic digits. */
  isLegal?: boolean | undefined;
  /** Only a level above this one restarts it. */
  restartLimit?: number | undefined;
}

/** What a paragraph refers to. The overrides of one list share its count. */
export interface ListOverride {
  listId: number;
  levels: (ListLevel | undefined)[];
  /** The levels that start anew where the override is first used. */
  restarts: Set<number>;
}

export interface ListMark {
  depth: number;
  /** None for a plain bullet, and empty where nothing is shown. */
  label?: string | undefined;
}

/** The MSONFC values, under their names in OOXML. */
const NUMBER_FORMATS = `decimal upperRoman lowerRoman upperLetter lowerLetter ordinal cardinalText
  ordinalText hex chicago ideographDigital japaneseCounting aiueo iroha decimalFullWidth
  decimalHalfWidth japaneseLegal japaneseDigitalTenThousand decimalEnclosedCircle decimalFullWidth2
  aiueoFullWidth irohaFullWidth decimalZero bullet ganada chosung decimalEnclosedFullstop
  decimalEnclosedParen decimalEnclosedCircleChinese ideographEnclosedCircle ideographTraditional
  ideographZodiac ideographZodiacTraditional taiwaneseCounting ideographLegalTraditional
  taiwaneseCountingThousand taiwaneseDigital chineseCounting chineseLegalSimplified
  chineseCountingThousand decimal koreanDigital koreanCounting koreanLegal koreanDigital2 hebrew1
  arabicAlpha hebrew2 arabicAbjad hindiVowels hindiConsonants hindiNumbers hindiCounting
  thaiLetters thaiNumbers thaiCounting vietnameseCounting numberInDash russianLower
  russianUpper`.split(/\s+/);
export const BULLET = 23;
const NO_NUMBER = 255;
const KEPT_IF_LEGAL = new Set(['decimalZero', 'none', 'bullet']);
export const MAX_TEMPLATE_LENGTH = 255;

export function formatOfCode(msonfc: number): string {
  return msonfc === NO_NUMBER ? 'none' : (NUMBER_FORMATS[msonfc] ?? 'decimal');
}

/** The body has one of its own: lists in notes and text boxes don't disturb its numbers. */
export class ListCounter {
  private readonly counts = new Map<number, (number | undefined)[]>();
  /** For each override in use, the levels that it has yet to restart. */
  private readonly restarts = new Map<ListOverride, Set<number>>();

  next(override: ListOverride, depth: number): ListMark | undefined {
    const { listId, levels } = override;
    const level = levels[depth];
    if (!level) return undefined;
    const counts = this.counts.get(listId) ?? [];
    this.counts.set(listId, counts);
    const startOf = (index: number): number => levels[index]?.start ?? 1;

    const restarts = this.restarts.get(override) ?? new Set(override.restarts);
    this.restarts.set(override, restarts);
    const previous = restarts.delete(depth) ? undefined : counts[depth];
    counts[depth] = previous === undefined ? startOf(depth) : previous + 1;
    // A level that was skipped counts as used once, as the 1 of a leading "1.1" is.
    for (let above = 0; above < depth; above++) {
      if (counts[above] === undefined) restarts.delete(above);
      counts[above] ??= startOf(above);
    }
    for (let below = depth + 1; below < LEVEL_COUNT; below++)
      if (depth < (levels[below]?.restartLimit ?? below)) counts[below] = undefined;

    if (level.format === 'bullet') return { depth, label: tickOf(level.template, level.font) };
    const parts = [...level.template.slice(0, MAX_TEMPLATE_LENGTH)].map((character) => {
      const index = character.charCodeAt(0);
      if (index >= LEVEL_COUNT) return character;
      const format = levels[index]?.format ?? 'decimal';
      const isPlain = level.isLegal && !KEPT_IF_LEGAL.has(format);
      return formatListNumber(counts[index] ?? startOf(index), isPlain ? 'decimal' : format);
    });
    return { depth, label: parts.join('').trim() };
  }
}

/** A bullet says something only if it is a box. */
export function tickOf(bullet: string, font: string | undefined): string | undefined {
  return /[☐☑☒]/.exec(decodeFontText(bullet, font))?.[0];
}

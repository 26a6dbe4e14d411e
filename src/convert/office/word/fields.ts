// Word's fields. Most show the result that was saved with them, but a few are drawn from their
// code.
import iconv from 'iconv-lite';
import { type Inline, text, unreadNotice } from '../../markdown/model.ts';
import { decodeFontText } from '../fonts.ts';
import { readEqField } from './eq-field.ts';
import type { Run } from './runs.ts';

/** The state of a check box or a drop-down. */
export interface FormField {
  /** 1 for a tick, or the index of an entry. */
  result: number;
  defaultResult: number;
  entries: string[];
}

export interface FieldCode {
  /** In capitals, such as HYPERLINK. */
  name: string;
  /** All that follows the name. */
  rest: string;
  /** Its arguments and switches, without their quotes. */
  words: string[];
}

/** The result of a form field that nobody has changed. */
export const UNSET_RESULT = 25;
export const PAGE_NUMBER_FIELDS = new Set(['PAGE', 'NUMPAGES', 'SECTIONPAGES']);
/** Their results are stored, but not shown. */
export const SILENT_FIELDS = new Set(['SET', 'ASK']);
/** Numbers that store no result, and that are not counted here. */
export const UNCOUNTED_FIELDS = new Set(['LISTNUM', 'AUTONUMLGL', 'AUTONUMOUT']);

export function parseFieldCode(code: string): FieldCode {
  const [start = '', name = ''] = /^\s*([a-z]*)/i.exec(code) ?? [];
  const rest = code.slice(start.length).trim();
  // A switch needs no space before it, and a backslash in a word is doubled.
  const matches = rest.matchAll(/"([^"]*)"?|\\[^\s\\]|(?:[^\s"\\]|\\\\){1,4096}/g);
  const words = Array.from(matches, ([word, quoted]) => quoted ?? word);
  return { name: name.toUpperCase(), rest, words };
}

export function urlOf({ name, words }: FieldCode): string | undefined {
  if (name !== 'HYPERLINK') return undefined;
  const isOperand = (index: number): boolean => /^\\[lot*]$/i.test(words[index - 1] ?? '');
  const address = words.find((word, index) => !/^\\.$/.test(word) && !isOperand(index));
  const anchor = operandOf(words, '\\l');
  return address && address.replaceAll('\\\\', '\\') + (anchor ? `#${anchor}` : '');
}

/** What a field shows in place of a saved result, if it is of that kind. */
export function drawField(code: FieldCode, form?: FormField): Run['content'][] | undefined {
  const chosen = form?.result === UNSET_RESULT ? form.defaultResult : form?.result;
  switch (code.name) {
    case 'FORMCHECKBOX':
      return form ? [{ type: 'tick', isChecked: chosen === 1 }] : undefined;
    case 'FORMDROPDOWN':
      return form?.entries.length ? [form.entries[chosen ?? 0] ?? ''] : undefined;
    default:
      return undefined;
  }
}

/** What a field shows that was saved with no result. */
export function drawEmptyField(code: FieldCode, runs: Run[], format: Run['format']): Run[] {
  const asRun = (content: Inline): Run => ({ content, format });
  switch (code.name) {
    case 'SYMBOL':
      return [symbolOf(code.words, format)];
    case 'EQ':
      return readEqField(code.rest).map(asRun);
    case 'MACROBUTTON':
    case 'GOTOBUTTON':
      return withoutStart(runs, /^\s*\S+\s+\S+\s?/);
    case 'FORMCHECKBOX':
      return [asRun(unreadNotice('A check box'))];
    case 'SHAPE':
      return [asRun(unreadNotice('A drawing or text box'))];
    default:
      return UNCOUNTED_FIELDS.has(code.name)
        ? [asRun(unreadNotice('An automatic number')), asRun(text(' '))]
        : [];
  }
}

/** Libraries write the numbers of captions with no result, and AUTONUM never has one. */
export function countField({ name, words }: FieldCode, counts: Map<string, number>): string {
  if (name !== 'SEQ' && name !== 'AUTONUM') return '';
  const key = name === 'SEQ' ? (words[0] ?? '') : name;
  const step = words.includes('\\c') ? 0 : 1;
  const count = Number(operandOf(words, '\\r')) || (counts.get(key) ?? 0) + step;
  counts.set(key, count);
  if (words.includes('\\h')) return '';
  return name === 'SEQ' ? String(count) : `${count}.`;
}

export function symbolOf(words: string[], format: Run['format']): Run {
  const value = Number(words[0]);
  const font = operandOf(words, '\\f') ?? format.font;
  if (!Number.isInteger(value) || value < 0 || value > 0x10ffff)
    return { content: unreadNotice('A symbol'), format };
  const character = String.fromCodePoint(value);
  if (words.includes('\\u')) return { content: character, format: { ...format, font: undefined } };
  if (words.includes('\\j'))
    return { content: iconv.decode(Buffer.from(value.toString(16), 'hex'), 'cp932'), format };
  const isAnsi = value < 256 && decodeFontText(character, font) === character;
  const content = isAnsi ? iconv.decode(Buffer.of(value), 'cp1252') : character;
  return { content, format: { ...format, font } };
}

/** Keeps the formats of what is left, since a button's label is often a symbol. */
function withoutStart(runs: Run[], start: RegExp): Run[] {
  const texts = runs.map(({ content }) => (typeof content === 'string' ? content : '\ufffc'));
  let toDrop = start.exec(texts.join(''))?.[0].length ?? Number.POSITIVE_INFINITY;
  return runs.flatMap((run, index) => {
    const dropped = Math.max(toDrop, 0);
    toDrop -= texts[index]?.length ?? 0;
    if (typeof run.content === 'string') return [{ ...run, content: run.content.slice(dropped) }];
    return dropped > 0 ? [] : [run];
  });
}

function operandOf(words: string[], name: string): string | undefined {
  const index = words.findIndex((word) => word.toLowerCase() === name);
  return index < 0 ? undefined : words[index + 1];
}

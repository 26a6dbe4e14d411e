// A field is a code and the result that Word last computed from it, between three marks: begin,
// separate and end. Fields nest, and may span paragraphs. The result is what is shown, except for
// the few kinds that store none, and that Word draws from the code each time.
import { type Inline, text, unreadNotice } from '../../markdown/model.ts';
import { decodeFontText } from '../fonts.ts';
import { readEqField } from '../word/eq-field.ts';
import {
  countField,
  PAGE_NUMBER_FIELDS,
  parseFieldCode,
  SILENT_FIELDS,
  symbolOf,
  UNCOUNTED_FIELDS,
  urlOf,
} from '../word/fields.ts';
import { PAGE_NUMBER } from '../word/page-numbers.ts';
import { inlinesOf } from '../word/runs.ts';
import { childOf, elementsOf, findAll, type XmlElement } from '../xml.ts';
import type { Story } from './context.ts';
import { numberAt, switchAt, valueAt } from './properties.ts';
import { type RunFormat, styleOf } from './run-format.ts';

/** Word's own limit is 20. */
const MAX_NESTING = 50;
/** Their stored result is not what is shown. */
const REPLACED = new Set([...SILENT_FIELDS, 'FORMCHECKBOX']);

interface Field {
  code: string;
  /** The `w:ffData` of a form field. */
  form: XmlElement | undefined;
  isInCode: boolean;
  isReplaced: boolean;
  hasResult: boolean;
  isEquation?: boolean;
  url?: string | undefined;
}

export class Fields {
  private readonly story: Story;
  private readonly open: Field[] = [];

  constructor(story: Story) {
    this.story = story;
  }

  /** Whether what comes now is on the page. */
  get isShown(): boolean {
    return !this.open.some((field) => field.isInCode || field.isReplaced);
  }

  get url(): string | undefined {
    return this.open.findLast((field) => field.url)?.url;
  }

  begin(form?: XmlElement): void {
    if (this.open.length >= MAX_NESTING) this.open.shift();
    this.open.push({ code: '', form, isInCode: true, isReplaced: false, hasResult: false });
  }

  /** Is told all text. The result of a field inside another's code is part of that code. */
  onText(words: string): void {
    for (const field of this.open.toReversed()) {
      if (field.isInCode) {
        field.code += words;
        if (field.code.length - words.length < 10) field.isEquation = /^\s*EQ\b/i.test(field.code);
        return;
      }
      field.hasResult ||= words !== '';
    }
  }

  /** In the code of an equation, a run's font and height are part of what it says. */
  onCode(words: string, format: RunFormat): void {
    const field = this.open.at(-1);
    const { script } = styleOf(format);
    const isOperand = field?.isEquation && !/[\\(),;]/.test(words);
    if (!isOperand || words.trim() === '') this.onText(words);
    else {
      const signs = decodeFontText(words, format.asciiFont);
      this.onText(script ? `\\s\\${script === 'super' ? 'up' : 'do'}(${signs})` : signs);
    }
  }

  separate(): void {
    const field = this.open.at(-1);
    if (!field?.isInCode) return;
    const code = parseFieldCode(field.code);
    field.isInCode = false;
    field.isReplaced = REPLACED.has(code.name) || this.isPageNumber(code.name);
    field.url = urlOf(code);
  }

  /** Gives what the field shows beyond its stored result. */
  end(): Inline[] {
    const field = this.open.pop();
    if (!field) return [];
    const code = parseFieldCode(field.code);
    const { name, rest } = code;
    if (this.isPageNumber(name)) return [text(PAGE_NUMBER)];
    const count = countField(code, this.story.sequences);
    if (field.hasResult && !field.isReplaced) return [];
    if (count) return [text(count)];
    if (field.form) return formValue(field.form);

    if (name === 'EQ') return readEqField(rest);
    if (UNCOUNTED_FIELDS.has(name)) return [unreadNotice('An automatic number')];
    if (name === 'SYMBOL') return inlinesOf([symbolOf(code.words, {})]);
    const isButton = name === 'MACROBUTTON' || name === 'GOTOBUTTON';
    return isButton ? [text(rest.replace(/^\s*\S+ ?/, ''))] : [];
  }

  private isPageNumber(name: string): boolean {
    return this.story.isMargin && PAGE_NUMBER_FIELDS.has(name);
  }
}

/** Were these honoured, all that follows one would be taken for its code, and be lost. */
export function unclosedFieldsOf(root: XmlElement | undefined): Set<XmlElement> {
  const open: XmlElement[] = [];
  for (const mark of findAll(root, 'w:fldChar')) {
    const type = mark.attributes['w:fldCharType'];
    if (type === 'begin') open.push(mark);
    if (type === 'end') open.pop();
  }
  return new Set(open);
}

function formValue(form: XmlElement): Inline[] {
  const box = childOf(form, 'w:checkBox');
  if (box)
    return [
      { type: 'tick', isChecked: !!(switchAt(box, 'w:checked') ?? switchAt(box, 'w:default')) },
    ];
  const list = childOf(form, 'w:ddList');
  const chosen = numberAt(list, 'w:result') ?? numberAt(list, 'w:default') ?? 0;
  const entry = valueAt(elementsOf(list, 'w:listEntry')[chosen]);
  return [text(entry ?? valueAt(form, 'w:textInput', 'w:default') ?? '')];
}

// A story is Word's name for one flow of text: the body, a footnote, a header or a text box. DOC
// and RTF both spell it as a flat sequence of characters and marks, which their readers feed in
// here. This leaves out what is deleted or hidden, puts results in place of fields, and builds the
// blocks.
import { type Block, hiddenNotice, notice } from '../../markdown/model.ts';
import { EmbeddedObjects, FRAMES } from '../ole/embedded-objects.ts';
import type { OleObject } from '../ole/unwrap.ts';
import {
  countField,
  drawEmptyField,
  drawField,
  type FieldCode,
  type FormField,
  PAGE_NUMBER_FIELDS,
  parseFieldCode,
  SILENT_FIELDS,
  urlOf,
} from './fields.ts';
import { PAGE_NUMBER } from './page-numbers.ts';
import { addParagraph, type ParagraphFormat } from './paragraphs.ts';
import { type CharacterFormat, inlinesOf, type Run } from './runs.ts';
import { type RowLayout, TableBuilder } from './tables.ts';

/** What the stories of one document have in common. */
export class StoryContext {
  hasHiddenText = false;
  readonly objects = new EmbeddedObjects(FRAMES.lines);
  readonly fieldCounts = new Map<string, number>();

  closingNotices(): Block[] {
    return this.hasHiddenText ? [hiddenNotice('text')] : [];
  }
}

interface Field {
  /** That of the mark that begins it. */
  format: CharacterFormat;
  codeRuns: Run[];
  /** Known once its result begins. */
  code?: FieldCode;
  form?: FormField;
  hasResult: boolean;
  /** Where content goes if not to the paragraph: into a field's code, or nowhere. */
  diversion: Run[] | undefined;
  url: string | undefined;
}

const MAX_FIELD_DEPTH = 100;

export class Story {
  readonly isMargin: boolean;
  private readonly context: StoryContext;
  private readonly tables = new TableBuilder();
  private readonly fields: Field[] = [];
  private readonly seenBoxes = new Set<string>();
  private runs: Run[] = [];
  /** The text boxes that are anchored in the open paragraph. */
  private boxes: Block[][] = [];

  /** `isMargin` is for headers and footers, whose page numbers are left out. */
  constructor(context: StoryContext, isMargin = false) {
    this.context = context;
    this.isMargin = isMargin;
  }

  /** The name of the field whose result is being read. */
  get fieldName(): string | undefined {
    return this.fields.at(-1)?.code?.name;
  }

  get hasOpenText(): boolean {
    return this.runs.length > 0 || this.boxes.length > 0;
  }

  add(content: Run['content'], format: CharacterFormat): void {
    if (content === '') return;
    this.noteFieldResult();
    if (format.deleted) return;
    const field = this.fields.at(-1);
    // A comment's mark is often hidden, while the comment is not.
    const isComment = typeof content === 'object' && content.type === 'aside';
    if (field?.diversion) field.diversion.push({ content, format });
    else if (!format.hidden || isComment) this.runs.push({ content, format, url: field?.url });
    else if (typeof content !== 'string' || content.trim()) this.context.hasHiddenText = true;
  }

  addTextBox(blocks: Block[], format: CharacterFormat): void {
    if (format.deleted || blocks.length === 0) return;
    if (format.hidden) {
      this.context.hasHiddenText = true;
      return;
    }
    const key = JSON.stringify(blocks);
    if (!this.seenBoxes.has(key)) this.boxes.push(blocks);
    this.seenBoxes.add(key);
  }

  addObject(object: OleObject, format: CharacterFormat, key?: string): void {
    this.noteFieldResult();
    if (format.deleted) return;
    if (format.hidden) {
      this.context.hasHiddenText = true;
      return;
    }
    const { inlines, blocks } = this.context.objects.addInParagraph(object, key);
    for (const inline of inlines) this.add(inline, format);
    if (blocks.length > 0) this.boxes.push(blocks);
  }

  beginField(format: CharacterFormat): void {
    const codeRuns: Run[] = [];
    this.fields.push({ format, codeRuns, diversion: codeRuns, hasResult: false, url: undefined });
  }

  /** Says that the open field has a result, even if it is one that adds no text. */
  noteFieldResult(): void {
    const field = this.fields.at(-1);
    if (field?.code) field.hasResult = true;
  }

  setFormField(form: FormField): void {
    const field = this.fields.at(-1);
    if (field) field.form = form;
  }

  beginFieldResult(): void {
    const field = this.fields.at(-1);
    if (!field || field.code) return;
    const outer = this.fields.at(-2);
    const texts = field.codeRuns.map(({ content }) => (typeof content === 'string' ? content : ''));
    field.code = parseFieldCode(texts.join(''));
    field.url = urlOf(field.code) ?? outer?.url;
    const { name } = field.code;
    const isPageNumber = this.isMargin && PAGE_NUMBER_FIELDS.has(name);
    const isReplaced = isPageNumber || SILENT_FIELDS.has(name) || drawField(field.code, field.form);
    field.diversion = isReplaced ? [] : outer?.diversion;
  }

  endField(): void {
    this.beginFieldResult();
    const field = this.fields.pop();
    if (!field?.code) return;
    const { code, codeRuns, form, hasResult } = field;
    const format = codeRuns[0]?.format ?? field.format;
    const drawn = drawField(code, form);
    if (hasResult) this.noteFieldResult();
    const count = format.deleted ? '' : countField(code, this.context.fieldCounts);
    if (drawn) for (const content of drawn) this.add(content, format);
    else if (this.isMargin && PAGE_NUMBER_FIELDS.has(code.name)) this.add(PAGE_NUMBER, format);
    else if (hasResult || this.fields.length > MAX_FIELD_DEPTH) return;
    else if (count) this.add(count, format);
    else
      for (const run of drawEmptyField(code, codeRuns, format)) this.add(run.content, run.format);
  }

  /** `mark` is the format of the paragraph mark. If that is deleted, the paragraph runs on. */
  endParagraph(format: ParagraphFormat, mark: CharacterFormat = {}): void {
    if (mark.deleted || this.fields.at(-1)?.diversion) return;
    if (!mark.hidden || this.runs.length > 0) this.flush(format);
  }

  endCell(format: ParagraphFormat, mark: CharacterFormat = {}): void {
    const isGone = (mark.deleted || mark.hidden) && this.runs.length === 0;
    this.flush(isGone ? { tableDepth: format.tableDepth } : format);
    this.tables.endCell(format.tableDepth);
  }

  endRow(tableDepth: number, layout: RowLayout): void {
    this.flush({ tableDepth });
    this.tables.endRow(tableDepth, layout);
  }

  /** `format` is that of a last paragraph that has no mark. */
  finish(format: ParagraphFormat = { tableDepth: 0 }): Block[] {
    if (this.hasOpenText) this.flush(format);
    const blocks = this.tables.blocksAt(0);
    if (this.fields.some((field) => !field.code))
      blocks.push(notice('Text after a damaged field could not be read.', 'damaged-part'));
    return blocks;
  }

  private flush(format: ParagraphFormat): void {
    const blocks = this.tables.blocksAt(format.tableDepth);
    addParagraph(blocks, inlinesOf(this.runs), format);
    for (const block of this.boxes.flat()) blocks.push(block);
    this.runs = [];
    this.boxes = [];
  }
}

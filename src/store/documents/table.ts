// Finds the header that a row stands under, without loading all that lies between them.
//
// A CSV file has it at the top. For a pipe table, the lines above the row are followed up to the
// table's start. If that is too far, the table is the one that starts after the last blank line or
// heading, provided that the row fits it.
import { LINE_BREAK } from '../../domain/lines.ts';
import { PAGE } from '../../domain/outline.ts';
import { type Header, isDelimited, type Table } from '../../domain/table.ts';
import { csvHeader } from '../../domain/table-csv.ts';
import {
  cellsOf,
  markdownHeader,
  mayBeRow,
  startOfBlock,
  startOfTable,
} from '../../domain/table-markdown.ts';
import type { Store } from '../database/store.ts';
import { lineAtOffset, offsetOfLastBlankLine, offsetOfLine, readRange } from './bodies.ts';
import { LEVELS, outlineOf } from './outline.ts';
import type { SearchedRow } from './queries.ts';

const PIPE_TYPES = ['text/markdown', 'text/mdx', 'text/plain'];
const WORKBOOK_TYPE = /spreadsheet|ms-excel/;
const SHEET_LEVEL = 2;

/** In bytes. Most tables start within the first step. */
const REACH = 512 * 1024;
const STEPS = [4 * 1024, 32 * 1024, REACH];
/** The most that is read of one line, or of the top of a table. */
const MAX_READ_BYTES = 32 * 1024;
const CSV_OPENING_LINES = 100;
const SAMPLE_ROWS = 50;

/** A document's text. */
interface Text {
  store: Store;
  body: number;
}

/** Lines with no break among them, and the number of the first. */
interface Block {
  line: number;
  lines: string[];
}

/** A search asks about many rows of one table in order, and each need only lead up to the last. */
const lastFound = new WeakMap<SearchedRow, { line: number; top: number }>();

/** Undefined unless the line is a row of a table, below its header. `shortText` is as for outlines. */
export function tableAt(
  store: Store,
  row: SearchedRow,
  line: number,
  shortText?: string,
): Table | undefined {
  const isCsv = isDelimited(row.textType);
  if (row.text === null || line < 2) return undefined;
  if (!isCsv && !PIPE_TYPES.includes(row.textType ?? '')) return undefined;
  if (!isCsv && row.passages === 1 && shortText?.includes('|') === false) return undefined;
  const text = { store, body: row.text };
  const content = readLines(text, line, 1).trimEnd();
  if (isCsv ? content === '' : !mayBeRow(content)) return undefined;

  const top = isCsv ? 1 : topOfPipeTable(text, row, line, content);
  if (top === undefined) return undefined;
  lastFound.set(row, { line, top });
  const header = isCsv ? csvHeader(readLines(text, top, CSV_OPENING_LINES)) : pipeHeader(text, top);
  if (!header || line < top + header.body) return undefined;
  const sheet = WORKBOOK_TYPE.test(row.mimeType)
    ? outlineOf(store, row).lastUpTo(SHEET_LEVEL, top)
    : undefined;
  return { header: header.text, headerLine: top + header.first, sheet: sheet?.text ?? null };
}

function pipeHeader(text: Text, top: number): Header | undefined {
  return markdownHeader(readLines(text, top, 4).split(LINE_BREAK));
}

function topOfPipeTable(
  text: Text,
  document: SearchedRow,
  line: number,
  row: string,
): number | undefined {
  const last = lastFound.get(document);
  if (last && leadsDown(text, last.line, line, row)) return last.top;
  const near = blockAbove(text, line, row);
  const block = near ?? firstLongBlock(text, document, line, row);
  if (!block) return undefined;
  const at = startOfTable(block.lines);
  if (at < 0 || !(near || fits(row, block.lines.slice(at + 1)))) return undefined;
  return block.line + at;
}

function leadsDown(text: Text, from: number, to: number, row: string): boolean {
  const start = offsetOfLine(text.store, text.body, from);
  const end = offsetOfLine(text.store, text.body, to);
  if (start > end || end - start > REACH) return false;
  return startOfBlock(read(text, start, end).split(LINE_BREAK).slice(0, -1), row) === 0;
}

/** The lines that lead down to `line`, unless they start out of reach. */
function blockAbove(text: Text, line: number, row: string): Block | undefined {
  const end = offsetOfLine(text.store, text.body, line);
  for (const step of STEPS) {
    const start = Math.max(end - step, 0);
    // The first piece may be only the end of a line, and the last is empty.
    const above = read(text, start, end)
      .split(LINE_BREAK)
      .slice(start > 0 ? 1 : 0, -1);
    const first = startOfBlock(above, row);
    if (first > 0 || start === 0)
      return { line: line - above.length + first, lines: above.slice(first) };
  }
  return undefined;
}

/** The block that is open as far below the last blank line or heading as can be followed back. */
function firstLongBlock(
  text: Text,
  document: SearchedRow,
  line: number,
  row: string,
): Block | undefined {
  const { store, body } = text;
  const outline = outlineOf(store, document);
  const headings = [PAGE, ...LEVELS].map((level) => outline.lastUpTo(level, line)?.line ?? 1);
  const section = offsetOfLine(store, body, Math.max(...headings));
  const blank = offsetOfLastBlankLine(store, body, offsetOfLine(store, body, line) - REACH / 2);
  // One byte short, so that the heading is seen as a whole line.
  const probe = lineAtOffset(store, body, Math.max(section, blank) + REACH - 1);
  return blockAbove(text, Math.min(probe, line), row);
}

/** A row may be short of cells only where the table's other rows are. */
function fits(row: string, [rule = '', ...rows]: string[]): boolean {
  const { length: width } = cellsOf(rule);
  const { length } = cellsOf(row);
  const isRagged = (): boolean => rows.slice(-SAMPLE_ROWS).some((it) => cellsOf(it).length < width);
  return length === width || (length < width && isRagged());
}

function readLines(text: Text, first: number, count: number): string {
  const start = offsetOfLine(text.store, text.body, first);
  const end = offsetOfLine(text.store, text.body, first + count);
  return read(text, start, Math.min(end, start + MAX_READ_BYTES));
}

function read({ store, body }: Text, start: number, end: number): string {
  return start < end ? readRange(store, body, start, end).toString() : '';
}

// A body in plain text: its paragraphs, its quotations, and what is laid out with spaces.
import { LINE_BREAK } from '../../domain/lines.ts';
import { type Block, paragraph } from '../markdown/model.ts';
import { withoutBase64 } from './base64-text.ts';
import { ENCRYPTED, SIGNED } from './message.ts';

const MAX_QUOTE_DEPTH = 12;
/** In ">5 kg" and ">= 5" the sign quotes nothing. */
const QUOTE_MARKS = new RegExp(`^(?:>(?![\\d=]) ?){1,${MAX_QUOTE_DEPTH}}`);
const COLUMN_GAP = /\S(?: {3,200}| ?\t+ ?)\S/;
const ARMOUR = /^-----BEGIN PGP (MESSAGE|SIGNATURE)-----/;

/** Joins the lines that `format=flowed` (RFC 3676) broke: those that end in a space. */
export function unflow(text: string, deletesSpace: boolean): string {
  const lines: string[] = [];
  let openDepth: number | undefined;
  for (const line of text.split(/\r?\n/)) {
    const depth = line.search(/[^>]|$/);
    const content = line.slice(depth).replace(/^ /, '');
    const isSignatureMark = content === '-- ';
    const flows = content.endsWith(' ') && !isSignatureMark;
    const words = flows && deletesSpace ? content.slice(0, -1) : content;
    if (depth === openDepth && content !== '' && !isSignatureMark) lines[lines.length - 1] += words;
    else lines.push(depth > 0 ? `${'>'.repeat(depth)} ${words}` : words);
    openDepth = flows ? depth : undefined;
  }
  return lines.join('\n');
}

export function plainBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  /** The blocks of the body, then those of each open quotation. */
  const open = [blocks];
  let lines: string[] = [];
  const endParagraph = (): void => {
    if (lines.length > 0) open.at(-1)?.push(paragraphOf(lines));
    lines = [];
  };

  for (const line of withoutArmour(withoutBase64(text).split(LINE_BREAK))) {
    const marks = typeof line === 'string' ? (QUOTE_MARKS.exec(line)?.[0] ?? '') : '';
    const depth = marks.replaceAll(' ', '').length;
    const content = typeof line === 'string' ? line.slice(marks.length) : '';
    if (depth !== open.length - 1 || content.trim() === '') endParagraph();
    open.length = Math.min(open.length, depth + 1);
    while (open.length <= depth) {
      const quoted: Block[] = [];
      open.at(-1)?.push({ type: 'quote', blocks: quoted });
      open.push(quoted);
    }
    if (typeof line !== 'string') blocks.push(line);
    else if (content.trim() !== '') lines.push(content);
  }
  endParagraph();
  return blocks;
}

/** Only its spaces say which column a number is in, or what a patch changes. */
function paragraphOf(lines: string[]): Block {
  const text = lines.join('\n');
  const aligned = lines.filter((line) => COLUMN_GAP.test(line)).length;
  const isLaidOut = aligned >= 2 || lines.some((line) => line.startsWith('@@ -'));
  return isLaidOut ? { type: 'code', text } : paragraph(text);
}

/** Puts a notice in place of what PGP encrypted, and of its signature. */
function withoutArmour(lines: string[]): (string | Block)[] {
  const kept: (string | Block)[] = [];
  let start: { line: number; kind: string } | undefined;
  for (const line of lines) {
    const kind = ARMOUR.exec(line)?.[1];
    if (kind) start = { line: kept.length, kind };
    kept.push(line);
    if (start && line.startsWith(`-----END PGP ${start.kind}-----`)) {
      kept.length = start.line;
      kept.push(start.kind === 'MESSAGE' ? ENCRYPTED : SIGNED);
      start = undefined;
    }
  }
  return kept;
}

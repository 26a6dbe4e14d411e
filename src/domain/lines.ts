// A line ends at LF, CRLF or a lone CR, as in editors. Offsets in bytes are of UTF-8.
const LF = 0x0a;
const CR = 0x0d;

export const LINE_BREAK = /\r\n?|\n/;
/** For `matchAll`: each line of a string, with its line break. */
export const LINE = /[^\r\n]*(?:\r\n?|\n|$)/g;

/** Each line of a string, numbered from 1, without its line break, and cut to `maxChars`. */
export function* linesOf(
  text: string,
  maxChars = Infinity,
): Generator<{ line: number; offset: number; content: string }> {
  let line = 0;
  for (const match of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g))
    yield { line: ++line, offset: match.index, content: (match[1] ?? '').slice(0, maxChars) };
}

export function lineBreaksIn(text: string): number {
  return text.split(LINE_BREAK).length - 1;
}

function endsLine(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF);
}

export function countLineBreaks(bytes: Uint8Array, end = bytes.length): number {
  let breaks = 0;
  for (let at = 0; at < end; at++) {
    // The first comparison rules out nearly every byte.
    if ((bytes[at] as number) <= CR && endsLine(bytes, at)) breaks++;
  }
  return breaks;
}

/** The offset that follows `lines` line breaks, or the length if there are fewer. */
export function skipLines(bytes: Uint8Array, lines: number): number {
  let at = 0;
  let left = lines;
  while (left > 0 && at < bytes.length) {
    if (endsLine(bytes, at)) left--;
    at++;
  }
  return at;
}

/**
 * Where to end a piece of at most `max` bytes. `breaks` are separators, best first, to look for in
 * its second half. With none there, it ends at the limit, without splitting a character or CRLF.
 */
export function cutPoint(bytes: Buffer, max: number, breaks: string[]): number {
  if (bytes.length <= max) return bytes.length;
  const half = max >> 1;
  const tail = bytes.subarray(half, max);
  for (const mark of breaks) {
    const at = tail.lastIndexOf(mark);
    if (at >= 0) return half + at + Buffer.byteLength(mark);
  }
  let end = max;
  while (isInsideCharacter(bytes, end)) end--;
  return bytes[end - 1] === CR && bytes[end] === LF ? end - 1 : end;
}

/** Whether the byte at `at` is a UTF-8 continuation byte. */
export function isInsideCharacter(bytes: Uint8Array, at: number): boolean {
  return ((bytes[at] ?? 0) & 0xc0) === 0x80;
}

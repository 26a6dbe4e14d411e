import { hasWindowsShell, posixWord, windowsWord } from './shell.ts';

// Control characters, line separators, and the overrides that reorder what follows them.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text as one line that is safe for a terminal: control characters become `\uXXXX`. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Like `printable`, but line breaks and tabs stay. */
export function printableLines(text: string): string {
  return text.replace(/[^\n\t]+/g, (run) => printable(run.replace(/\r$/, '')));
}

export function oneLine(text: string): string {
  // In two steps, because `+` with the `u` flag overflows the stack on a run of millions.
  return text
    .replace(/\p{Cc}/gu, ' ')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** At most `max` UTF-16 units, with an ellipsis where it was cut. */
export function shorten(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** A name for a message, in quotes that it cannot close. */
export function quote(text: string): string {
  return printable(JSON.stringify(shorten(text, 1100)));
}

/** One argument of a command that a message tells the user to run. */
export function shellWord(text: string): string {
  return (hasWindowsShell() ? windowsWord : posixWord)(printable(text));
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  const withCommas = String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
  return `${withCommas} ${amount === 1 ? noun : plural}`;
}

export function byteSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  const amount = Number((bytes / 1024 ** power).toFixed(1));
  const unit = ['B', 'KiB', 'MiB', 'GiB'][power];
  return `${amount} ${unit}`;
}

export function didYouMean(ids: string[]): string {
  return ids.length > 0 ? ` Did you mean ${ids.map(quote).join(' or ')}?` : '';
}

/** For a backup's name: it sorts by time, and has no character that a file system refuses. */
export function timeInName(time: Date): string {
  return time.toISOString().replace(/[-:.]/g, '');
}

import { printable, shorten } from '../domain/wording.ts';
import { note } from './output.ts';

/** Well within a pipe's buffer. */
const BUDGET_BYTES = 32 * 1024;

/** Some clients never read a server's stderr, and a full pipe would block it, so a `bounded` log ends in time. */
export function createLog({ bounded }: { bounded: boolean }): (line: string) => void {
  let [left, last] = [bounded ? BUDGET_BYTES : Number.POSITIVE_INFINITY, ''];
  return (message) => {
    if (left < 0 || message === last) return;
    last = message;
    const line = printable(shorten(message, 1000));
    // Each write has a cost of its own in a socket's buffer.
    left -= Buffer.byteLength(line) + 200;
    note(left < 0 ? 'The log ends here, so that it cannot block the server.' : line);
  };
}

import type { Hash } from 'node:crypto';
import { getBuiltinModule } from 'node:process';

/** Loads Node's crypto on first use, since that is slow and a server's start doesn't need it. */
export function sha256(data: string | Uint8Array = ''): Hash {
  return getBuiltinModule('node:crypto').createHash('sha256').update(data);
}

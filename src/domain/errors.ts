export type ErrorKind =
  | 'failed'
  | 'usage'
  | 'invalid'
  | 'not-found'
  | 'too-large'
  | 'no-database'
  | 'not-a-shelf'
  | 'needs-migration'
  | 'newer-database'
  | 'damaged'
  | 'busy';

/** A failure whose message is fit for the user: it says what is wrong and what to do. */
export class ShelfError extends Error {
  readonly kind: ErrorKind;
  readonly data: Record<string, unknown> | undefined;

  constructor(kind: ErrorKind, message: string, data?: Record<string, unknown>) {
    super(message);
    this.kind = kind;
    this.data = data;
  }

  /** Keeps the error that this one explains, for DOCSHELF_DEBUG to show. */
  causedBy(cause: unknown): this {
    this.cause = cause;
    return this;
  }
}

export function isKind(error: unknown, ...kinds: ErrorKind[]): error is ShelfError {
  return error instanceof ShelfError && kinds.includes(error.kind);
}

/** The `code` of a system or SQLite error, or an empty string. */
export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The "permission denied" in a system error's "EACCES: permission denied, open 'a.md'". */
export function causeOf(error: unknown): string {
  const message = messageOf(error);
  return /^E[A-Z]+: (.+?), \w+/.exec(message)?.[1] ?? message;
}

export function cannotListen(error: unknown, address: string, remedy: string): ShelfError {
  const cause = codeOf(error) === 'EADDRINUSE' ? 'the port is in use' : messageOf(error);
  return new ShelfError('failed', `Cannot listen on ${address}: ${cause}. ${remedy}`);
}

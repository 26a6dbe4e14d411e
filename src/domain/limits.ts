const MIB = 1024 * 1024;

export const MAX_ID_BYTES = 1024;
export const MAX_FILE_BYTES = 100 * MIB;
/** Also the limit for a tag. */
export const MAX_TITLE_CHARS = 300;
export const MAX_QUERY_CHARS = 4096;
/** Shorter, since a reply repeats it in the next call. */
export const MAX_DOCUMENT_QUERY_CHARS = 500;
export const DEFAULT_HITS = 10;
export const MAX_HITS = 50;
export const MAX_COMPLETIONS = 100;

export const MAX_REQUEST_BYTES = MIB;
/** A larger message ends some clients' connection for good. */
export const MAX_MESSAGE_BYTES = 8 * MIB;
/** Pages are large because some clients read only the first. */
export const MAX_PAGE_BYTES = 4 * MIB;
export const MAX_IMAGE_BYTES = 3 * MIB;
/** The strictest client cuts a tool's reply at 10,000 bytes. */
export const MAX_REPLY_BYTES = 9000;
/** For work that a client waits for. Shorter than the time that clients give a reply. */
export const REPLY_SECONDS = 30;

import { withConverter } from '../../convert/converter.ts';
import type { PageImage } from '../../convert/tasks.ts';
import { ShelfError } from '../../domain/errors.ts';
import { createLimiter } from '../../domain/limiter.ts';
import { MAX_IMAGE_BYTES, REPLY_SECONDS } from '../../domain/limits.ts';
import { quote } from '../../domain/wording.ts';

/** Each rendering is a process, so they take turns. */
const inTurn = createLimiter(1);

/** A PDF or a TIFF. */
interface Original {
  id: string;
  mimeType: string;
  /** Called only when its turn has come, so that waiting holds no file in memory. */
  read(): Buffer;
}

export function renderPage(
  { id, mimeType, read }: Original,
  page: number,
  signal: AbortSignal,
): Promise<PageImage> {
  return inTurn(async () => {
    signal.throwIfAborted();
    const task = { mimeType, bytes: read(), page, maxBytes: MAX_IMAGE_BYTES };
    const result = await withConverter((converter) => converter.renderPage(task), {
      seconds: REPLY_SECONDS,
    });
    if (!('noText' in result)) return result;
    throw new ShelfError(
      'invalid',
      `Page ${page} of ${quote(id)} cannot be shown: ${result.noText.reason}.`,
    );
  });
}

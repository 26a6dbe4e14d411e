import { type Converter, createConverter } from '../convert/converter.ts';
import { createLimiter } from '../domain/limiter.ts';
import { REPLY_SECONDS } from '../domain/limits.ts';
import type { EmbedQuery } from '../search/hybrid.ts';

/** The model's memory is given back when nobody has searched for this long. */
const IDLE_MS = 10 * 60 * 1000;

/** The model runs in another process, so that other requests never wait for it. */
let converter: Converter | undefined;
let idle: NodeJS.Timeout | undefined;
const inTurn = createLimiter(1);

export const embedQuery: EmbedQuery = (model, query) =>
  inTurn(async () => {
    converter ??= createConverter({ seconds: REPLY_SECONDS, isUnref: true });
    clearTimeout(idle);
    idle = setTimeout(converter.close, IDLE_MS).unref();
    const result = await converter.embed({ model, role: 'query', texts: [query] });
    if ('noText' in result) throw new Error(result.noText.reason);
    return result.vectors[0] as Float32Array;
  });

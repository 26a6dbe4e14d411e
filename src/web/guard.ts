// The secret is the first segment of every path. A cookie would not do: browsers send it to every
// port of the loopback, and so to a server that another user runs.
import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { sha256 } from '../domain/hash.ts';

const LOOPBACK = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const REFUSAL = 'Open the address that `docshelf ui` printed. It is a new one at each start.\n';

/** The check of Host stops DNS rebinding, and that of Origin a site that has learnt the address. */
export function ownerOnly(secret: string): MiddlewareHandler {
  const expected = sha256(secret).digest();
  return async (context, next) => {
    const { host = '', origin } = context.req.header();
    const isOwnPage = LOOPBACK.test(host) && (origin === undefined || origin === `http://${host}`);
    const given = sha256(context.req.path.split('/')[1] ?? '').digest();
    const hasSecret = timingSafeEqual(given, expected);
    // A purge must leave nothing in the browser's cache either.
    context.header('Cache-Control', 'no-store');
    return isOwnPage && hasSecret ? next() : context.text(REFUSAL, 403);
  };
}

const [NONE, SELF] = [["'none'"], ["'self'"]];

export const strictHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    // With no policy allowed, no script can turn a string into markup.
    requireTrustedTypesFor: ["'script'"],
    trustedTypes: NONE,
  },
  referrerPolicy: 'no-referrer',
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

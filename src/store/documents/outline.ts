import { and, asc, desc, eq, gt, lte, sql } from 'drizzle-orm';
import { type Heading, headingsIn, PAGE, sectionKey } from '../../domain/outline.ts';
import { opaque, prepared } from '../database/handles.ts';
import { headings } from '../database/schema.ts';
import type { Store } from '../database/store.ts';
import type { SearchedRow } from './queries.ts';
import { readText } from './queries.ts';

/** A document's headings. Each question costs a few seeks, however many there are. */
export interface Outline {
  /** The first `limit` of a level, from a line on. */
  after(level: number, line: number, limit: number): Heading[];
  lastUpTo(level: number, line: number): Heading | undefined;
  named(key: string, limit: number): Heading[];
}

export const LEVELS = [1, 2, 3, 4, 5, 6];

const { placeholder } = sql;
const statements = prepared(({ db }) => {
  const select = () =>
    db.select({ line: headings.line, level: headings.level, text: headings.text }).from(headings);
  const ofDocument = eq(headings.document, opaque('key'));
  const ofLevel = and(ofDocument, eq(headings.level, opaque('level')));
  return {
    after: select()
      .where(and(ofLevel, gt(headings.line, opaque('line'))))
      .orderBy(asc(headings.line))
      .limit(placeholder('limit'))
      .prepare(),
    upTo: select()
      .where(and(ofLevel, lte(headings.line, opaque('line'))))
      .orderBy(desc(headings.line))
      .prepare(),
    named: select()
      .where(and(ofDocument, eq(headings.name, opaque('name'))))
      .orderBy(asc(headings.line))
      .limit(placeholder('limit'))
      .prepare(),
  };
});

/** `shortText` spares a read, if the caller has the text of a document of one chunk. */
export function outlineOf(store: Store, document: SearchedRow, shortText?: string): Outline {
  const { key } = document;
  if (document.passages > 1) {
    const { after, upTo, named } = statements(store);
    return {
      after: (level, line, limit) => after.all({ key, level, line, limit }),
      lastUpTo: (level, line) => upTo.get({ key, level, line }),
      named: (name, limit) => named.all({ key, name, limit }),
    };
  }
  const found = [...headingsIn(document, () => shortText ?? readText(store, document) ?? '')];
  return {
    after: (level, line, limit) =>
      found.filter((it) => it.level === level && it.line > line).slice(0, limit),
    lastUpTo: (level, line) => found.findLast((it) => it.level === level && it.line <= line),
    named: (name, limit) => found.filter((it) => sectionKey(it.text) === name).slice(0, limit),
  };
}

/** The heading and the page that a line is under. */
export function placeOf(
  outline: Outline,
  line: number,
): { heading: string | null; page: number | null } {
  const above = LEVELS.flatMap((level) => outline.lastUpTo(level, line) ?? []).sort(
    (a, b) => b.line - a.line,
  );
  const mark = outline.lastUpTo(PAGE, line);
  return {
    heading: above[0]?.text ?? null,
    page: mark ? Number(mark.text.replace(/\D/g, '')) : null,
  };
}

/** The first line that is no longer in the section, if the section is not the last. */
export function endOfSection(outline: Outline, { level, line }: Heading): number | undefined {
  const peers = level === PAGE ? [PAGE] : LEVELS.slice(0, level);
  const lines = peers.flatMap((peer) => outline.after(peer, line, 1)).map((next) => next.line);
  return lines.length > 0 ? Math.min(...lines) : undefined;
}

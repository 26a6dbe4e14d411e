import { parseDocument } from 'yaml';
import { tagKey } from '../domain/document.ts';
import { frontMatterOf } from '../domain/front-matter.ts';
import { MAX_TITLE_CHARS } from '../domain/limits.ts';
import { headingsOf, PAGE } from '../domain/outline.ts';
import { oneLine, shorten } from '../domain/wording.ts';

export interface Description {
  title?: string | undefined;
  tags?: string[] | undefined;
}

/** Broken front matter is just text. */
export function describeFrontMatter(text: string): Description {
  const block = frontMatterOf(text);
  if (!block) return {};
  // The failsafe schema has only strings, so `title: 1.10` stays "1.10".
  const parsed = parseDocument(block.yaml.replace(/\r\n?/g, '\n'), {
    schema: 'failsafe',
    uniqueKeys: false,
    logLevel: 'silent',
  });
  if (parsed.errors.length > 0) return {};
  try {
    const fields = new Map(Object.entries(parsed.toJS() ?? {}).map(([key, value]) => [key.toLowerCase(), value]));
    const [title, tags] = [fields.get('title'), fields.get('tags')];
    const list: unknown[] = typeof tags === 'string' ? tags.split(',') : Array.isArray(tags) ? tags : [];
    return {
      title: typeof title === 'string' ? title : undefined,
      tags: list.filter((tag) => typeof tag === 'string'),
    };
  } catch {
    // An alias that leads nowhere, or expands without end.
    return {};
  }
}

export function firstHeading(markdown: string): string | undefined {
  for (const heading of headingsOf(markdown)) if (heading.level !== PAGE) return heading.text;
  return undefined;
}

export function cleanTitle(title: string | undefined): string {
  return shorten(oneLine(title ?? ''), MAX_TITLE_CHARS).toWellFormed();
}

export function cleanTags(tags: string[]): string[] {
  const cleaned = tags.map(cleanTitle).filter(Boolean);
  return [...new Map(cleaned.map((tag) => [tagKey(tag), tag])).values()];
}

// The file that `import` takes: a JSON array, or JSON Lines.

import { type ParseError, parse as parseLoosely, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { withConverter } from '../convert/converter.ts';
import { extract } from '../convert/extract.ts';
import { parseMimeType } from '../convert/media-types.ts';
import { textOf } from '../convert/text.ts';
import type { Content } from '../domain/document.ts';
import { messageOf, ShelfError } from '../domain/errors.ts';
import { idFault, normalizeId } from '../domain/id.ts';
import { LINE_BREAK, lineBreaksIn } from '../domain/lines.ts';
import { quote, shorten } from '../domain/wording.ts';

const text = z.string({
  error: ({ input }) => (input === undefined ? 'it is missing' : 'it must be a string'),
});
const recordSchema = z.strictObject(
  {
    id: text
      .refine((id) => !idFault(id), { error: ({ input }) => idFault(String(input)) })
      .transform(normalizeId),
    body: text.refine((body) => body.isWellFormed(), 'it is not valid Unicode'),
    mimeType: text.refine(parseMimeType, 'it must be like "text/markdown"').nullish(),
    title: text.nullish(),
    tags: z.array(text, 'it must be an array of strings').nullish(),
  },
  'it must be an object with "id" and "body"',
);

/** Every record's content by its id, or an error that names the first record and field at fault. */
export async function readRecords(bytes: Buffer): Promise<Map<string, Content>> {
  const source = (await textOf(bytes))?.bytes.toString();
  if (source === undefined) throw refusal('the file is binary, not JSON');
  const places = new Map<string, string>();
  const records = valuesIn(source).map(({ value, place }) => {
    const record = check(value, place);
    const earlier = places.get(record.id);
    if (earlier)
      throw refusal(`${place}, field "id": ${quote(record.id)} is also the id of ${earlier}`);
    places.set(record.id, place);
    return record;
  });

  return withConverter(async (converter) => {
    const contents = new Map<string, Content>();
    for (const { id, body, mimeType, title, tags } of records) {
      const given = {
        mimeType: parseMimeType(mimeType ?? ''),
        title: title ?? undefined,
        tags: tags ?? undefined,
      };
      contents.set(
        id,
        await extract({ id, bytes: Buffer.from(body), isText: true, ...given }, converter),
      );
    }
    return contents;
  });
}

function valuesIn(source: string): { value: unknown; place: string }[] {
  if (source.trim() === '') throw refusal('the file is empty');

  // One object may also be spread over several lines.
  if (/^\s*(\[|\{[ \t]*[\r\n])/.test(source)) {
    return [parseJson(source, 1)]
      .flat()
      .map((value, index) => ({ value, place: `record ${index + 1}` }));
  }
  return [...source.split(LINE_BREAK).entries()]
    .filter(([, line]) => line.trim() !== '')
    .map(([at, line], index) => ({
      value: parseJson(line, at + 1),
      place: `record ${index + 1} (line ${at + 1})`,
    }));
}

function parseJson(json: string, firstLine: number): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    // Node's message often has no position.
    const faults: ParseError[] = [];
    parseLoosely(json, faults, { disallowComments: true });
    const line = firstLine + lineBreaksIn(json.slice(0, faults[0]?.offset ?? 0));
    throw refusal(
      `line ${line} is not valid JSON (${faults[0] ? printParseErrorCode(faults[0].error) : messageOf(error)})`,
    );
  }
}

function check(value: unknown, place: string): z.infer<typeof recordSchema> {
  const result = recordSchema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = result.error;
  const id = z.object({ id: z.string() }).safeParse(value).data?.id;
  const faults = issues.slice(0, 3).map((issue) => {
    if (issue.code === 'unrecognized_keys')
      return `field ${quote(issue.keys[0] ?? '')}: it is none of ${Object.keys(recordSchema.shape).join(', ')}`;
    return issue.path.length > 0
      ? `field ${quote(issue.path.join('.'))}: ${issue.message}`
      : issue.message;
  });
  throw refusal(`${place}${id ? `, id ${quote(shorten(id, 100))}` : ''}, ${faults.join('; ')}`);
}

function refusal(fault: string): ShelfError {
  return new ShelfError('invalid', `Nothing was imported: ${fault}.`);
}

// The formats that become Markdown. A new one is a row here, and a file beside this one.
import type { Conversion } from './conversion.ts';

export interface Format {
  /** Raise the number when the output changes: the next sync then converts these documents again. */
  extractor: string;
  convert(bytes: Buffer): Promise<Conversion>;
  /** Its first heading, such as "Sheet1", is no title. */
  untitled?: boolean;
}

type OfficeKind = Parameters<typeof import('./office.ts').convertOffice>[1];

const office = (kind: OfficeKind, untitled = false): Format => ({
  extractor: 'office 1',
  convert: async (bytes) => (await import('./office.ts')).convertOffice(bytes, kind),
  untitled,
});
const pdf: Format = { extractor: 'pdf 1', convert: async (bytes) => (await import('./pdf.ts')).convertPdf(bytes) };
const html: Format = { extractor: 'html 1', convert: async (bytes) => (await import('./html.ts')).convertHtml(bytes) };

const FORMATS = new Map<string, Format>([
  ['application/pdf', pdf],
  ['text/html', html],
  ['application/xhtml+xml', html],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', office('docx')],
  ['application/vnd.openxmlformats-officedocument.presentationml.presentation', office('pptx')],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', office('xlsx', true)],
  ['application/vnd.ms-word.document.macroenabled.12', office('docx')],
  ['application/vnd.ms-excel.sheet.macroenabled.12', office('xlsx', true)],
  ['application/vnd.oasis.opendocument.text', office('odt')],
  ['application/vnd.oasis.opendocument.presentation', office('odp')],
  ['application/vnd.oasis.opendocument.spreadsheet', office('ods', true)],
  ['application/epub+zip', office('epub')],
  ['application/msword', office('doc')],
  ['application/vnd.ms-powerpoint', office('ppt')],
  ['application/vnd.ms-excel', office('xlsx', true)],
  ['application/rtf', office('rtf')],
]);

export function formatOf(mimeType: string): Format | undefined {
  return FORMATS.get(mimeType);
}

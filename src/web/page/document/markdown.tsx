// Markdown as elements. No string of a document ever becomes markup, an attribute's name, or an
// address that the browser fetches by itself: tags come from the parser, and HTML stays text.

import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChild, h, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { frontMatterOf } from '../../../domain/front-matter.ts';
import { lineBreaksIn } from '../../../domain/lines.ts';
import { writtenUrl, writtenWikiLink } from '../../../domain/links/destination.ts';
import type { Link } from '../../../domain/links/link.ts';
import type { Table } from '../../../domain/table.ts';
import { documentAddress } from '../address.ts';

interface Props {
  text: string;
  /** Of the text's start, in its document. */
  line: number;
  links: Link[];
  /** The table in which the text starts. */
  table: Table | null;
  keepsBreaks: boolean;
}

// A reference's definition would vanish, and a footnote looks like one.
const parser = new MarkdownIt({ html: false }).disable('reference');
parser.normalizeLink = (url) => url;

const EXTERNAL = /^(https?:\/\/|mailto:)/i;
/** What conversion says in a line of its own, as `[Page 2]`. */
const NOTICE = /^\[[^[\]]+\]$/;
/** A wiki link, or the line break of a table's cell. */
const IN_TEXT = /(!?\[\[[^[\]]+\]\]|<br ?\/?>)/;

export function Markdown(props: Props): VNode {
  const { text, line, links, table, keepsBreaks } = props;
  const elements = useMemo(
    () => render({ text, line, links, table, keepsBreaks }),
    [text, line, links, table, keepsBreaks],
  );
  return (
    <div class="prose" lang="">
      {elements}
    </div>
  );
}

function render(props: Props): ComponentChild[] {
  const { text, line, table } = props;
  const frontMatter = text.slice(0, line === 1 ? (frontMatterOf(text)?.length ?? 0) : 0);
  // The rows of a table that began in an earlier part get its header again.
  const header = table && table.headerLine < line ? withDelimiterRow(table.header) : '';
  const tokens = parser.parse(header + text.slice(frontMatter.length), {});
  const firstLine = line + lineBreaksIn(frontMatter) - lineBreaksIn(header);
  return [
    frontMatter && (
      <pre class="front-matter" data-line={line}>
        {frontMatter}
      </pre>
    ),
    ...elementsOf(tokens, { ...props, line: firstLine }),
  ];
}

function withDelimiterRow(header: string): string {
  const cells = header.replace(/^\s*\||\|\s*$/g, '').split(/(?<!\\)\|/);
  return `${header}\n|${'-|'.repeat(cells.length)}\n`;
}

/** The parser gives a flat list, in which `nesting` marks what opens and what closes. */
function elementsOf(tokens: Token[], props: Props): ComponentChild[] {
  const root: ComponentChild[] = [];
  const open: { token: Token; children: ComponentChild[] }[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    const element = closed ? container(closed.token, closed.children, props) : leaf(token, props);
    (open.at(-1)?.children ?? root).push(element);
  }
  return root;
}

function container(token: Token, children: ComponentChild[], props: Props): ComponentChild {
  const { tag, block, hidden } = token;
  if (hidden) return children;
  if (tag === 'a') return link(String(token.attrGet('href')), children, props);
  if (!block) return h(tag, null, children);

  const line = lineOf(token, props);
  // The screen's own title is the top heading, and a document's levels may have gaps.
  if (/^h\d$/.test(tag)) return h('h2', { ...line, dir: 'auto', class: tag }, children);
  if (tag === 'table') {
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
      <div class="table" tabIndex={0} dir="auto">
        <table>{children}</table>
      </div>
    );
  }
  if (tag === 'p' && NOTICE.test(soleText(children)))
    return h('p', { ...line, dir: 'auto', class: 'quiet small' }, children);
  // An empty cell names no column.
  const name = tag === 'th' && children.flat(2).length === 0 ? 'td' : tag;
  // `auto` skips the text of children that have a direction of their own.
  const dir = token.level === 0 ? 'auto' : undefined;
  // An item keeps its number, also where a list skips some.
  const number = tag === 'li' && token.info ? { value: token.info } : {};
  return h(name, { ...line, ...number, dir }, children);
}

function soleText(children: ComponentChild[]): string {
  const [only, more] = children.flat(2);
  return typeof only === 'string' && more === undefined ? only : '';
}

function leaf(token: Token, props: Props): ComponentChild {
  switch (token.type) {
    case 'inline':
      return elementsOf(token.children ?? [], props);
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'fence':
    case 'code_block':
      return <pre {...lineOf(token, props)}>{token.content}</pre>;
    case 'hr':
      return <hr />;
    case 'hardbreak':
      return <br />;
    case 'softbreak':
      return props.keepsBreaks ? <br /> : ' ';
    case 'image':
      return link(
        String(token.attrGet('src')),
        `[Picture: ${token.content || 'not shown'}]`,
        props,
      );
    default:
      return token.content.split(IN_TEXT).map((part, at) => (at % 2 ? mark(part, props) : part));
  }
}

function lineOf({ map }: Token, { line }: Props): { 'data-line'?: number } {
  return map ? { 'data-line': line + map[0] } : {};
}

function mark(written: string, props: Props): ComponentChild {
  if (written.startsWith('<')) return <br />;
  const inner = written.replace(/^!?\[\[|\]\]$/g, '');
  return linkToDocument(writtenWikiLink(inner), inner.split('|').at(-1), props) ?? written;
}

function link(url: string, text: ComponentChild, props: Props): ComponentChild {
  if (!EXTERNAL.test(url))
    return linkToDocument(writtenUrl(url), text, props) ?? <span title={url}>{text}</span>;
  return (
    <a href={url} title={url} target="_blank" rel="noreferrer">
      {text}
    </a>
  );
}

/** Nothing, unless it leads to just one. */
function linkToDocument(
  written: string | undefined,
  text: ComponentChild,
  { links }: Props,
): VNode | undefined {
  const [id, other] = links.find((it) => it.written === written)?.ids ?? [];
  return id && !other ? <a href={documentAddress(id)}>{text}</a> : undefined;
}

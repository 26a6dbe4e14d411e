// One part of a document's text, beside the pages that it was read from.

import { FileQuestion } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { LINE_BREAK } from '../../../domain/lines.ts';
import { address, documentAddress } from '../address.ts';
import { type Output, useRead } from '../api.ts';
import { Empty, Loaded, Loading } from '../components/states.tsx';
import type { Details } from './document.tsx';
import { Markdown } from './markdown.tsx';

type Part = Output<'part'>;
type Section = Part['sections'][number];

interface Props {
  details: Details;
  view: string;
  part: number | undefined;
  line: number | undefined;
}

export function Text(props: Props): VNode {
  const { details, part, line } = props;
  const query = useRead('part', { id: details.id, part, line });
  return <Loaded query={query}>{(data) => <Sections {...props} data={data} />}</Loaded>;
}

function Sections({ details, view, line, data }: Props & { data: Part }): VNode {
  const { id, mimeType, textType } = details;
  const article = useRef<HTMLElement>(null);
  useEffect(() => (line ? showLine(article.current, line) : undefined), [line, view]);

  function textOf(section: Section): VNode {
    if (!section.text) return <Empty Icon={FileQuestion} title="An assistant gets no text" />;
    if (view === 'raw' || textType !== 'text/markdown') return <Lines {...section} />;
    const isConverted = mimeType !== textType;
    return (
      <Markdown {...section} links={data.links} table={data.table} keepsBreaks={isConverted} />
    );
  }
  return (
    <>
      <Pager id={id} view={view} part={data} label="Parts" />
      <article ref={article} class="stack" aria-label="The text that an assistant gets">
        {data.sections.map((section) => (
          <div key={section.line} class={`card sheet ${section.page ? 'paired' : ''}`}>
            {section.page && <Picture key={details.hash} id={id} page={section.page} />}
            {textOf(section)}
          </div>
        ))}
      </article>
      <Pager id={id} view={view} part={data} label="Parts, below the text" />
    </>
  );
}

/** Scrolls to the block that holds a line, and marks it. Gives what takes the mark off. */
function showLine(article: HTMLElement | null, line: number): () => void {
  const blocks = [...(article?.querySelectorAll<HTMLElement>('[data-line]') ?? [])];
  const block = blocks.findLast(({ dataset }) => Number(dataset.line) <= line);
  block?.classList.add('target');
  block?.setAttribute('tabindex', '-1');
  block?.focus({ preventScroll: true });
  block?.scrollIntoView({ block: 'nearest' });
  return () => block?.classList.remove('target');
}

function Lines({ text, line }: Section): VNode {
  const lines = text.replace(/(\r\n?|\n)$/, '').split(LINE_BREAK);
  return (
    <div class="lines" lang="">
      {lines.map((content, at) => (
        <div key={line + at} data-line={line + at}>
          <span dir="auto">{content}</span>
        </div>
      ))}
    </div>
  );
}

function Picture({ id, page }: { id: string; page: number }): VNode {
  const [state, setState] = useState<'loading' | 'shown' | 'failed'>('loading');
  return (
    <figure class={`picture is-${state}`}>
      {state === 'loading' && <Loading text={`Drawing page ${page}…`} />}
      {state === 'failed' ? (
        <p class="quiet">Page {page} can't be shown. Download the original to see it.</p>
      ) : (
        <img
          src={address('api/picture', { id, page })}
          alt={`Page ${page} of the original`}
          loading="lazy"
          onLoad={() => setState('shown')}
          onError={() => setState('failed')}
        />
      )}
    </figure>
  );
}

function Pager(props: { id: string; view: string; part: Part; label: string }): VNode | null {
  const { id, view, label } = props;
  const { number, parts, sections } = props.part;
  if (parts === 1) return null;
  const pages = sections.flatMap(({ page }) => page ?? []);
  const link = (part: number, text: string): VNode => (
    <a class="button" href={documentAddress(id, { view, part })}>
      {text}
    </a>
  );
  return (
    <nav class="row" aria-label={label}>
      <span class="quiet grow">
        Part {number.toLocaleString()} of {parts.toLocaleString()}
        {pages.length > 1 && `: pages ${pages[0]} to ${pages.at(-1)}`}
      </span>
      {number > 1 && link(number - 1, 'Previous')}
      {number < parts && link(number + 1, 'Next')}
    </nav>
  );
}

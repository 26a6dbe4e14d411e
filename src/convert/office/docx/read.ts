// Word's DOCX, DOCM, DOTX and DOTM, transitional and strict. Each part with text is simplified
// (`simplify.ts`) and then read as a story (`blocks.ts`): first the body, which pulls in its notes
// and comments, then the headers and footers, and last the files that are embedded in any of them.
import {
  type Block,
  type DocumentModel,
  hiddenNotice,
  unreadNotice,
} from '../../markdown/model.ts';
import type { ReaderInput } from '../../reader.ts';
import { damagedError } from '../damaged.ts';
import { openWordArchive } from '../flat.ts';
import { mainPartOf, partsOfType, titleOf } from '../ooxml.ts';
import { childOf, type XmlElement } from '../xml.ts';
import { readBlocks } from './blocks.ts';
import type { Story } from './context.ts';
import { boundValuesOf } from './data-binding.ts';
import { Embeddings } from './embeddings.ts';
import { unclosedFieldsOf } from './fields.ts';
import { shownMargins } from './margins.ts';
import { noteReader, type OpenPart } from './notes.ts';
import { Numbering, readLists } from './numbering.ts';
import { openPackage } from './package.ts';
import { simplify } from './simplify.ts';
import { Styles } from './styles.ts';

export async function read({ bytes, convertPart }: ReaderInput): Promise<DocumentModel> {
  const archive = openWordArchive(bytes);
  const file = openPackage(archive);
  const mainPart = mainPartOf(archive);
  const relationships = file.relationships(mainPart);
  const partOf = (type: string): string | undefined => partsOfType(relationships, type)[0];

  const styles = new Styles(file.xml(partOf('styles'), 'styles'));
  const lists = readLists(file.xml(partOf('numbering'), 'list numbers'), styles);
  const settings = file.xml(partOf('settings'));
  const embeddings = new Embeddings(file);
  const boundValue = boundValuesOf(file);
  const note = noteReader((kind) => openPart(partOf(`${kind}s`), false));
  let hasHiddenText = false;

  function storyOf(root: XmlElement, part: string, isMargin: boolean): Story {
    const story: Story = {
      file,
      styles,
      embeddings,
      note,
      isMargin,
      relationships: part === mainPart ? relationships : file.relationships(part),
      lists: new Numbering(lists),
      unclosedFields: unclosedFieldsOf(root),
      sequences: new Map(),
      textBoxes: new Set(),
      readBlocks: (container) => readBlocks(container, story),
      onHiddenText() {
        hasHiddenText = true;
      },
    };
    return story;
  }

  function openPart(part: string | undefined, isMargin: boolean): OpenPart | undefined {
    const root = file.xml(part);
    if (!part || !root) return undefined;
    return { root, story: storyOf(simplify(root, boundValue), part, isMargin) };
  }

  function readMargins(body: XmlElement, kind: 'header' | 'footer'): Block[][] {
    const parts = shownMargins(body, settings, kind).map((id) => relationships.get(id)?.target);
    return [...new Set(parts)].map((name) => {
      const part = openPart(name, true);
      if (part) return part.story.readBlocks(part.root);
      return name ? [unreadNotice(`A ${kind}`)] : [];
    });
  }

  const body = childOf(archive.xml(mainPart), 'w:body');
  if (!body) throw damagedError('it has no body');
  const blocks = storyOf(simplify(body, boundValue), mainPart, false).readBlocks(body);
  const headers = readMargins(body, 'header');
  const footers = readMargins(body, 'footer');
  const warnings = await embeddings.objects.convert(convertPart);
  if (hasHiddenText) blocks.push(hiddenNotice('text'));
  const title = titleOf(archive);
  return { title, blocks: [...file.notices, ...blocks], headers, footers, warnings };
}

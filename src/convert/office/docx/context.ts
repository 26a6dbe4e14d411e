// What the readers of paragraphs, tables and drawings share while one file is read.
import type { Block, Inline } from '../../markdown/model.ts';
import type { XmlElement } from '../xml.ts';
import type { Embeddings } from './embeddings.ts';
import type { Numbering } from './numbering.ts';
import type { Package, Relationships } from './package.ts';
import type { Styles } from './styles.ts';

export type NoteKind = 'footnote' | 'endnote' | 'comment';

/** A flow of text in a part of its own: the body, a header, the footnotes. */
export interface Story {
  file: Package;
  styles: Styles;
  embeddings: Embeddings;
  relationships: Relationships;
  lists: Numbering;
  /** A header or a footer, whose page numbers are left out. */
  isMargin: boolean;
  /** The `w:fldChar`s that begin a field that never ends. */
  unclosedFields: Set<XmlElement>;
  /** The last number of each sequence that fields count, such as "Figure". */
  sequences: Map<string, number>;
  /** The text of each text box so far. */
  textBoxes: Set<string>;
  /** Reads a flow inside this one, such as a text box's. */
  readBlocks(container: XmlElement): Block[];
  note(kind: NoteKind, id: string): Inline | undefined;
  onHiddenText(): void;
}

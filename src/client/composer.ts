import type { Readable, Writable } from 'node:stream';
import {
  createPrompt,
  isDownKey,
  isEnterKey,
  isTabKey,
  isUpKey,
  useEffect,
  useKeypress,
  useRef,
  useState,
} from '@inquirer/core';
import { messageOf } from '../domain/errors.ts';
import { printable, printableLines } from '../domain/wording.ts';
import type { ShelfClient } from './connection.ts';
import { expand } from './expand.ts';
import { mentionOf, openMention } from './mentions.ts';

const ROWS = 8;
const HINT = 'Type @ to mention a document. Enter prints the prompt.';
const LIST_HINT = 'Arrows move, Tab chooses.';

/** Readline's own text and cursor, which the prompt library's types leave out. */
interface Draft {
  line: string;
  cursor: number;
}

const composer = createPrompt<string | undefined, { shelf: ShelfClient }>(({ shelf }, done) => {
  const [draft, setDraft] = useState<Draft>({ line: '', cursor: 0 });
  const [choices, setChoices] = useState<string[]>([]);
  /** Undefined until an arrow is pressed. */
  const [picked, setPicked] = useState<number | undefined>(undefined);
  const [fault, setFault] = useState('');
  // Keys may come faster than answers, so Tab and Enter take turns.
  const queue = useRef(Promise.resolve());
  const mention = openMention(draft.line.slice(0, draft.cursor));

  useEffect(() => {
    let isCurrent = true;
    if (!mention) setChoices([]);
    else
      shelf.complete(mention.typed).then(
        ({ values }) => isCurrent && setChoices(values),
        (error) => setFault(messageOf(error)),
      );
    return () => {
      isCurrent = false;
    };
  }, [mention?.typed]);

  // Ctrl-D, or a terminal that has gone, which the library would wait out for ever.
  useEffect((readline) => void readline.on('close', () => done(undefined)), []);

  useKeypress((key, readline) => {
    const editor = readline as typeof readline & Draft;
    const show = (next: Draft): void => setDraft({ line: Object.assign(editor, next).line, cursor: next.cursor });
    const later = (work: () => Promise<void>): void => {
      queue.current = queue.current.then(work).catch((error) => setFault(messageOf(error)));
    };
    const step = Number(isDownKey(key)) - Number(isUpKey(key));
    const chooses = isTabKey(key) || (isEnterKey(key) && picked !== undefined);
    setFault('');
    // Readline has already acted on the key, which for these is undone.
    show(step || isTabKey(key) || isEnterKey(key) ? draft : { line: editor.line, cursor: editor.cursor });
    setPicked(step && choices.length > 0 ? ((picked ?? 0) + step + choices.length) % choices.length : undefined);

    if (chooses && mention) {
      const typed = draft.line.slice(mention.start, draft.cursor);
      later(async () => {
        const id = picked === undefined ? (await shelf.complete(mention.typed)).values[0] : choices[picked];
        const at = editor.line.indexOf(typed, mention.start);
        if (id === undefined || at < 0) return;
        const written = `${mentionOf(id)} `;
        const line = editor.line.slice(0, at) + written + editor.line.slice(at + typed.length);
        show({ line, cursor: editor.cursor + written.length - typed.length });
      });
    } else if (isEnterKey(key) && draft.line.trim() !== '') {
      // A mistake is shown under the message, which stays to be mended.
      later(async () => done(await expand(shelf, editor.line.trimEnd())));
    }
  });

  return [`> ${draft.line}`, printableLines(fault) || (mention ? menu(choices, picked ?? 0) : HINT)];
});

function menu(choices: string[], active: number): string {
  if (choices.length === 0) return 'No document matches.';
  const top = Math.max(0, Math.min(active - ROWS / 2, choices.length - ROWS));
  const rows = choices.slice(top, top + ROWS).map((id, row) => `${top + row === active ? '❯' : ' '} ${printable(id)}`);
  return [...rows, choices.length > top + ROWS ? `${LIST_HINT} There are more.` : LIST_HINT].join('\n');
}

/** The expanded prompt, or nothing if the user gave up. */
export async function compose(
  shelf: ShelfClient,
  terminal: { input: Readable; output: Writable },
): Promise<string | undefined> {
  try {
    return await composer({ shelf }, { ...terminal, clearPromptOnDone: true });
  } catch (error) {
    if (error instanceof Error && error.name === 'ExitPromptError') return undefined;
    throw error;
  }
}

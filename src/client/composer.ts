// A one-line editor for a prompt, with a menu that completes @-mentions. Readline does the
// editing; each key is seen here after readline has acted on it, and may be corrected.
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
import {
  type Draft,
  keepingLabelsWhole,
  type Labels,
  messageIn,
  withPaste,
  withWhitespace,
} from './draft.ts';
import { expand } from './expand.ts';
import { createKeyboard, type Keyboard, type Terminal } from './keyboard.ts';
import { mentionOf, openMention } from './mentions.ts';

const ROWS = 8;
const HINT = 'Type @ to mention a document. Enter prints the prompt.';
const LIST_HINT = 'Arrows move, Tab chooses.';

interface Config {
  shelf: ShelfClient;
  keyboard: Keyboard;
}

const composer = createPrompt<string | undefined, Config>(({ shelf, keyboard }, done) => {
  const [draft, setDraft] = useState<Draft>({ line: '', cursor: 0 });
  const [choices, setChoices] = useState<string[]>([]);
  /** The menu's selected row. Undefined until an arrow is pressed. */
  const [picked, setPicked] = useState<number | undefined>(undefined);
  const [errorText, setErrorText] = useState('');
  // Keys may come faster than the server answers, so the work of Tab and Enter is queued.
  const queue = useRef(Promise.resolve());
  const labels = useRef<Labels>(new Map()).current;
  const mention = openMention(withWhitespace(draft.line.slice(0, draft.cursor)));

  useEffect(() => {
    let isCurrent = true;
    if (!mention) setChoices([]);
    else
      shelf.complete(mention.typed).then(
        ({ values }) => isCurrent && setChoices(values),
        (error) => setErrorText(messageOf(error)),
      );
    return () => {
      isCurrent = false;
    };
  }, [mention?.typed]);

  useEffect((readline) => {
    // After Ctrl-D, or once the terminal has gone, the prompt library would wait for ever.
    readline.on('close', () => done(undefined));
    // Readline comes back from Ctrl-Z paused.
    readline.on('SIGCONT', () => readline.resume());
    keyboard.listen();
  }, []);

  useKeypress((key, readline) => {
    const editor = readline as typeof readline & Draft;
    const show = ({ line, cursor }: Draft): void => {
      Object.assign(editor, { line, cursor });
      setDraft({ line, cursor });
    };
    const enqueue = (work: () => Promise<void>): void => {
      queue.current = queue.current.then(work).catch((error) => setErrorText(messageOf(error)));
    };
    const step = Number(isDownKey(key)) - Number(isUpKey(key));
    const chooses = isTabKey(key) || (isEnterKey(key) && picked !== undefined);
    setErrorText('');
    if (key.name === 'paste-start') {
      show(withPaste(draft, keyboard.pastes.shift() ?? '', labels));
    } else if (step || isTabKey(key) || isEnterKey(key)) {
      // These keys are the menu's, so readline's own edit for them is undone.
      show(draft);
    } else {
      show(keepingLabelsWhole(draft, editor, labels));
    }
    const movesInMenu = step !== 0 && choices.length > 0;
    setPicked(movesInMenu ? ((picked ?? 0) + step + choices.length) % choices.length : undefined);

    if (chooses && mention) {
      const typed = draft.line.slice(mention.start, draft.cursor);
      enqueue(async () => {
        const id =
          picked === undefined ? (await shelf.complete(mention.typed)).values[0] : choices[picked];
        const at = editor.line.indexOf(typed, mention.start);
        if (id === undefined || at < 0) return;
        const written = `${mentionOf(id)} `;
        const line = editor.line.slice(0, at) + written + editor.line.slice(at + typed.length);
        show({ line, cursor: editor.cursor + written.length - typed.length });
      });
    } else if (isEnterKey(key) && messageIn(draft.line, labels).trim() !== '') {
      // If a mention fails, its error shows under the message, which can still be edited.
      enqueue(async () => done(await expand(shelf, messageIn(editor.line, labels).trimEnd())));
    }
  });

  return [
    `> ${draft.line}`,
    printableLines(errorText) || (mention ? menu(choices, picked ?? 0) : HINT),
  ];
});

function menu(choices: string[], active: number): string {
  if (choices.length === 0) return 'No document matches.';
  const top = Math.max(0, Math.min(active - ROWS / 2, choices.length - ROWS));
  const rows = choices
    .slice(top, top + ROWS)
    .map((id, row) => `${top + row === active ? '❯' : ' '} ${printable(id)}`);
  const hint = choices.length > top + ROWS ? `${LIST_HINT} There are more.` : LIST_HINT;
  return [...rows, hint].join('\n');
}

/** The expanded prompt, or undefined if the user or the signal cancelled it. */
export async function compose(
  shelf: ShelfClient,
  terminal: Terminal,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const keyboard = createKeyboard(terminal);
  // The terminal is restored at once, since the process may be about to exit.
  signal?.addEventListener('abort', keyboard.close);
  try {
    const context = {
      input: keyboard.keys,
      output: terminal.output,
      clearPromptOnDone: true,
      signal,
    };
    return await composer({ shelf, keyboard }, context);
  } catch (error) {
    if (error instanceof Error && ['ExitPromptError', 'AbortPromptError'].includes(error.name))
      return undefined;
    throw error;
  } finally {
    keyboard.close();
  }
}

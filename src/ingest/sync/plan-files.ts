// Plans many files side by side, on every core, with the same outcome as one after the other.
import { availableParallelism } from 'node:os';
import { needsConverter } from '../../convert/extract.ts';
import { convertersFor, createConverterPool } from '../../convert/pool.ts';
import { readAhead } from '../../domain/read-ahead.ts';
import type { Store } from '../../store/database/store.ts';
import { createAnalyst } from '../analysis/analyst.ts';
import type { ChangedFile, SourceFile } from './diff.ts';
import { type Planner, planFile, type Step } from './plan-file.ts';

/** More than a commit's worth, so that the other cores have work while one is written. */
const MAX_HELD_BYTES = 16 * 1024 * 1024;
/** What is known of a file weighs something too. */
const BYTES_PER_FILE = 4096;
/** Waiting for each converter, so that it doesn't idle during a commit. */
const QUEUED_CONVERSIONS = 4;

interface Options extends Pick<Planner, 'claims' | 'replace' | 'dryRun'> {
  /** The most that the files add up to. */
  bytes: number;
  cores?: number;
}

type Planned = Planner['report'] & { file: ChangedFile; steps: Step[] };

export async function* planFiles(
  store: Store,
  items: Iterable<SourceFile>,
  { claims, replace, dryRun, bytes, cores = availableParallelism() }: Options,
): AsyncGenerator<Planned> {
  const converters = convertersFor(cores);
  const converter = createConverterPool(converters);
  const analyst = createAnalyst(bytes, cores);
  const idsUnderWay = new Set<string>();
  let conversions = 0;

  async function work({ source, file }: SourceFile): Promise<Planned> {
    const report = { skipped: [], failed: [] };
    const converted = Number(needsConverter(file.id));
    idsUnderWay.add(file.id);
    conversions += converted;
    const planner = { store, report, converter, analyst, claims, replace, dryRun };
    const steps = await planFile(planner, source, file);
    idsUnderWay.delete(file.id);
    conversions -= converted;
    return { ...report, file, steps };
  }

  // Of two files with one id, the second must see whether the first has claimed it.
  const mustWait = ({ file }: SourceFile): boolean =>
    idsUnderWay.has(file.id) || conversions >= QUEUED_CONVERSIONS * converters;
  const maxWeight = cores > 1 ? MAX_HELD_BYTES : 0;
  try {
    yield* readAhead(items, { work, weigh, maxWeight, mustWait });
  } finally {
    converter.close();
    analyst.close();
  }
}

function weigh({ file }: SourceFile, planned?: Planned): number {
  const [step] = planned?.steps ?? [];
  const text = step?.action === 'save' ? (step.content?.text?.bytes.length ?? 0) : 0;
  return BYTES_PER_FILE + file.size + text;
}

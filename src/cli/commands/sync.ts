import { type Command, Option } from 'commander';
import { messageOf } from '../../domain/errors.ts';
import { changesIn } from '../../ingest/report.ts';
import { sync } from '../../ingest/sync.ts';
import { watchSources } from '../../ingest/watch.ts';
import { listSources } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import { createLog } from '../log.ts';
import { examples } from '../options.ts';
import { note, print } from '../output.ts';
import { withStore } from '../shelf.ts';
import { problemLines, type ReportOptions, reportMirror, summaryOf } from '../sync-report.ts';

export function register(program: Command): void {
  program
    .command('sync')
    .description('seed every remembered source again, with the options it was given')
    .addOption(new Option('--watch', 'keep going, and follow changes as they happen').conflicts('dryRun'))
    .option('--dry-run', 'show the plan, and change nothing')
    .option('--json', 'report as JSON')
    .addHelpText('after', examples('docshelf sync', 'docshelf sync --watch'))
    .action((options: ReportOptions & { watch?: boolean }, command: Command) =>
      withStore(command, options.dryRun ? 'read' : 'write', (store) => {
        if (store.read(() => listSources(store)).length === 0)
          note('There are no sources yet. Add one with `docshelf seed FOLDER`.');
        return options.watch ? watch(store, options) : reportMirror(options, (mirroring) => sync(store, mirroring));
      }),
    );
}

function watch(store: Store, { json }: ReportOptions): Promise<void> {
  // At once, which is safe between transactions; `disconnect` means that the server which started this has gone.
  for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) {
    process.once(event, () => {
      store.close();
      process.exit(0);
    });
  }
  if (process.connected === false) process.exit(0);
  process.channel?.unref();

  const log = createLog({ bounded: false });
  const said = new Map<number, Set<string>>();
  return watchSources(store, {
    onError: (error) => log(messageOf(error)),
    onPass({ key, path }, report, isWhole) {
      const [earlier, problems] = [said.get(key), problemLines(report)];
      const fresh = problems.filter((line) => !earlier?.has(line));
      said.set(key, new Set([...(isWhole ? [] : (earlier ?? [])), ...problems]));
      if (earlier && fresh.length === 0 && changesIn(report) === 0) return;
      if (json) return print(JSON.stringify(report));
      for (const line of fresh) note(line);
      print(`${path}: ${summaryOf(report)}`);
    },
  });
}

import type { Command } from 'commander';
import type { Check } from '../doctor/check.ts';
import { diagnose } from '../doctor/diagnose.ts';
import { databasePath, examples, type JsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';

export function register(program: Command): void {
  program
    .command('doctor')
    .description('check Node, the database, the sources and each connected client')
    .option('--json', 'report as JSON')
    .addHelpText('after', examples('docshelf doctor'))
    .action(async ({ json }: JsonOption, command: Command) => {
      const checks: Check[] = [];
      for await (const check of diagnose(databasePath(command))) {
        checks.push(check);
        if (!check.ok) process.exitCode = 1;
        if (json) continue;
        const [first, ...rest] = check.message.split('\n');
        print(`${check.ok ? 'ok  ' : 'FAIL'}  ${check.name}: ${first}`);
        for (const line of rest) print(`      ${line}`);
      }
      if (json) printJson({ ok: checks.every(({ ok }) => ok), checks });
    });
}

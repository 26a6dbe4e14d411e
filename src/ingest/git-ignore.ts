import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { env, platform } from 'node:process';
import ignore, { type Ignore } from 'ignore';
import { codeOf } from '../domain/errors.ts';

/** The rules that hold in a folder, weakest first. */
export type GitRules = { folder: string; patterns: Ignore }[];

export function isGitIgnored(rules: GitRules, path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const relative = path.slice(folder.length + (folder.endsWith(sep) ? 0 : 1)).replaceAll(sep, '/');
    const { ignored, unignored } = patterns.test(relative.normalize('NFC') + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Adds a folder's own rules to those from above. Throws if they can't be read, since files would then leak. */
export function rulesIn(folder: string, names: string[], above: GitRules): GitRules {
  const files = [
    ...(names.includes('.git') ? repositoryFiles(folder) : []),
    ...(names.includes('.gitignore') ? [join(folder, '.gitignore')] : []),
  ];
  return [...above, ...files.flatMap((file) => load(folder, file))];
}

/** The rules that the repository around `root` has for it, if there is one. */
export function rulesAbove(root: string): GitRules {
  const chain: string[] = [];
  for (let folder = root; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
    if (dirname(folder) === folder) return [];
    chain.unshift(folder);
  }
  let rules: GitRules = [];
  for (const folder of chain) {
    rules = rulesIn(dirname(folder), folder === chain[0] ? ['.git', '.gitignore'] : ['.gitignore'], rules);
    // Whoever names an ignored folder, such as built docs, wants it all the same.
    if (isGitIgnored(rules, folder, true)) rules = [];
  }
  return rules;
}

function repositoryFiles(repository: string): string[] {
  const configured = spawnSync('git', ['config', '--path', 'core.excludesFile'], {
    cwd: repository,
    encoding: 'utf8',
  }).stdout?.trim();
  const usual = join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
  return [configured ? resolve(repository, configured) : usual, join(repository, '.git', 'info', 'exclude')];
}

function load(folder: string, file: string): GitRules {
  try {
    const patterns = ignore({ ignorecase: platform !== 'linux', allowRelativePaths: true });
    return [{ folder, patterns: patterns.add(new TextDecoder().decode(readFileSync(file)).normalize('NFC')) }];
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(codeOf(error))) return [];
    throw new Error(`${file} cannot be read, so it is not known what to leave out`);
  }
}

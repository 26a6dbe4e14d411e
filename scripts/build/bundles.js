// Each function gives `files`, a map from a name in dist/ to its text, and `inputs`, its sources.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

/** What `serve` loads, for a quick start, and what can't be required. The rest stays external. */
const BUNDLED = [
  '@modelcontextprotocol/sdk',
  'commander',
  'drizzle-orm',
  'env-paths',
  'porter2',
  'zod',
  '@decimalturn/toml-patch',
  '@inquirer/core',
  'mime',
  'open',
];

/** The entry points of child processes and threads. Each becomes dist/NAME.mjs. */
const CHILDREN = {
  converter: 'src/convert/child.ts',
  analysis: 'src/ingest/analysis/worker.ts',
  'http-worker': 'src/http/worker.ts',
  'web-task': 'src/web/task-process.ts',
};

/** One CommonJS file, in which a module is still evaluated only when it is first imported. */
const PROGRAM = {
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__url' },
};

/** A map alone gives files and lines, so the sources need not be shipped. */
const SOURCE_MAPS = { sourcemap: 'linked', sourcesContent: false };

/** The OCR engine is CommonJS, and looks for these. It is told where its WebAssembly is. */
const COMMONJS_GLOBALS = [
  "import { createRequire as __createRequire } from 'node:module';",
  "const require = __createRequire(import.meta.url), __dirname = '.';",
].join(' ');

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

async function bundle(entryPoints, options) {
  const { outputFiles, metafile } = await build({
    entryPoints,
    outdir: 'dist',
    bundle: true,
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    metafile: true,
    write: false,
    ...options,
  });
  return {
    files: new Map(outputFiles.map(({ path, text }) => [basename(path), text])),
    inputs: Object.keys(metafile.inputs),
  };
}

/** The program of an ordinary start. The bin runs it with the code cache, and gives it `__url`. */
export async function bundleProgram() {
  const { files, inputs } = await bundle({ main: 'src/cli/main.ts' }, { ...PROGRAM, minify: true });
  const text = escapeNonAscii(files.get('main.js'));
  // With the hash in the name, a code cache never meets other code than its own.
  const name = `program-${createHash('sha256').update(text).digest('hex').slice(0, 12)}.js`;
  return { name, files: new Map([[name, text]]), inputs };
}

/** The same program for DOCSHELF_DEBUG: a plain module, with real names and a source map. */
export async function bundleDebugProgram() {
  const banner = {
    js: "'use strict'; const __url = require('node:url').pathToFileURL(__filename).href;",
  };
  const result = await bundle({ debug: 'src/cli/main.ts' }, { ...PROGRAM, ...SOURCE_MAPS, banner });
  return { name: 'debug.js', ...result };
}

export function bundleChildren() {
  return bundle(CHILDREN, {
    ...SOURCE_MAPS,
    format: 'esm',
    splitting: true,
    banner: { js: COMMONJS_GLOBALS },
    outExtension: { '.js': '.mjs' },
  });
}

/** What `docshelf ui` gives the browser. */
export function bundlePage() {
  const entries = ['main.tsx', 'styles/index.css', 'index.html', 'icon.svg'];
  return bundle(
    entries.map((name) => ({ in: `src/web/page/${name}`, out: 'page' })),
    {
      platform: 'browser',
      target: 'es2022',
      format: 'esm',
      external: [],
      minify: true,
      loader: { '.html': 'copy', '.svg': 'copy' },
    },
  );
}

export function bundleBin(programName, debugProgramName) {
  const define = {
    PROGRAM: JSON.stringify(programName),
    DEBUG_PROGRAM: JSON.stringify(debugProgramName),
  };
  return bundle({ cli: 'src/cli/bin.ts' }, { format: 'cjs', define });
}

/** ASCII can be read as Latin-1, which is several times as fast as decoding UTF-8. */
function escapeNonAscii(code) {
  const toEscape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(/[^\0-\x7f]/g, toEscape);
}

import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

// What `serve` loads is bundled, which more than halves its start. The rest stays in node_modules.
const BUNDLED = ['@modelcontextprotocol/sdk', 'commander', 'drizzle-orm', 'env-paths', 'porter2', 'zod'];
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const { outputFiles, metafile } = await build({
  entryPoints: { cli: 'src/cli/main.ts', converter: 'src/ingest/convert/child.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: { js: "import{createRequire as __require_}from'node:module';const require=__require_(import.meta.url);" },
  metafile: true,
  write: false,
});

const files = new Map(outputFiles.map((file) => [basename(file.path), file.contents]));
files.set('LICENSES.txt', bundledLicences());

// File by file, so that a running server never finds the folder empty.
mkdirSync('dist', { recursive: true });
for (const [name, contents] of files) {
  const draft = `dist/.${process.pid}`;
  writeFileSync(draft, contents, { mode: name === 'cli.js' ? 0o755 : 0o644 });
  renameSync(draft, `dist/${name}`);
}
for (const name of readdirSync('dist')) {
  if (!files.has(name) && !name.startsWith('.')) rmSync(`dist/${name}`, { recursive: true, force: true });
}

function bundledLicences() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`;
  });
  return notices.join('\n\n');
}

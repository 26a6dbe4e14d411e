import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// By the package's own name, which resolves alike from the source and from the bundle.
const load = createRequire(import.meta.url);
const manifest = load.resolve('docshelf/package.json');

export const packageRoot: string = dirname(manifest);
export const binPath: string = join(packageRoot, 'dist', 'cli.js');
export const { version, engines }: { version: string; engines: { node: string } } = load(manifest);

// Runs a TypeScript file against the packages' sources: node tools/run.js FILE [ARGUMENT...]
import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const script = process.argv[2];
if (script === undefined) {
  console.error('usage: node tools/run.js FILE [ARGUMENT...]');
  process.exit(2);
}

// The bundle lies inside the checkout, so that it finds node_modules and Fray's own files.
const outfile = join(root, '.cache', `script-${process.pid}.mjs`);
mkdirSync(join(root, '.cache'), { recursive: true });
process.on('exit', () => rmSync(outfile, { force: true }));
await build({
  entryPoints: [resolve(script)],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  mainFields: ['module', 'main'],
  sourcemap: 'inline',
  sourcesContent: false,
  nodePaths: [join(root, 'node_modules')],
  external: [
    'bullmq',
    'canvas',
    'esbuild',
    'ioredis',
    'piscina',
    'playwright-core',
    'prettier',
    'typescript',
  ],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
}).catch(() => process.exit(1));

process.argv.splice(1, 1);
process.setSourceMapsEnabled(true);
await import(pathToFileURL(outfile).href);

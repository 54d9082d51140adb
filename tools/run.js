// Runs a TypeScript file against the packages' sources: node tools/run.js FILE [ARGUMENT...]
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const script = process.argv[2];
if (script === undefined) {
  console.error('usage: node tools/run.js FILE [ARGUMENT...]');
  process.exit(2);
}

const developmentTools = ['esbuild', 'playwright-core', 'rollup', 'rollup-plugin-dts', 'typescript'];

// The bundle lies inside the checkout, so that it finds node_modules and Fray's own files.
mkdirSync(join(root, '.cache'), { recursive: true });
const outdir = mkdtempSync(join(root, '.cache', 'script-'));
process.on('exit', () => rmSync(outdir, { recursive: true, force: true }));
await build({
  entryPoints: { script: resolve(script) },
  outdir,
  bundle: true,
  platform: 'node',
  format: 'esm',
  splitting: true,
  mainFields: ['module', 'main'],
  sourcemap: 'inline',
  sourcesContent: false,
  nodePaths: [join(root, 'node_modules')],
  external: [...developmentTools, 'canvas', 'msgpackr-extract', 'piscina'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
}).catch(() => process.exit(1));

process.argv.splice(1, 1);
process.setSourceMapsEnabled(true);
await import(pathToFileURL(join(outdir, 'script.js')).href);

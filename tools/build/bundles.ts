import { commandFile, homeFolder, workerFile } from '@fray/node';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { directImports } from './direct-imports.ts';
import { distFolder, type Output } from './dist-folder.ts';
import { lazyImports, lazyLibraries } from './lazy-libraries.ts';

export interface Bundle {
  readonly outputs: readonly Output[];
  /** Every source file that went in, relative to the checkout. */
  readonly inputs: readonly string[];
}

const common: BuildOptions = {
  absWorkingDir: homeFolder,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  legalComments: 'none',
  // Less text for V8 to scan at start-up. Names stay, so that profiles can be read.
  minifyWhitespace: true,
  // Node prints the whole line that an uncaught error came from.
  lineLimit: 160,
  logLevel: 'warning',
  // piscina starts threads from its own files. The others are optional native helpers of our libraries.
  external: ['piscina', 'canvas', 'msgpackr-extract'],
};

/** jschardet also guesses each file's language, which Fray never asks, and loads 40 MB of models to do so. */
function withoutLanguageGuesses(): Plugin {
  return {
    name: 'without-language-guesses',
    setup: ({ onLoad }) =>
      onLoad({ filter: /jschardet.build.pipeline.language\.js$/ }, () => ({
        contents: 'export const fillLanguages = (_, results) => results;',
      })),
  };
}

const splitModules: BuildOptions = {
  format: 'esm',
  splitting: true,
  plugins: [directImports(), lazyImports(), withoutLanguageGuesses()],
  outdir: distFolder,
  chunkNames: 'chunks/[name]-[hash]',
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
};

const parts = {
  command: { ...splitModules, entryPoints: { fray: 'packages/cli/src/bin.ts' } },
  library: { ...splitModules, entryPoints: { index: 'packages/node/src/library.ts' } },
  formats: {
    format: 'cjs',
    entryPoints: Object.fromEntries(Object.keys(lazyLibraries).map((name) => [`libraries/${name}`, name])),
    outdir: distFolder,
    outExtension: { '.js': '.cjs' },
  },
  // Ending a pool while an ES-module worker is still loading can abort Node 20.
  worker: {
    format: 'cjs',
    entryPoints: ['packages/node/src/threads/worker.ts'],
    outfile: workerFile,
    define: { 'import.meta.url': 'importMetaUrl' },
    banner: { js: "'use strict'; const importMetaUrl = require('node:url').pathToFileURL(__filename).href;" },
  },
} satisfies Record<string, BuildOptions>;

export type Part = keyof typeof parts;
export const partNames = Object.keys(parts) as Part[];

export async function bundle(part: Part): Promise<Bundle> {
  const result = await build({ ...common, ...parts[part], write: false, metafile: true });
  const outputs = result.outputFiles.map(({ path, text }) => ({
    path,
    text: path === commandFile && !text.startsWith('#!') ? `#!/usr/bin/env node\n${text}` : text,
  }));
  const inputs = Object.values(result.metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  return { outputs, inputs };
}

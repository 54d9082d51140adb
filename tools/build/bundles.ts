import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesOfCommand, wrapCommand } from '@fray/cli';
import { commandFile, homeFolder, workerFile } from '@fray/node';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { directImports } from './direct-imports.ts';
import { distFolder, type Output } from './dist-folder.ts';
import { fileOfLibrary, largeLibraries, librariesApart } from './large-libraries.ts';
import { lazyImports, lazyLibraries } from './lazy-libraries.ts';
import { forBrowsers, modelsOnDemand, studioExtras } from './studio.ts';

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

/** Commander can run subcommands that are programs of their own, which Fray has none of. Node's modules for that load slowly. */
function withoutChildProcesses(): Plugin {
  return {
    name: 'without-child-processes',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
        importer.includes('commander') ? { path, namespace: 'empty' } : undefined,
      );
      onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
    },
  };
}

/** A digest of all that decides what code the compiler writes. */
function buildStamp(): string {
  const hash = createHash('sha256').update(readFileSync(join(homeFolder, 'package.json')));
  for (const folder of ['parser', 'checker', 'abi', 'compiler'].map((name) =>
    join(homeFolder, 'packages', name, 'src'),
  ))
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort())
      if (/(?<!\.test)\.ts$/.test(file)) hash.update(readFileSync(join(folder, file)));
  return hash.digest('hex');
}

const commandScript = filesOfCommand(distFolder).script;
const stamp = { FRAY_BUILD_STAMP: JSON.stringify(buildStamp()) };

const script: BuildOptions = {
  format: 'cjs',
  define: { ...stamp, 'import.meta.url': 'importMetaUrl' },
  banner: { js: "'use strict'; const importMetaUrl = require('node:url').pathToFileURL(__filename).href;" },
  supported: { 'dynamic-import': false },
};

const requireInModule =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

const splitModules: BuildOptions = {
  define: stamp,
  format: 'esm',
  splitting: true,
  plugins: [directImports(), lazyImports(), withoutLanguageGuesses()],
  outdir: distFolder,
  chunkNames: 'chunks/[name]-[hash]',
  banner: { js: requireInModule },
};

const parts = {
  // It requires Node's modules, since an import of one also loads all that the module would put off.
  supervisor: {
    format: 'iife',
    entryPoints: ['packages/cli/src/bin.ts'],
    outfile: commandFile,
    define: { 'import.meta.url': 'importMetaUrl' },
    banner: { js: `${requireInModule} const importMetaUrl = import.meta.url;` },
  },
  thread: {
    ...script,
    entryPoints: ['packages/cli/src/process/thread-entry.ts'],
    outfile: join(distFolder, 'thread.cjs'),
  },
  // One script loads in half the time of the modules that it is made of.
  command: {
    ...script,
    entryPoints: ['packages/cli/src/process/command-thread.ts'],
    outfile: commandScript,
    plugins: [
      directImports(),
      lazyImports(),
      librariesApart('./libraries'),
      withoutLanguageGuesses(),
      withoutChildProcesses(),
    ],
  },
  library: { ...splitModules, entryPoints: { index: 'packages/node/src/library.ts' } },
  libraries: {
    format: 'cjs',
    entryPoints: [
      ...lazyLibraries.map(({ name, source = name }) => ({ out: name, in: source })),
      ...largeLibraries.map((name) => ({ out: fileOfLibrary(name), in: name })),
    ],
    outdir: join(distFolder, 'libraries'),
    plugins: [librariesApart('.')],
    outExtension: { '.js': '.cjs' },
  },
  // Ending a pool while an ES-module worker is still loading can abort Node 20.
  worker: {
    ...script,
    entryPoints: ['packages/node/src/threads/worker.ts'],
    outfile: workerFile,
    plugins: [directImports()],
  },
  studio: {
    ...forBrowsers,
    format: 'esm',
    splitting: true,
    entryPoints: {
      page: 'packages/studio/src/page/main.tsx',
      worker: 'packages/studio/src/worker/main.ts',
      player: 'packages/studio/src/worker/player.ts',
    },
    chunkNames: 'part-[hash]',
    plugins: [directImports(), modelsOnDemand(), withoutLanguageGuesses()],
  },
  viewer: {
    ...forBrowsers,
    entryPoints: { viewer: 'packages/viewer/src/in-report.tsx' },
    // A report travels alone.
    banner: {
      js: `/* Includes Preact.\n${readFileSync(join(homeFolder, 'node_modules/preact/LICENSE'), 'utf8')}*/`,
    },
  },
} satisfies Record<string, BuildOptions>;

export type Part = keyof typeof parts;
export const partNames = Object.keys(parts) as Part[];

/** ASCII is read many times faster. esbuild leaves other characters only in regular expressions and their raw sources. */
function asAscii(script: string): string {
  return script.replace(/[^\0-~]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function finished(path: string, text: string): string {
  if (path === commandScript)
    return `${wrapCommand(asAscii(text))}// ${createHash('sha256').update(text).digest('hex')}`;
  return path === commandFile ? `#!/usr/bin/env node\n${text}` : text;
}

export async function bundle(part: Part): Promise<Bundle> {
  const result = await build({ ...common, ...parts[part], write: false, metafile: true });
  const outputs = result.outputFiles.map(({ path, text }) => ({ path, content: finished(path, text) }));
  const inputs = Object.values(result.metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  return { outputs: part === 'studio' ? [...outputs, ...studioExtras(inputs)] : outputs, inputs };
}

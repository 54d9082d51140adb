import { join } from 'node:path';
import { required } from '@fray/abi';
import { homeFolder } from '@fray/node';
import type { Plugin } from 'esbuild';

interface LazyLibrary {
  name: string;
  /** The functions and classes that are taken from it. */
  takes: string[];
  /** For a file inside a library: how it is imported there, and where it lies. */
  importedAs?: string;
  source?: string;
}

/** What only some data files, or a learned player, need. */
export const lazyLibraries: LazyLibrary[] = [
  { name: 'watr', takes: ['compile'] },
  { name: 'jsonc-parser', takes: ['printParseErrorCode', 'visit'] },
  { name: 'saxen', takes: ['Parser'] },
  { name: 'fflate', takes: ['Decompress', 'Inflate', 'deflateSync', 'zipSync'] },
  { name: 'fzstd', takes: ['Decompress'] },
  {
    name: 'jschardet-models',
    takes: ['readBytes'],
    importedAs: './models.bin.js',
    source: './node_modules/jschardet/build/models/models.bin.js',
  },
];

function standIn({ name: library, takes }: LazyLibrary): string {
  const exported = takes.map(
    (name) =>
      `export function ${name}(...args) { const real = load().${name}; return new.target ? new real(...args) : real(...args); }`,
  );
  return [
    `import { join } from 'node:path';`,
    `import { homeFolder } from ${JSON.stringify(join(homeFolder, 'packages/node/src/home.ts'))};`,
    `const file = join(homeFolder, 'dist', 'libraries', '${library}.cjs');`,
    `let loaded; const load = () => (loaded ??= require(file));`,
    ...exported,
  ].join('\n');
}

/**
 * Has each of those libraries loaded, from a bundle of its own, when it is first called. The checker cannot wait for an
 * `import()`, since `load` gives its game at once.
 */
export function lazyImports(): Plugin {
  const byPath = new Map(lazyLibraries.map((library) => [library.importedAs ?? library.name, library]));
  const filter = new RegExp(`^(${[...byPath.keys()].join('|')})$`);
  return {
    name: 'lazy-imports',
    setup(build) {
      build.onResolve({ filter }, ({ path }) => ({ path, namespace: 'lazy', sideEffects: false }));
      build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
        contents: standIn(required(byPath.get(path))),
        resolveDir: homeFolder,
      }));
    },
  };
}

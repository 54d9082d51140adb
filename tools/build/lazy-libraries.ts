import { join } from 'node:path';
import { homeFolder } from '@fray/node';
import type { Plugin } from 'esbuild';

/** What only some data files need, with the functions and classes that Fray takes from each. */
export const lazyLibraries: Record<string, string[]> = {
  'jsonc-parser': ['printParseErrorCode', 'visit'],
  saxen: ['Parser'],
  fflate: ['Decompress', 'Inflate'],
  fzstd: ['Decompress'],
};

function standIn(library: string): string {
  const exported = (lazyLibraries[library] ?? []).map(
    (name) =>
      `export function ${name}(...args) { const real = load().${name}; return new.target ? new real(...args) : real(...args); }`,
  );
  return [
    `import { createRequire } from 'node:module';`,
    `import { join } from 'node:path';`,
    `import { homeFolder } from ${JSON.stringify(join(homeFolder, 'packages/node/src/home.ts'))};`,
    `const file = join(homeFolder, 'dist', 'libraries', '${library}.cjs');`,
    `let loaded; const load = () => (loaded ??= createRequire(file)(file));`,
    ...exported,
  ].join('\n');
}

/**
 * Has each of those libraries loaded, from a bundle of its own, when it is first called. The checker cannot wait for an
 * `import()`, since `load` gives its game at once.
 */
export function lazyImports(): Plugin {
  const filter = new RegExp(`^(${Object.keys(lazyLibraries).join('|')})$`);
  return {
    name: 'lazy-imports',
    setup(build) {
      build.onResolve({ filter }, ({ path }) => ({ path, namespace: 'lazy', sideEffects: false }));
      build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
        contents: standIn(path),
        resolveDir: homeFolder,
      }));
    },
  };
}

import type { Plugin } from 'esbuild';

/** What only some commands need. In the command's script, V8 would read through them at every start. */
export const largeLibraries = [
  '@hono/node-server',
  '@observablehq/plot',
  'bullmq',
  'hono',
  'ioredis',
  'linkedom',
  'ml-matrix',
  'vscode-languageserver/node',
  'xmlbuilder2',
];

/** Without its ending. */
export function fileOfLibrary(name: string): string {
  return name.replace(/^@.*\/|\/.*/, '');
}

/** Has each of those required from a bundle of its own, in a folder that is given from the importing bundle's. */
export function librariesApart(folder: string): Plugin {
  const filter = new RegExp(`^(${[...largeLibraries, 'vscode-languageserver'].join('|')})$`);
  return {
    name: 'libraries-apart',
    setup: (build) =>
      build.onResolve({ filter }, ({ path, kind }) =>
        kind === 'entry-point'
          ? undefined
          : { path: `${folder}/${fileOfLibrary(path)}.cjs`, external: true, sideEffects: false },
      ),
  };
}

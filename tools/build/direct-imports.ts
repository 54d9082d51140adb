import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { homeFolder } from '@fray/node';
import type { Plugin } from 'esbuild';

const PACKAGE_IMPORT = /^(import|export) \{([^}]*)\} from '@fray\/(\w+)';/gm;
const INDEX_EXPORT = /^export \{([^}]*)\} from '([^']*)';/gm;

function valuesIn(names: string): string[] {
  return names
    .split(',')
    .map((name) => name.trim())
    .filter((name) => name !== '' && !name.startsWith('type '));
}

/** For each value that a package's index lists, the file that it comes from. */
function filesByName(packageName: string): Map<string, string> {
  const index = join(homeFolder, 'packages', packageName, 'src', 'index.ts');
  return new Map(
    [...readFileSync(index, 'utf8').matchAll(INDEX_EXPORT)].flatMap(([, names = '', file = '']) =>
      valuesIn(names).map((name) => [name, join(dirname(index), file)] as const),
    ),
  );
}

/**
 * Points imports past the packages' indexes. esbuild splits code by file, so through an index every command would
 * load all that any command uses of the package: four times as much for `fray fmt`.
 */
export function directImports(): Plugin {
  const packages = new Map<string, Map<string, string>>();
  const rewrite = (_: string, keyword: string, names: string, packageName: string): string => {
    const files = packages.get(packageName) ?? filesByName(packageName);
    packages.set(packageName, files);
    const fileOf = (name: string): string => files.get(name.replace(/ as .*/, '')) ?? `@fray/${packageName}`;
    return valuesIn(names)
      .map((name) => `${keyword} { ${name} } from ${JSON.stringify(fileOf(name))};`)
      .join('');
  };
  return {
    name: 'direct-imports',
    setup: (build) =>
      build.onLoad({ filter: /\.tsx?$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replace(PACKAGE_IMPORT, rewrite),
        loader: path.endsWith('x') ? 'tsx' : 'ts',
      })),
  };
}

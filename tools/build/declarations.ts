import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '@fray/node';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import ts from 'typescript';
import { distFolder, type Output } from './dist-folder.ts';

/** One declaration file for the library, holding only the types that its exports reach. */
export async function libraryDeclarations(): Promise<Output> {
  const folder = mkdtempSync(join(homeFolder, '.cache', 'types-'));
  try {
    emitDeclarations(folder);
    return { path: join(distFolder, 'index.d.ts'), content: await rollUp(folder) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function emitDeclarations(outDir: string): void {
  const { config } = ts.readConfigFile(join(homeFolder, 'tsconfig.base.json'), ts.sys.readFile);
  const rootDir = join(homeFolder, 'packages');
  const { diagnostics } = ts
    .createProgram([join(rootDir, 'node', 'src', 'library.ts')], {
      ...ts.convertCompilerOptionsFromJson(config.compilerOptions, homeFolder).options,
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      // With the workspaces as paths, tsc treats them as our own source and emits them too.
      paths: { '@fray/*': [join(rootDir, '*', 'src', 'index.ts')] },
      rootDir,
      outDir,
    })
    .emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}

async function rollUp(folder: string): Promise<string> {
  const indexOf = (workspace: string): string => join(folder, workspace, 'src', 'index.d.ts');
  const declarations = await rollup({
    input: join(folder, 'node', 'src', 'library.d.ts'),
    treeshake: { moduleSideEffects: false },
    onwarn: () => {},
    plugins: [
      {
        name: 'workspaces',
        resolveId: (id) => (id.startsWith('@fray/') ? indexOf(id.slice('@fray/'.length)) : null),
      },
      dts(),
    ],
  });
  const [{ code, imports }] = (await declarations.generate({ format: 'es' })).output;
  if (imports.length > 0)
    throw new Error(`The library's types need ${imports.join(', ')}, which users lack.`);
  return code;
}

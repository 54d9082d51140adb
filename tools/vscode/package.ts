// npm run vscode   packages the VS Code extension as fray.vsix
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { frayVersion, homeFolder } from '@fray/node';
import { build } from 'esbuild';
import { licenceNotices } from '../build/notices.ts';

/** The last line of vsce that runs on Node 20. It is large and seldom needed, so it is fetched on demand. */
const vsce = '@vscode/vsce@3.6.2';

const source = join(homeFolder, 'packages', 'editor', 'vscode');
const stage = mkdtempSync(join(homeFolder, '.cache', 'vscode-'));
try {
  const { metafile } = await build({
    absWorkingDir: homeFolder,
    entryPoints: [join(source, 'extension.ts')],
    outfile: join(stage, 'extension.cjs'),
    bundle: true,
    minify: true,
    platform: 'node',
    external: ['vscode'],
    metafile: true,
  });
  const manifest = JSON.parse(readFileSync(join(source, 'manifest.json'), 'utf8')) as object;
  writeFileSync(join(stage, 'package.json'), JSON.stringify({ ...manifest, version: frayVersion }, null, 2));
  writeFileSync(join(stage, 'THIRD-PARTY-NOTICES.txt'), licenceNotices(Object.keys(metafile.inputs)).content);
  cpSync(join(homeFolder, 'LICENSE'), join(stage, 'LICENSE'));
  for (const name of ['language-configuration.json', 'syntaxes']) {
    cpSync(join(source, name), join(stage, name), { recursive: true });
  }

  const options = ['--no-dependencies', '--allow-missing-repository', '--out', '../../fray.vsix'];
  const { status } = spawnSync('npx', ['--yes', vsce, 'package', ...options], {
    cwd: stage,
    stdio: 'inherit',
    shell: process.platform === 'win32',
  });
  process.exitCode = status ?? 1;
} finally {
  rmSync(stage, { recursive: true, force: true });
}

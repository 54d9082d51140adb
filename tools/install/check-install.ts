// Installs Fray outside the checkout as users do, from a tarball and from a git URL, and uses what arrives.
import { strict as assert } from 'node:assert';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { homeFolder, studioFolder } from '@fray/node';

const scratch = mkdtempSync(join(tmpdir(), 'fray-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// A user's shell has none of the settings that `npm run` hands down, nor our tools on its path.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'))),
  PATH: process.env.PATH?.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
};

function run(folder: string, program: string, ...args: string[]): string {
  try {
    return execFileSync(program, args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    const { stdout, stderr } = error as { stdout?: string; stderr?: string };
    console.error(`Failed: ${program} ${args.join(' ')}\n${stdout ?? ''}${stderr ?? error}`);
    process.exit(1);
  }
}

function newProject(name: string): string {
  const folder = join(scratch, name);
  cpSync(join(homeFolder, 'tools', 'install', 'project'), folder, { recursive: true });
  return folder;
}

/** Every file that an export has must come from the installed server too. The page's policy lets it fetch no others. */
async function checkStudio(project: string, command: string): Promise<void> {
  run(project, command, 'studio', 'starter', '--export', 'site');
  const names = readdirSync(join(project, 'site'), { recursive: true, encoding: 'utf8' });
  assert.deepEqual(
    readdirSync(studioFolder).filter((name) => !/^part-/.test(name) && !names.includes(name)),
    [],
  );
  const server = spawn(command, ['studio', 'starter', '--port', '0'], {
    cwd: project,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [line] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const address = /http\S+/.exec(String(line))?.[0] ?? assert.fail('The studio printed no address.');
    for (const name of ['files', ...names.filter((each) => each.includes('.') && each !== 'project.zip')])
      assert.ok((await fetch(address + name)).ok, `The studio does not serve ${name}.`);
  } finally {
    server.kill('SIGINT');
  }
}

async function checkInstalled(project: string, command: string): Promise<void> {
  const summary = run(
    project,
    command,
    'run',
    'duel.fray',
    '--workers',
    '2',
    '--format',
    'csv',
    '--out',
    'out',
  );
  assert.match(summary, /^Duel,,Ana,Bo,1000000,/m);
  run(project, command, 'report', 'out');
  run(project, command, 'init', 'starter');
  run(project, command, 'test', 'starter');
  await checkStudio(project, command);

  const tsc = join(homeFolder, 'node_modules', 'typescript', 'bin', 'tsc');
  run(project, process.execPath, tsc, '--strict', '--module', 'nodenext', '--target', 'es2023', 'study.mts');
  assert.equal(run(project, process.execPath, 'study.mjs').trim(), 'Ana wins 53%');

  const installed = join(project, 'node_modules', 'fray');
  assert.ok(
    existsSync(join(installed, 'dist', 'THIRD-PARTY-NOTICES.txt')),
    'The licence notices are missing.',
  );
  assert.ok(!existsSync(join(installed, 'packages')), 'The sources were shipped.');
}

async function installFromTarball(): Promise<void> {
  run(homeFolder, 'npm', 'pack', '--pack-destination', scratch);
  const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'));
  assert.ok(tarball, 'npm pack wrote no tarball.');
  const project = newProject('from-tarball');
  run(project, 'npm', 'install', '--prefix', project, '--offline', '--no-audit', join(scratch, tarball));
  const hasPrepare = (folder: string): boolean =>
    readFileSync(join(folder, 'package.json'), 'utf8').includes('"prepare":');
  assert.ok(
    !hasPrepare(join(project, 'node_modules', 'fray')),
    'npm warns of a tarball with a prepare script.',
  );
  assert.ok(hasPrepare(homeFolder), 'Packing did not put the prepare script back.');
  await checkInstalled(project, join(project, 'node_modules', '.bin', 'fray'));
}

/** A global install is the one that leans on npm's internals (see tools/setup.js). It takes the last commit. */
async function installFromGit(): Promise<void> {
  const prefix = join(scratch, 'global');
  const url = `git+${pathToFileURL(homeFolder).href}`;
  run(scratch, 'npm', 'install', '--global', '--prefix', prefix, '--allow-git=all', '--prefer-offline', url);
  const project = newProject('from-git');
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(join(prefix, 'lib', 'node_modules', 'fray'), join(project, 'node_modules', 'fray'));
  await checkInstalled(project, join(prefix, 'bin', 'fray'));
}

await installFromTarball();
console.log(
  'Installed from a tarball, the command and the studio run, and the library imports with its types.',
);
await installFromGit();
console.log(
  'Installed from a git URL, the command and the studio run, and the library imports with its types.',
);

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '@fray/node';

/** The folder of a commit, installed and built. It is kept for the next time. */
export function builtCommit(revision: string): string {
  const git = (...args: string[]): Buffer =>
    execFileSync('git', args, { cwd: homeFolder, maxBuffer: 1 << 30, stdio: ['ignore', 'pipe', 'inherit'] });
  const commit = String(git('rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`)).trim();
  const folder = join(homeFolder, '.cache', 'commits', commit);
  const mark = join(folder, '.built');
  if (existsSync(mark)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-x'], { cwd: folder, input: git('archive', commit) });
  execFileSync('npm', ['run', '--silent', 'setup'], { cwd: folder, stdio: ['ignore', 2, 2] });
  writeFileSync(mark, '');
  return folder;
}

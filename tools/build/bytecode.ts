import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setFlagsFromString } from 'node:v8';
import { filesOfCommand, loadCommand } from '@fray/cli';
import { scenariosFolder } from '@fray/node';
import { distFolder, type Output } from './dist-folder.ts';

/** Between them they use most of the language. */
const GAMES = ['encounter', 'campaign', 'deckbuilder', 'tactics'];

/** V8 compiles a function when it is first called, so the command plays a few battles before its bytecode is taken. */
export async function commandBytecode(): Promise<Output> {
  const path = filesOfCommand(distFolder).bytecode;
  const { command, isWarm, bytecode } = loadCommand(distFolder, createRequire(path));
  if (isWarm) return { path, content: readFileSync(path) };
  const cache = (process.env.FRAY_CACHE = mkdtempSync(join(tmpdir(), 'fray-build-')));
  process.once('exit', () => rmSync(cache, { recursive: true, force: true }));
  const [stdin, stdout] = [new PassThrough(), new PassThrough().resume()];
  const io = { stdin, stdout, stderr: process.stderr, env: {}, signal: new AbortController().signal };
  // V8 would drop the bytecode of what ran only at first. The flag has to be back as it was for the bytecode to be taken.
  setFlagsFromString('--no-flush-bytecode');
  for (const game of GAMES) {
    const file = join(scenariosFolder, game, 'studies.fray');
    const scenario = /^scenario "(.*)"/m.exec(readFileSync(file, 'utf8'))?.[1] ?? '';
    const out = game === GAMES[0] ? ['--out', join(cache, 'results')] : [];
    const code = await command.main(
      ['run', file, '--scenario', scenario, '--runs', '1', '--quiet', ...out],
      io,
    );
    if (code !== 0) throw new Error(`The command that was built cannot run ${file}.`);
  }
  setFlagsFromString('--flush-bytecode');
  return { path, content: bytecode() };
}

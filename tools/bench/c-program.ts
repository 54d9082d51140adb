import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { scenariosFolder } from '@fray/node';
import { benchFolder, scratch } from './measure.ts';

export interface Played {
  winRate: number;
  meanRounds: number;
  battlesPerSecond: number;
}

const keep = join(scenariosFolder, 'westeros', 'levels', 'keep');

function program(): string {
  const file = join(scratch, 'baseline');
  if (existsSync(file)) return file;
  const compiler = process.env.CC ?? 'cc';
  const { status } = spawnSync(compiler, ['-O2', '-o', file, join(benchFolder, 'baseline.c')], {
    stdio: 'inherit',
  });
  if (status !== 0)
    throw new Error(`The baseline needs a C compiler, and \`${compiler}\` did not build it. Set CC to one.`);
  return file;
}

function argumentsFor(game: string, battles: number): string[] {
  const levels = game === 'crawl' ? readdirSync(keep).sort() : [];
  return [game, String(battles), ...levels.map((name) => join(keep, name))];
}

export function playInC(game: string, battles: number): Played {
  return JSON.parse(execFileSync(program(), argumentsFor(game, battles), { encoding: 'utf8' })) as Played;
}

/** The seconds, by the clock, in which so many processes play these battles between them. */
export async function shareInC(game: string, battles: number, processes: number): Promise<number> {
  const [file, args] = [program(), argumentsFor(game, Math.ceil(battles / processes))];
  const began = performance.now();
  await Promise.all(
    Array.from({ length: processes }, () => once(spawn(file, args, { stdio: 'ignore' }), 'exit')),
  );
  return (performance.now() - began) / 1000;
}

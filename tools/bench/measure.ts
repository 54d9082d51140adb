import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commandFile, homeFolder } from '@fray/node';
import { parse } from 'csv-parse/sync';
import { options } from './options.ts';

export const benchFolder = join(homeFolder, 'tools', 'bench');
export const scratch = mkdtempSync(join(tmpdir(), 'fray-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** The commands that are measured keep their compiled rules here, and find nothing from earlier runs. */
export const cacheFolder = (process.env.FRAY_CACHE = join(scratch, 'cache'));

export function emptyCache(): void {
  rmSync(cacheFolder, { recursive: true, force: true });
}

/** For a figure that counts compiling, which a second try would be spared. What is cached stays for the other figures. */
export function fromCold(attempt: () => Usage): Usage {
  process.env.FRAY_CACHE = mkdtempSync(join(scratch, 'cold-'));
  const usage = attempt();
  process.env.FRAY_CACHE = cacheFolder;
  return usage;
}

export function scratchFile(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** What one process used. Times are in seconds, and `cpu` is over all its threads. */
export interface Usage {
  wall: number;
  cpu: number;
  megabytes: number;
  stdout: string;
}

export function node(...args: string[]): Usage {
  const began = performance.now();
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ['--require', join(benchFolder, 'usage-probe.cjs'), ...args],
    { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe', 'pipe'], maxBuffer: 1 << 29 },
  );
  const wall = (performance.now() - began) / 1000;
  if (status !== 0) throw new Error(`node ${args.join(' ')} ended with ${status}:\n${stderr}`);
  return { ...(JSON.parse(output[3] ?? '') as Pick<Usage, 'cpu' | 'megabytes'>), wall, stdout };
}

export function fray(...args: string[]): Usage {
  return node(commandFile, ...args);
}

/** `run` on one worker with CSV output. Later arguments override those. */
export function runArguments(file: string, runs: number): string[] {
  return ['run', file, '--runs', String(runs), '--workers', '1', '--format', 'csv', '--quiet'];
}

export function run(file: string, runs: number, ...args: string[]): Usage {
  return fray(...runArguments(file, runs), ...args);
}

/** Whatever else the machine does only ever adds time, so the least of several tries is the best estimate. */
export function best(tries: number, attempt: () => Usage): Usage {
  return Array.from({ length: tries }, attempt).reduce(leastOf);
}

function leastOf(a: Usage, b: Usage): Usage {
  return { ...a, wall: Math.min(a.wall, b.wall), cpu: Math.min(a.cpu, b.cpu) };
}

/** The middle one of several pairs, by the ratio within each. */
export interface Comparison<Result> {
  pair: [Result, Result];
  ratio: number;
  lowest: number;
  highest: number;
}

/**
 * A shared machine changes speed from second to second. The best try of each would favour the shorter of the two,
 * which more often falls within one fast spell, so they are tried in turn and compared pair by pair.
 */
export function inTurn<Result>(
  tries: number,
  [one, other]: [() => Result, () => Result],
  ratioOf: (one: Result, other: Result) => number,
): Comparison<Result> {
  return middleOf(
    Array.from({ length: triesOf(tries) }, (): [Result, Result] => [one(), other()]),
    ratioOf,
  );
}

export function triesOf(usual: number): number {
  return options.quick ? Math.min(usual, 3) : usual;
}

export function middleOf<Result>(
  pairs: [Result, Result][],
  ratioOf: (one: Result, other: Result) => number,
): Comparison<Result> {
  const ranked = pairs.map((pair) => ({ pair, ratio: ratioOf(...pair) })).sort((a, b) => a.ratio - b.ratio);
  const middle = ranked[pairs.length >> 1];
  if (!middle) throw new RangeError('A comparison takes at least one try.');
  return { ...middle, lowest: ranked[0]?.ratio ?? NaN, highest: ranked.at(-1)?.ratio ?? NaN };
}

export function column({ stdout }: Usage, name: string): number[] {
  const rows: Record<string, string>[] = parse(stdout, { columns: true });
  return rows.map((row) => Number(row[name]));
}

export function first(usage: Usage, name: string): number {
  return column(usage, name)[0] ?? NaN;
}

/** A run of one battle, which stands for starting and compiling, and how many battles fill a second beyond that. Finding it fills the cache. */
export interface Pace {
  fixed: Usage;
  runsPerSecond: number;
}

const paces = new Map<string, Pace>();

export function paceOf(file: string, ...args: string[]): Pace {
  const key = JSON.stringify([file, args]);
  const known = paces.get(key);
  if (known) return known;
  // By the clock, which leaves out the threads on which V8 compiles.
  const secondsFor = (runs: number): number => run(file, runs, ...args).wall;
  for (let runs = 2_500, before = secondsFor(500); ; runs *= 5) {
    let seconds = secondsFor(runs);
    // This may have been the run that optimised the rules for the cache.
    if (seconds - before >= 0.8) seconds = secondsFor(runs);
    const added = seconds - before;
    before = seconds;
    // V8 optimises the code once, so the pace is that of the four fifths of the battles that were added.
    if (added < 0.8) continue;
    const fixed = best(4, () => run(file, 1, ...args));
    const pace = { fixed, runsPerSecond: Math.ceil((0.8 * runs) / added) };
    paces.set(key, pace);
    return pace;
  }
}

// npm run invariants -- COUNT [FIRST_SEED]   holds random games to the manual's rules
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { randomGame } from '@fray/engine/testing';
import { shrink } from './shrink.ts';
import { describeVerdict, signatureOf, tryGame, type Trying, type Verdict } from './trial.ts';

const USAGE =
  'usage: npm run invariants -- [--compare] COUNT [FIRST_SEED] | --print SEED | --shrink SEED | --file FILE';
const LOG_LINES = 25;

/** Optimising takes longer than all the rest, so only some games have it. */
function tryingOf(seed: number): Trying {
  return { optimise: seed % 10 === 0, compare: asked.compare ?? false };
}

function isFault({ kind }: Verdict): boolean {
  return kind === 'breach' || kind === 'difference' || kind === 'crash';
}

function refuse(): never {
  console.error(USAGE);
  process.exit(2);
}

function whole(text: string | undefined): number {
  return /^\d{1,9}$/.test(text ?? '') ? Number(text) : refuse();
}

function playMany(count: number, first: number): void {
  const signatures = new Map<string, number>();
  let events = 0;
  for (let seed = first; seed < first + count; seed++) {
    const verdict = tryGame(randomGame(seed), tryingOf(seed));
    signatures.set(signatureOf(verdict), (signatures.get(signatureOf(verdict)) ?? 0) + 1);
    if (verdict.kind === 'held') events += verdict.events;
    else console.log(`seed ${seed}: ${describeVerdict(verdict, 0)}`);
    if (isFault(verdict)) process.exitCode = 1;
    if ((seed - first + 1) % 500 === 0) console.log(`${seed - first + 1} games played`);
  }
  const { user, system } = process.cpuUsage();
  console.log(`${count} games, ${events} events, ${Math.round((user + system) / 1e6)} s of processor time`);
  for (const [signature, times] of signatures) console.log(`${times} × ${signature}`);
}

function explain(text: string, trying: Trying): void {
  const verdict = tryGame(text, trying);
  console.log(describeVerdict(verdict, LOG_LINES));
  if (isFault(verdict)) process.exitCode = 1;
}

function shrinkGame(seed: number): void {
  const [text, trying] = [randomGame(seed), tryingOf(seed)];
  const signature = signatureOf(tryGame(text, trying));
  if (signature === 'held') return console.log(signature);
  const smallest = shrink(text, (smaller) => signatureOf(tryGame(smaller, trying)) === signature);
  console.log(`${smallest}\n`);
  explain(smallest, trying);
}

function readArguments(): {
  print?: string;
  shrink?: string;
  file?: string;
  compare?: boolean;
  positionals: string[];
} {
  const text = { type: 'string' } as const;
  try {
    const { values, positionals } = parseArgs({
      options: { print: text, shrink: text, file: text, compare: { type: 'boolean' } },
      allowPositionals: true,
    });
    return { ...values, positionals };
  } catch {
    return refuse();
  }
}

const asked = readArguments();
if (asked.print !== undefined) process.stdout.write(randomGame(whole(asked.print)));
else if (asked.shrink !== undefined) shrinkGame(whole(asked.shrink));
else if (asked.file !== undefined) explain(readFileSync(asked.file, 'utf8'), tryingOf(0));
else playMany(whole(asked.positionals[0]), whole(asked.positionals[1] ?? '1'));

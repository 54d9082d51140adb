import { Context } from '../emit/context.ts';
import { GOLDEN_GAMMA, mix } from '../emit/dice.ts';
import { withCleanup, type Scope } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Member } from '../layout/cells.ts';

// Each time that `with dice` is entered, it takes dice that depend only on the battle's seed, the stream's name and how
// often that has been entered. So neither the other dice nor what earlier entries drew can shift them.

const STREAMS = v.long(0xbb67ae8584caa73bn);

/** FNV-1a. Only this number enters the code, never the name. */
function hashOf(name: string): Value {
  let hash = 0xcbf29ce484222325n;
  for (let at = 0; at < name.length; at++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(name.charCodeAt(at))) * 0x100000001b3n);
  return v.long(hash);
}

/** Entries are counted apart in battles and between them, so that a longer fight leaves what follows it as it was. */
const COUNTS = ['entries in battle', 'entries between battles'] as const;

function countCell(c: Context, stream: { name: string }, topic: string): Member {
  return c.cells.control.record.cellFor(topic, stream, 'i64');
}

/** Each cell that says how far the streams have come in a battle, with one that keeps what it said as the round began. */
export function streamCells(c: Context): [now: Member, atRoundStart: Member][] {
  const counts = c.facts.streams
    .all()
    .map((each): [Member, Member] => [
      countCell(c, each, COUNTS[0]),
      countCell(c, each, 'entries before the round'),
    ]);
  return counts.length > 0
    ? [[c.cells.control.streamKey, c.cells.control.roundStartStreamKey], ...counts]
    : [];
}

/** From here on the streams give other dice. */
export function keyStreams(c: Context, seed: Value): void {
  if (c.facts.streams.all().length > 0) c.store(c.cells.control.streamKey, mix(c, v.xor(seed, STREAMS)));
}

export function rewindStreams(c: Context): void {
  for (const stream of c.facts.streams.all())
    for (const topic of COUNTS) c.store(countCell(c, stream, topic), 0);
}

export function countBattleWon(c: Context): void {
  const { streams, features } = c.facts;
  if (streams.all().length === 0 && !features.has('search') && !features.has('learned')) return;
  c.increase(c.cells.battle.battlesWon, 1);
  c.store(c.cells.battle.retries, 0);
}

export function countRetry(c: Context, retries: Value): void {
  if (c.facts.streams.all().length > 0) c.store(c.cells.battle.retries, retries);
}

/** Each battle, and each attempt at it, counts on from a number of its own. No count ever goes back. */
function nextEntry(c: Context, name: string): Value {
  const stream = c.facts.once('stream', name, () => ({ name }));
  c.facts.streams.add(stream);
  const { phase, battlesWon, retries } = c.cells.battle;
  const inBattle = (): Value => {
    const cell = countCell(c, stream, COUNTS[0]);
    const battle = v.shl(v.unsigned(v.add(c.load(battlesWon), 1)), 40);
    const [before, least] = [c.load(cell), c.keep(v.add(battle, v.shl(v.unsigned(c.load(retries)), 24)))];
    const entry = c.keep(v.add(v.select(v.lt(before, least), least, before), 1));
    c.store(cell, entry);
    return entry;
  };
  return c.either(c.load(phase), 'i64', inBattle, () => c.increase(countCell(c, stream, COUNTS[1]), 1));
}

/** A `what_if` keeps to its side dice, since it must not foresee the stream. */
export function withDice(s: Scope, name: string, body: (scope: Scope) => void): void {
  const { c } = s;
  if (c.plan.dice === 'asked') return body(s);
  const { dice, streamKey, imagining } = c.cells.control;
  const isReal = c.keep(v.not(c.load(imagining)));
  // A playout may fork inside the block. The key changes then, and so the outer dice do too.
  const outer = c.keep(v.xor(c.load(dice), c.load(streamKey)));
  c.when(isReal, () => {
    const start = c.keep(mix(c, v.xor(c.load(streamKey), hashOf(name))));
    c.store(dice, mix(c, v.add(start, v.mul(nextEntry(c, name), GOLDEN_GAMMA))));
  });
  withCleanup(s, () => c.when(isReal, () => c.store(dice, v.xor(outer, c.load(streamKey)))), body);
}

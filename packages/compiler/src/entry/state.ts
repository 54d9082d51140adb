import { resetStacks, seedDice, setSeed } from '../battle/contests.ts';
import { pack, unpack } from '../battle/snapshots.ts';
import type { Context } from '../emit/context.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';

/** The state that a restart would go back to is saved too, since what can happen next depends on it. Gives the size. */
export function saveState(c: Context, to: number): Value {
  const [size, more] = [pack(c, v.int(to)), c.load(c.cells.control.restartSize)];
  c.when(more, () => c.copy(v.add(size, to), v.int(c.map.restart.start), more));
  return c.keep(v.add(size, more));
}

export function loadState(c: Context, from: number, total: Value): void {
  resetStacks(c);
  const size = unpack(c, v.int(from));
  if (!c.facts.features.has('restart')) return;
  c.store(c.cells.control.restartSize, v.sub(total, size));
  c.copy(v.int(c.map.restart.start), v.add(size, from), v.sub(total, size));
}

export function exportSaveAndLoad(c: Context): void {
  c.export('save', () => saveState(c, c.map.saved.start));
  c.export('load', (total) => loadState(c, c.map.saved.start, total));
}

export function exportSeed(c: Context): void {
  c.export('seed', (seed, battle) => {
    setSeed(c, seed);
    seedDice(c, v.convert(battle, 'i64'));
  });
}

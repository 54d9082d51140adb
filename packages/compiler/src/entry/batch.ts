import { MAX_BATCH } from '@fray/abi';
import type { Trial } from '@fray/checker';
import { begin, enterTeams, finish, seedDice, setDice, setSeed, startOfDice } from '../battle/contests.ts';
import { tallyExit } from '../battle/tallies.ts';
import { forEachUnit, unitList } from '../battle/unit-lists.ts';
import type { Context } from '../emit/context.ts';
import { forEachCopied, unrolled } from '../emit/lists/list.ts';
import { scopeOf } from '../emit/scope.ts';
import { measureAllByKeys, sampleOf } from '../figures/breakdowns.ts';
import { counts } from '../figures/samples.ts';
import { dropTakeRates, sendTakeRates } from '../figures/take-rates.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { reportGoals } from '../players/goals.ts';
import { allowSearch } from '../players/search.ts';

const COUNT = looseCell('i32', 0, true);
const SAMPLE = looseCell('f64', 0, true);

/** In so short a battle, a loop over the units would show. */
const EXITS_WRITTEN_OUT = 3;

function tallyExits(c: Context): void {
  const visit = (unit: Value): void => tallyExit(c, unit);
  const copied = c.seats && unrolled(scopeOf(c), unitList(c, 'any', undefined, undefined), EXITS_WRITTEN_OUT);
  if (copied) forEachCopied(...copied, visit);
  else forEachUnit(c, 'any', undefined, visit);
}

function playOut(c: Context, trial: Trial): void {
  const { outcomes, rounds, measures } = c.map;
  allowSearch(c, true);
  begin(c, trial);
  finish(c, trial);
  reportGoals(c);
  if (c.plan.tallies || counts(c, 'units')) tallyExits(c);
  const [index, outcome] = [c.load(c.cells.control.battleIndex), c.load(c.cells.battle.outcome)];
  c.store(COUNT, v.sub(outcome, v.gt(outcome, 0)), v.add(v.mul(index, 4), outcomes.start));
  c.store(COUNT, c.load(c.cells.control.rounds), v.add(v.mul(index, 4), rounds.start));
  c.plan.measures.forEach((measure, at) => {
    c.store(
      SAMPLE,
      sampleOf(scopeOf(c), measure),
      v.add(v.mul(index, 8), measures.start + 8 * MAX_BATCH * at),
    );
  });
  measureAllByKeys(c);
  sendTakeRates(c);
  if (c.plan.figures.length > 0) c.host('sampled');
}

/** A call of its own, since V8 swaps in optimised code only between calls. */
function battle(c: Context, trial: Trial, dice: Value, isPlayed: Value): void {
  c.invoke('battle', { outlined: true }, [dice, isPlayed], (start, played) => {
    dropTakeRates(c);
    setDice(c, start);
    enterTeams(c, trial);
    c.when(played, () => playOut(c, trial));
  });
}

/** `run` plays consecutive battles into the columns of results; `enter` only brings the teams in. */
export function exportBatch(c: Context, trial: Trial): void {
  c.export('run', (seed, first, count) => {
    setSeed(c, seed);
    const { battleIndex, nextDice } = c.cells.control;
    const number = c.keep(v.convert(first, 'i64'));
    c.store(nextDice, startOfDice(c, number));
    c.count(v.ZERO, count, 1, {}, (index) => {
      const dice = c.load(nextDice);
      // A battle ahead, so that the first roll does not wait for it. V8 would put off working out a variable.
      c.store(nextDice, startOfDice(c, v.add(number, v.unsigned(v.add(index, 1)))));
      c.store(battleIndex, index);
      battle(c, trial, dice, v.TRUE);
    });
  });
  c.export('enter', (seed) => {
    setSeed(c, seed);
    battle(c, trial, startOfDice(c, v.long(1n)), v.ZERO);
  });
}

/** `enter` alone, with none of the rules that a battle would need. */
export function exportLineups(c: Context, trial: Trial): void {
  c.export('enter', (seed) => {
    setSeed(c, seed);
    seedDice(c, v.long(1n));
    enterTeams(c, trial);
  });
}

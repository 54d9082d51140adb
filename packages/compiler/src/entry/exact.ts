import type { Trial } from '@fray/checker';
import { advance, begin, enterTeams } from '../battle/contests.ts';
import { stopBeforeRound } from '../battle/rounds.ts';
import type { Context } from '../emit/context.ts';
import { scopeOf } from '../emit/scope.ts';
import { sampleOf } from '../figures/breakdowns.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { reportGoals } from '../players/goals.ts';
import { exportStops } from './stops.ts';

const FLOAT = looseCell('f64', 0, true);

function playRounds(c: Context, trial: Trial): void {
  c.loop({ releases: false }, (end) => {
    c.jumpIf(c.load(c.cells.battle.outcome), end);
    c.store(c.cells.control.scratch, 0);
    stopBeforeRound(c);
    advance(c, trial);
  });
}

/** A battle that stops at each chance and before each round. */
export function exportSteps(c: Context, trial: Trial): void {
  const { kind } = trial.contest;
  c.export('step', () => {
    enterTeams(c, trial);
    begin(c, trial);
    if (kind === 'send' || kind === 'train')
      c.unless(c.load(c.cells.battle.outcome), () => advance(c, trial));
    else playRounds(c, trial);
    reportGoals(c);
    const outcome = c.load(c.cells.battle.outcome);
    const samples = c.plan.measures.map((measure) => c.keep(sampleOf(scopeOf(c), measure)));
    [v.convert(outcome, 'f64'), ...samples].forEach((value, at) =>
      c.store(FLOAT, value, v.int(c.map.ending.start + 8 * at)),
    );
  });
  exportStops(c);
}

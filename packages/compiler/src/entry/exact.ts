import type { Trial } from '@fray/checker';
import { advance, begin, enterTeams } from '../battle/contests.ts';
import type { Context } from '../emit/context.ts';
import { collectEverything } from '../vars/piece-collector.ts';
import { exportSaveAndLoad } from './state.ts';

/** A battle a round at a time. Both steps give the outcome so far. */
export function exportSteps(c: Context, trial: Trial): void {
  const { kind } = trial.contest;
  c.export('begin', () => {
    enterTeams(c, trial);
    begin(c, trial);
    if (kind === 'send' || kind === 'train')
      c.unless(c.load(c.cells.battle.outcome), () => advance(c, trial));
    collectEverything(c);
    return c.load(c.cells.battle.outcome);
  });
  c.export('advance', () => {
    advance(c, trial);
    collectEverything(c);
    return c.load(c.cells.battle.outcome);
  });
  exportSaveAndLoad(c);
}

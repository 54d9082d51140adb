import type { StackLayout, StepLayout } from '@fray/abi';
import type { Trial } from '@fray/checker';
import { advance, begin, enterTeams } from '../battle/contests.ts';
import { stopBeforeRound } from '../battle/rounds.ts';
import type { Context } from '../emit/context.ts';
import type { Cell } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell, Record, type Member } from '../layout/cells.ts';
import type { Region } from '../layout/memory-map.ts';
import { sampleOf } from './batch.ts';
import { exportSaveAndLoad } from './state.ts';

const SAMPLE = looseCell('f64', 0, true);

function playRounds(c: Context, trial: Trial): void {
  c.loop({ releases: false }, (end) => {
    c.jumpIf(c.load(c.cells.battle.outcome), end);
    c.store(c.cells.control.scratch, 0);
    stopBeforeRound(c);
    advance(c, trial);
  });
}

/** A battle that stops at each chance and before each round. It leaves its measures side by side. */
export function exportSteps(c: Context, trial: Trial): void {
  const { kind } = trial.contest;
  c.export('step', () => {
    enterTeams(c, trial);
    begin(c, trial);
    if (kind === 'send' || kind === 'train')
      c.unless(c.load(c.cells.battle.outcome), () => advance(c, trial));
    else playRounds(c, trial);
    const outcome = c.load(c.cells.battle.outcome);
    const samples = c.plan.measures.map((measure) => c.keep(sampleOf(c, measure)));
    samples.forEach((sample, at) => c.store(SAMPLE, sample, v.int(c.map.measures.start + 8 * at)));
    return outcome;
  });
  exportSaveAndLoad(c);
}

export function stepLayout(c: Context): StepLayout {
  const { control } = c.cells;
  const { suspended, answer, asked, steps, rounds, scratch, spills, snapshots, choices } = control;
  const apart = [suspended, answer, asked, steps, rounds];
  const stack = ({ start }: Region, size: Cell): StackLayout => ({ start, sizeAt: size.offset });
  return {
    suspended: suspended.offset,
    answer: answer.offset,
    asked: asked.offset,
    steps: steps.offset,
    // The wider cells hold dice, which such a build does not use.
    words: Object.values<Member | Record>(control).flatMap((cell) =>
      !(cell instanceof Record) && cell.kind === 'i32' && c.facts.written.has(cell) && !apart.includes(cell)
        ? [cell.offset]
        : [],
    ),
    spills: stack(c.map.spills, spills),
    snapshots: stack(c.map.snapshots, snapshots),
    choices: { ...stack(c.map.choices, choices), stride: c.map.choices.stride },
    scratch: stack(c.map.scratch, scratch),
  };
}

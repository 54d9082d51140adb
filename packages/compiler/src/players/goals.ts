import { DRAW, TIMEOUT } from '@fray/abi';
import { Context } from '../emit/context.ts';
import { leavingNoTrace } from '../emit/notes.ts';
import { anyUnit, scopeOf } from '../emit/scope.ts';
import { isMortal, teamAt } from '../emit/seats.ts';
import type { Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from '../lower/expressions.ts';
import { forEachRecord } from '../vars/owners.ts';
import { lifeShareOf } from './records.ts';

function goalOf(c: Context, position: number): Value {
  const goal = c.plan.goals.get(position);
  if (goal) return v.convert(lower(scopeOf(c), goal), 'f64');
  const outcome = c.load(c.cells.battle.outcome);
  return v.select(v.eq(outcome, position + 1), v.float(1), v.select(v.eq(outcome, DRAW), v.float(0.5), 0));
}

/**
 * A rough measure of how well a team is doing, for where its goal says nothing yet: how much of it is left, less how
 * much of its foes, and 1 for each battle won on the way. Being alive counts half, and life the other half.
 */
export function progressOf(c: Context, side: Value): Value {
  return c.invoke('progress', { result: 'f64', outlined: true }, [side], (team) => {
    const cells = c.cells.unit;
    const [own, foes] = [0, 1].map(() => ({
      left: c.variable(v.float(0)),
      count: c.variable(v.float(0)),
    })) as [Force, Force];
    forEachRecord(c, 'unit', (unit) => {
      const its = c.load(cells.team, unit);
      c.when(
        v.and(v.and(v.ne(its, 0), v.not(c.load(cells.removed, unit))), isMortal(c, anyUnit(unit))),
        () => {
          const left = c.keep(
            v.select(c.load(cells.alive, unit), v.mul(v.add(lifeShareOf(c, unit), 1), 0.5), 0),
          );
          const addTo = (force: Force) => (): void => {
            c.set(force.left, v.add(v.get(force.left), left));
            c.set(force.count, v.add(v.get(force.count), 1));
          };
          c.when(v.eq(its, team), addTo(own), addTo(foes));
        },
      );
    });
    // Between battles, the next foes are whole.
    const shareOf = ({ left, count }: Force): Value =>
      v.select(v.gt(v.get(count), 0), v.div(v.get(left), v.get(count)), 1);
    const won = v.convert(c.load(c.cells.battle.battlesWon), 'f64');
    // Hiding until time is up must look no better than dying.
    const kept = v.select(v.eq(c.load(c.cells.battle.outcome), TIMEOUT), v.float(0), shareOf(own));
    return v.add(v.sub(kept, shareOf(foes)), v.select(v.eq(team, teamAt(c, 0)), won, v.neg(won)));
  });
}

interface Force {
  left: Variable;
  count: Variable;
}

/** Once the contest is over. A playout goes no further. */
export function reportGoals(c: Context): void {
  const { features } = c.facts;
  const isLearning = c.plan.players === 'learning';
  const report = (): void =>
    leavingNoTrace(c, () => {
      for (let position = 0; position < c.teamCount; position++)
        c.host('ended', v.int(position), goalOf(c, position), progressOf(c, teamAt(c, position)));
    });
  if (features.has('search')) {
    c.when(c.load(c.cells.control.playout), () => {
      report();
      c.suspend();
    });
  }
  if (isLearning || c.plan.players === 'survey') report();
}

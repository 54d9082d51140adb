import { DRAW } from '@fray/abi';
import type { Context } from '../emit/context.ts';
import type { Scope } from '../emit/scope.ts';
import { positionOfTeam, teamAt } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { forEachRecord } from '../vars/owners.ts';
import { battleChanged } from './maximums.ts';
import { remove } from './presence.ts';
import { forEachUnit } from './unit-lists.ts';

/** How far a battle has come. While it is `opening` the units have yet to hear of it. */
export const Phase = { none: 0, opening: 1, underWay: 2 } as const;

export function enterPhase(c: Context, phase: keyof typeof Phase): void {
  c.store(c.cells.battle.phase, Phase[phase]);
}

export function winFor(c: Context, team: Value): Value {
  return v.add(positionOfTeam(c, team), 1);
}

export function winner(c: Context): Value {
  const outcome = c.load(c.cells.battle.outcome);
  return v.select(v.gt(outcome, 0), v.add(v.mul(v.sub(outcome, 1), c.map.teams.stride), teamAt(c, 0)), 0);
}

function endBattle(c: Context, outcome: Value): void {
  c.store(c.cells.battle.outcome, outcome);
  c.halt();
}

/** `win` and `draw`, which may come at any moment. */
export function declareOutcome(c: Context, outcome: Value): void {
  c.facts.features.add('interruptions');
  endBattle(c, outcome);
}

/** A team that has lost is out, whoever joins it later. */
function standingOf(c: Context, team: Value): Value {
  return v.select(c.load(c.cells.team.hasLost, team), v.ZERO, c.load(c.cells.team.standing, team));
}

/** Ends the battle, if one is under way and no more than one team is left in it. */
export function judge(c: Context): void {
  if (c.program.rules.isVictoryManual) return;
  const { teamsIn, together, burying, phase } = c.cells.battle;
  const isOutsideBattle = (): Value =>
    c.facts.features.has('interruptions') ? v.not(c.load(phase)) : v.ZERO;
  c.seldom(v.le(c.load(teamsIn), 1), () =>
    c.unless(v.or(v.or(c.load(together), c.load(burying)), isOutsideBattle()), () => {
      const survivor = c.invoke('survivor', { result: 'i32' }, [], () => {
        let outcome = v.int(DRAW);
        for (let at = 0; at < c.teamCount; at++) {
          outcome = c.keep(v.select(standingOf(c, teamAt(c, at)), v.int(at + 1), outcome));
        }
        return outcome;
      });
      endBattle(c, survivor);
    }),
  );
}

/** Counts a unit with a life into or out of its team. */
export function changeStanding(c: Context, team: Value, by: 1 | -1): void {
  const standing = c.increase(c.cells.team.standing, by, team);
  const change = v.mul(v.eq(standing, by === 1 ? 1 : 0), by);
  c.increase(c.cells.battle.teamsIn, v.select(c.load(c.cells.team.hasLost, team), v.ZERO, change));
}

/** `lose`. Where more than one other team is left, the loser's units leave and the battle goes on. */
export function declareLoss({ c, credit }: Scope, loser: Value): void {
  c.facts.features.add('lose');
  if (c.teamCount <= 2) return declareOutcome(c, v.sub(v.int(3), winFor(c, loser)));
  c.facts.features.add('interruptions');
  c.invoke('lose', { outlined: true }, [loser, credit.source], (team, source) => {
    const { hasLost, standing } = c.cells.team;
    const [left, outcome] = [c.variable(v.ZERO), c.variable(v.int(DRAW))];
    c.increase(c.cells.battle.teamsIn, v.neg(v.ne(standingOf(c, team), 0)));
    c.store(hasLost, 1, team);
    forEachRecord(c, 'team', (each) => {
      const hasUnits = c.program.rules.isVictoryManual ? v.TRUE : v.ne(c.load(standing, each), 0);
      c.when(v.and(v.not(c.load(hasLost, each)), hasUnits), () => {
        c.set(left, v.add(v.get(left), 1));
        c.set(outcome, winFor(c, each));
      });
    });
    c.when(v.le(v.get(left), 1), () => endBattle(c, v.get(outcome)));
    forEachUnit(c, 'alive', team, (unit) => remove(c, unit));
    battleChanged(c, source);
  });
}

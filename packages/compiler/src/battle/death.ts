import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Context } from '../lower/context.ts';
import { asTemplate, asTile, asUnit, milestone, trace } from '../lower/notes.ts';
import { anyUnit, withCleanup, type Scope, type Unit } from '../lower/scope.ts';
import { isJourney } from '../plan.ts';
import { changeStanding, judge } from './outcomes.ts';
import { leaveField } from './presence.ts';
import { fire, reacts } from './reactions.ts';
import { isMortal, teamAt, teamOf } from './seats.ts';
import { endStatuses } from './statuses.ts';
import { tally } from './tallies.ts';
import { forEachUnit } from './unit-lists.ts';

function noteFallenVisitor(c: Context, unit: Unit, killer: Value): void {
  if (!isJourney(c.plan.trial?.contest)) return;
  c.when(v.eq(teamOf(c, unit), teamAt(c, 0)), () =>
    milestone(c, 'fallen', () => ({
      killer: asTemplate(
        c.either(
          killer,
          'i32',
          () => c.load(c.cells.unit.template, killer),
          () => 0,
        ),
      ),
      position: asTile(c.load(c.cells.unit.tile, unit.at)),
    })),
  );
}

function die(c: Context, doomed: Unit, blamed: Value): void {
  c.invoke('die', { key: [doomed.of], outlined: true }, [doomed.at, blamed], (at, killer) => {
    const unit = { at, of: doomed.of };
    const { alive, dying, life } = c.cells.unit;
    c.block((spared) => {
      c.jumpIf(v.or(v.not(c.load(alive, at)), c.load(dying, at)), spared);
      if (reacts(c, 'dying', unit)) {
        c.store(dying, 1, at);
        fire(c, 'dying', unit, []);
        c.store(dying, 0, at);
        c.jumpIf(v.or(v.gt(c.load(life, at), 0), v.not(c.load(alive, at))), spared);
      }
      c.store(alive, 0, at);
      leaveField(c, at);
      changeStanding(c, teamOf(c, unit), -1);
      trace(c, 'death', () => ({ unit: asUnit(at), killer: asUnit(killer) }));
      noteFallenVisitor(c, unit, killer);
      fire(c, 'death', unit, [killer]);
      c.unless(c.load(alive, at), () => endStatuses(c, at));
      c.when(killer, () => {
        tally(c, killer, 'kills');
        fire(c, 'kill', anyUnit(killer), [at]);
      });
    });
  });
}

/** A unit's life has reached 0. Inside `together` its death waits for the block's end. */
export function fall(c: Context, unit: Unit, killer: Value): void {
  c.store(c.cells.unit.life, 0, unit.at);
  c.when(
    c.load(c.cells.battle.together),
    () => {
      c.store(c.cells.unit.felledBy, killer, unit.at);
      c.store(c.cells.battle.anyDown, 1);
    },
    () => die(c, unit, killer),
  );
}

function buryTheFallen(c: Context): void {
  c.invoke('bury', { outlined: true }, [], () => {
    const { alive, life, felledBy } = c.cells.unit;
    c.store(c.cells.battle.anyDown, 0);
    forEachUnit(c, 'any', undefined, (at) => {
      const killer = c.load(felledBy, at);
      c.store(felledBy, 0, at);
      const isDown = v.and(v.and(c.load(alive, at), isMortal(c, anyUnit(at))), v.le(c.load(life, at), 0));
      c.when(isDown, () => die(c, anyUnit(at), killer));
    });
  });
}

export function together(s: Scope, body: (scope: Scope) => void): void {
  const { c } = s;
  const { together: depth, anyDown } = c.cells.battle;
  const outer = c.load(depth);
  c.store(depth, 1);
  const close = (): void => {
    c.store(depth, outer);
    c.unless(outer, () => {
      c.when(c.load(anyDown), () => buryTheFallen(c));
      judge(c);
    });
  };
  withCleanup(s, close, body);
}

import type { Context } from '../emit/context.ts';
import { asTemplate, asTile, asUnit, milestone, trace } from '../emit/notes.ts';
import { anyUnit, withCleanup, type Scope, type Unit } from '../emit/scope.ts';
import { forSharing, isMortal, teamAt, teamOf } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { isJourney } from '../plan.ts';
import { battleChanged, unitChanged } from './maximums.ts';
import { changeStanding, judge } from './outcomes.ts';
import { leaveField } from './presence.ts';
import { fire, reacts } from './reactions.ts';
import { endStatuses, hearingOfDeath } from './statuses.ts';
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

/** A stage that `lose` ends for a visitor's death is put down to the killer. */
function mourning(c: Context, unit: Unit, react: () => void): void {
  if (!isJourney(c.plan.trial?.contest) || !c.facts.features.has('lose')) return react();
  const restore = c.remember(c.cells.battle.mourning);
  c.store(c.cells.battle.mourning, v.eq(teamOf(c, unit), teamAt(c, 0)));
  react();
  restore();
}

function markDead(c: Context, unit: Unit, killer: Value): void {
  c.store(c.cells.unit.alive, 0, unit.at);
  leaveField(c, unit.at);
  changeStanding(c, teamOf(c, unit), -1);
  c.when(killer, () => tally(c, killer, 'kills'));
  trace(c, 'death', () => ({ unit: asUnit(unit.at), killer: asUnit(killer) }));
  noteFallenVisitor(c, unit, killer);
}

function die(c: Context, doomed: Unit, blamed: Value): void {
  const { of } = forSharing(c, doomed);
  c.invoke('die', { key: [of], outlined: true }, [doomed.at, blamed], (at, killer) => {
    const unit = { at, of };
    const { alive, dying, life } = c.cells.unit;
    c.block((spared) => {
      c.jumpIf(v.or(v.not(c.load(alive, at)), c.load(dying, at)), spared);
      if (reacts(c, 'dying', unit)) {
        c.store(dying, 1, at);
        fire(c, 'dying', unit, []);
        c.store(dying, 0, at);
        c.jumpIf(v.or(v.gt(c.load(life, at), 0), v.not(c.load(alive, at))), spared);
      }
      markDead(c, unit, killer);
      if (reacts(c, 'death', unit)) battleChanged(c, killer);
      mourning(c, unit, () => hearingOfDeath(c, at, () => fire(c, 'death', unit, [killer])));
      c.unless(c.load(alive, at), () => endStatuses(c, at));
      unitChanged(c, at, killer);
      c.when(killer, () => fire(c, 'kill', anyUnit(killer), [at]));
    });
  });
}

/** Keeps who brought a unit to 0, in case the battle ends before it has died. */
export function noteKiller(c: Context, unit: Value, killer: Value): void {
  if (c.facts.features.has('interruptions')) c.store(c.cells.unit.felledBy, killer, unit);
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
    () => {
      if (reacts(c, 'dying', unit)) noteKiller(c, unit.at, killer);
      die(c, unit, killer);
    },
  );
}

function isDown(c: Context, unit: Value): Value {
  const { alive, life } = c.cells.unit;
  return v.and(v.and(c.load(alive, unit), isMortal(c, anyUnit(unit))), v.le(c.load(life, unit), 0));
}

function buryTheFallen(c: Context): void {
  c.invoke('bury', { outlined: true }, [], () => {
    const { felledBy } = c.cells.unit;
    const { anyDown, burying } = c.cells.battle;
    const outer = c.load(burying);
    c.store(anyDown, 0);
    c.store(burying, Number(c.facts.features.has('interruptions')));
    forEachUnit(c, 'any', undefined, (at) => {
      const killer = c.load(felledBy, at);
      c.when(isDown(c, at), () => die(c, anyUnit(at), killer));
      // One whose `on dying` opened this `together` has yet to die of its own blow.
      c.unless(c.load(c.cells.unit.dying, at), () => c.store(felledBy, 0, at));
    });
    if (c.isWritten(burying)) c.store(burying, outer);
  });
}

/** Runs rules that may end the battle at once. Whoever is then at 0 life dies, with no time left to react. */
export function untilBattleEnds(c: Context, write: () => void): void {
  const { outcome, together, anyDown, burying } = c.cells.battle;
  const { alive, acting, dying, felledBy } = c.cells.unit;
  c.catchHalt(write);
  c.store(together, 0);
  c.store(c.cells.battle.usedDecision, 0);
  if (!c.facts.features.has('interruptions')) return;
  const finishDeaths = (): void => {
    for (const cell of [anyDown, burying]) c.store(cell, 0);
    forEachUnit(c, 'any', undefined, (at) => {
      c.when(isDown(c, at), () => {
        c.store(c.cells.unit.life, 0, at);
        markDead(c, anyUnit(at), c.load(felledBy, at));
      });
      c.unless(c.load(alive, at), () => endStatuses(c, at));
      for (const cell of [acting, dying]) c.store(cell, 0, at);
    });
  };
  c.seldom(c.load(outcome), () => c.invoke('finish_deaths', { outlined: true }, [], finishDeaths));
}

export function together(s: Scope, body: (scope: Scope) => void): void {
  const { c } = s;
  const { together: depth, anyDown } = c.cells.battle;
  const outer = c.load(depth);
  c.store(depth, 1);
  const close = (): void => {
    c.store(depth, outer);
    c.unless(outer, () => {
      c.seldom(c.load(anyDown), () => buryTheFallen(c));
      judge(c);
    });
  };
  withCleanup(s, close, body);
}

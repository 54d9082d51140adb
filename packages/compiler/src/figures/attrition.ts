import { VISITORS_WIN, type FigureKind } from '@fray/abi';
import { forEachUnit } from '../battle/unit-lists.ts';
import { Context, type Shown } from '../emit/context.ts';
import { asTemplate, whenReal } from '../emit/notes.ts';
import { anyUnit } from '../emit/scope.ts';
import { isMortal } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { isJourney } from '../plan.ts';
import { counts, sample, whenCounting } from './samples.ts';

// What each fight of a crawl or mission costs each unit. The running counts are part of the state, so that whatever
// undoes a hit undoes them too.

function countsAttrition(c: Context): boolean {
  return counts(c, 'attrition') && isJourney(c.plan.trial?.contest);
}

function asUnitKey(c: Context, unit: Value): Shown {
  return asTemplate(c.load(c.cells.unit.template, unit));
}

/** The unit is alive and has a life. One that enters in mid-fight, or is revived into it, counts from then. */
export function joinStage(c: Context, unit: Value): void {
  if (!countsAttrition(c)) return;
  const { tookPart, lifeOnEntry, life, dealt, taken } = c.cells.unit;
  c.store(tookPart, 1, unit);
  c.store(lifeOnEntry, v.convert(c.load(life, unit), 'f64'), unit);
  for (const cell of [dealt, taken]) c.store(cell, 0, unit);
}

export function openStageFigures(c: Context): void {
  if (!countsAttrition(c)) return;
  forEachUnit(c, 'any', undefined, (unit) =>
    c.when(
      v.and(c.load(c.cells.unit.alive, unit), isMortal(c, anyUnit(unit))),
      () => joinStage(c, unit),
      () => c.store(c.cells.unit.tookPart, 0, unit),
    ),
  );
}

export function countStageDamage(c: Context, source: Value, target: Value, lost: Value): void {
  if (!countsAttrition(c)) return;
  const amount = v.convert(lost, 'f64');
  c.increase(c.cells.unit.taken, amount, target);
  c.when(source, () => c.increase(c.cells.unit.dealt, amount, source));
}

/** It comes before `on end`, which belongs to the rest that follows more than to the fight. */
export function closeStageFigures(c: Context): void {
  if (!countsAttrition(c)) return;
  const { tookPart, lifeOnEntry, life, dealt, taken, alive, removed, team } = c.cells.unit;
  const sampleUnit = (unit: Value): void => {
    const [before, hasLeft] = [c.load(lifeOnEntry, unit), c.load(removed, unit)];
    const totals = {
      death_rate: v.not(v.or(c.load(alive, unit), hasLeft)),
      life_on_entry: before,
      // One that has left has no life to read.
      life_lost: v.select(
        hasLeft,
        v.min(c.load(taken, unit), before),
        v.sub(before, v.convert(c.load(life, unit), 'f64')),
      ),
      damage_dealt: c.load(dealt, unit),
      damage_taken: c.load(taken, unit),
    };
    const about = { team: c.load(team, unit), key: asUnitKey(c, unit) };
    for (const [kind, total] of Object.entries(totals) as [FigureKind, Value][]) {
      sample(c, { kind, path: [about.key, 'stage'], team: about.team, total });
      sample(c, { kind, path: [about.key], team: about.team, total });
    }
  };
  whenReal(c, () =>
    c.invoke('attrition', { outlined: true }, [], () =>
      forEachUnit(c, 'any', undefined, (unit) => c.when(c.load(tookPart, unit), () => sampleUnit(unit))),
    ),
  );
}

export function countClearing(c: Context, outcome: Value): void {
  whenCounting(c, 'stages', () =>
    sample(c, { kind: 'clear_rate', path: ['stage'], total: v.eq(outcome, VISITORS_WIN) }),
  );
}

/** As the unit leaves the story. */
export function countSurvival(c: Context, unit: Value): void {
  const { team, alive } = c.cells.unit;
  whenCounting(c, 'units', () =>
    c.when(isMortal(c, anyUnit(unit)), () =>
      sample(c, {
        kind: 'survival_rate',
        path: [asUnitKey(c, unit)],
        team: c.load(team, unit),
        total: c.load(alive, unit),
      }),
    ),
  );
}

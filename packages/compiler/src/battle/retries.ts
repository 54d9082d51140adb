import type { Statement } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { requireWhole } from '../emit/dice.ts';
import { asNumber, asTeam, asTemplate, trace } from '../emit/notes.ts';
import { leave, type Exit, type Scope } from '../emit/scope.ts';
import { unitInSeat } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from '../lower/expressions.ts';
import { lowerStatements } from '../lower/statements.ts';
import { dropSnapshot, popSnapshot, pushSnapshot } from './snapshots.ts';
import { countRetry } from './streams.ts';
import { tallyEntry, tallyExit } from './tallies.ts';

/** Visits those in these seats who have not gone. */
function forEachSeated(c: Context, from: Value, to: Value, visit: (unit: Value) => void): void {
  c.count(from, to, 1, {}, (seat) => {
    const unit = c.keep(unitInSeat(c, seat));
    c.when(c.load(c.cells.unit.team, unit), () => visit(unit));
  });
}

function countSeated(c: Context, seats: Value): Value {
  const count = c.variable(v.ZERO);
  forEachSeated(c, v.ZERO, seats, () => c.set(count, v.add(v.get(count), 1)));
  return c.read(count);
}

/** Those who came in since there were so many seats are about to be undone. */
function dismissNewcomers(c: Context, seats: Value): void {
  forEachSeated(c, seats, c.load(c.cells.battle.unitCount), (unit) => {
    tallyExit(c, unit);
    trace(c, 'gone', () => ({ id: asNumber(unit) }));
  });
}

/** Summons that left with a stage of the lost attempt were counted out, so they enter again. */
function recallSummons(c: Context, seats: Value): void {
  const { summoned, removed, row, template, team } = c.cells.unit;
  forEachSeated(c, v.ZERO, seats, (unit) =>
    c.when(v.and(c.load(summoned, unit), v.not(c.load(removed, unit))), () => {
      const [made, side] = [c.load(template, unit), c.load(team, unit)];
      tallyEntry(c, unit, c.load(row, unit), made, side);
      trace(c, 'enter', () => ({
        id: asNumber(unit),
        template: asTemplate(made),
        team: asTeam(side),
        how: 'spawn' as const,
      }));
    }),
  );
}

/** The dice are no part of what is put back, so each attempt has other luck. */
export function lowerRetry(
  s: Scope,
  { times, body }: Statement & { kind: 'retry' },
  failed: Exit,
  scopeOfAttempt: (lost: Exit) => Scope,
): void {
  const { c } = s;
  const { unitCount, keptSeats } = c.cells.battle;
  const retries = c.keep(
    v.convert(requireWhole(c, lower(s, times), 'the number of retries', times.span), 'i32'),
  );
  const [attempt, seats, release] = [c.variable(v.TRUE), c.load(unitCount), c.remember(keptSeats)];
  c.facts.features.add('retries');
  c.store(keptSeats, seats);
  c.loop(c.counted(times.span), (cleared) => {
    const snapshot = pushSnapshot(c);
    c.block((label) => {
      lowerStatements(scopeOfAttempt({ label, cleanups: s.cleanups.length }), body);
      dropSnapshot(c, snapshot);
      c.jump(cleared);
    });
    c.when(v.gt(v.get(attempt), retries), () => {
      dropSnapshot(c, snapshot);
      release();
      leave(s, failed);
    });
    dismissNewcomers(c, seats);
    const stayed = countSeated(c, seats);
    popSnapshot(c, snapshot);
    countRetry(c, c.read(attempt));
    c.set(attempt, v.add(v.get(attempt), 1));
    trace(c, 'retry', () => ({ attempt: asNumber(c.read(attempt)) }));
    c.when(v.lt(stayed, countSeated(c, seats)), () => recallSummons(c, seats));
  });
  release();
}

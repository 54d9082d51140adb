import { MAX_UNITS } from '@fray/abi';
import type { Class } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import type { Stream } from '../emit/lists/list.ts';
import { anyUnit } from '../emit/scope.ts';
import { isOfClass } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Member } from '../layout/cells.ts';

// Without seats, each team chains its units that are on the field, in roster order: all of them, and those of each class
// that the rules ask for. So a list passes over neither the fallen nor other classes.

/** Each costs every unit two words. */
const MOST_CLASSES = 6;

interface Chain {
  of: Class | undefined;
  first: Member;
  last: Member;
  next: Member;
  previous: Member;
}

/** Plain code walks the whole roster, so the tests that compare it with optimised code hold the two together. */
export function keepsFieldChains(c: Context): boolean {
  return c.plan.specialise && !c.seats;
}

function chainOf({ cells: { team, unit } }: Context, of: Class | undefined): Chain {
  const key = of ?? 0;
  return {
    of,
    first: team.record.cellFor('first on field', key, 'i32'),
    last: team.record.cellFor('last on field', key, 'i32'),
    next: unit.record.cellFor('next on field', key, 'i32'),
    previous: unit.record.cellFor('previous on field', key, 'i32'),
  };
}

function chainsOf(c: Context): Chain[] {
  return [undefined, ...c.facts.listedClasses.all().slice(0, MOST_CLASSES)].map((of) => chainOf(c, of));
}

function forEachChainOf(c: Context, unit: Value, write: (chain: Chain) => void): void {
  for (const chain of chainsOf(c)) c.when(isOfClass(c, anyUnit(unit), chain.of), () => write(chain));
}

/** Makes two units neighbours. Either may be 0, for that end of the chain. */
function join(c: Context, chain: Chain, team: Value, before: Value, after: Value): void {
  c.when(
    before,
    () => c.store(chain.next, after, before),
    () => c.store(chain.first, after, team),
  );
  c.when(
    after,
    () => c.store(chain.previous, before, after),
    () => c.store(chain.last, before, team),
  );
}

/** For a unit that comes after all its team's others. */
export function chainLast(c: Context, newcomer: Value): void {
  if (!keepsFieldChains(c)) return;
  c.invoke('chain', { outlined: true }, [newcomer], (unit) => {
    const team = c.load(c.cells.unit.team, unit);
    c.store(c.cells.unit.isChained, 1, unit);
    forEachChainOf(c, unit, (chain) => {
      // These would be found only once `last` was, at the cost of another lowering.
      for (const cell of [chain.next, chain.previous]) c.markWritten(cell);
      join(c, chain, team, c.load(chain.last, team), unit);
      join(c, chain, team, unit, v.ZERO);
    });
  });
}

export function unchain(c: Context, leaver: Value): void {
  if (!keepsFieldChains(c)) return;
  c.invoke('unchain', { outlined: true }, [leaver], (unit) =>
    c.when(c.load(c.cells.unit.isChained, unit), () => {
      const team = c.load(c.cells.unit.team, unit);
      c.store(c.cells.unit.isChained, 0, unit);
      forEachChainOf(c, unit, (chain) => {
        join(c, chain, team, c.load(chain.previous, unit), c.load(chain.next, unit));
        // So that like states have like bytes.
        for (const cell of [chain.previous, chain.next]) c.store(cell, 0, unit);
      });
    }),
  );
}

/** After the roster's order has changed, or a unit has come back into the middle of it. */
export function rechain(c: Context, side: Value): void {
  if (!keepsFieldChains(c)) return;
  const { alive, benched, next } = c.cells.unit;
  c.invoke('rechain', { outlined: true }, [side], (team) => {
    const at = c.variable(v.select(team, c.load(c.cells.team.first, team), 0));
    c.loop({}, (end) => {
      const unit = c.read(at);
      c.jumpIf(v.not(unit), end);
      c.set(at, c.load(next, unit));
      unchain(c, unit);
      c.when(v.and(c.load(alive, unit), v.not(c.load(benched, unit))), () => chainLast(c, unit));
    });
  });
}

/** The units on the field of one team, or of two in turn. */
export function unitsOnField(c: Context, teams: Value[], span: Span, of?: Class): Stream {
  const chain = chainOf(c, of);
  const most = c.load(c.cells.battle.unitCount);
  const each = (visit: (unit: Value) => void): void => {
    const [head = v.ZERO, rest] = teams.map((team) => c.load(chain.first, team));
    const next = c.variable(rest ? v.select(head, head, rest) : head);
    const waiting = rest && c.variable(v.select(head, rest, 0));
    c.loop({ ...c.counted(span, MAX_UNITS), most }, (end) => {
      const unit = c.read(next);
      c.jumpIf(v.not(unit), end);
      const after = c.load(chain.next, unit);
      c.set(next, waiting ? v.select(after, after, v.get(waiting)) : after);
      if (waiting) c.set(waiting, v.select(after, v.get(waiting), 0));
      visit(unit);
    });
  };
  const has = (unit: Value): Value => {
    const its = c.load(c.cells.unit.team, unit);
    const isInTeam = teams.reduce((any, team) => v.or(any, v.eq(its, team)), v.ZERO);
    return c.either(
      v.and(v.and(v.ne(unit, 0), isInTeam), c.load(c.cells.unit.isChained, unit)),
      'i32',
      () => isOfClass(c, anyUnit(unit), of),
      () => 0,
    );
  };
  const only = (wanted: Class): Stream | undefined =>
    !of && c.facts.listedClasses.add(wanted) <= MOST_CLASSES
      ? unitsOnField(c, teams, span, wanted)
      : undefined;
  return { form: 'stream', kind: 'i32', most, stable: false, each, has, only, isLineUp: true };
}

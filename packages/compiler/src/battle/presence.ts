import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import { asNumber, asTile, asUnit, trace } from '../emit/notes.ts';
import { anyUnit, type Scope, type Unit } from '../emit/scope.ts';
import { bitOf, isMortal, teamOf } from '../emit/seats.ts';
import { joinStage } from '../figures/attrition.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { fullLife } from './damage.ts';
import { rechain, unchain } from './field-chains.ts';
import { battleChanged } from './maximums.ts';
import { changeStanding } from './outcomes.ts';
import { setOccupant } from './open-tiles.ts';
import { fire } from './reactions.ts';
import { endStatuses, endStatusesOfRevived } from './statuses.ts';
import { firstTile } from './tiles.ts';

export function isOnField(c: Context, unit: Value): Value {
  return v.and(c.load(c.cells.unit.alive, unit), v.not(c.load(c.cells.unit.benched, unit)));
}

export function stand(c: Context, unit: Value, tile: Value): void {
  c.store(c.cells.unit.tile, tile, unit);
  setOccupant(c, tile, unit);
}

/** On a board, puts the unit on the free tile nearest to one, or to the level's first. */
export function standNear(c: Context, unit: Value, tile: Value, span: Span | undefined): void {
  c.when(c.load(c.cells.battle.level), () => {
    const free = c.host(
      'nearestFree',
      c.either(
        tile,
        'i32',
        () => tile,
        () => firstTile(c),
      ),
    );
    c.failIf(v.not(free), span, ['there is no free tile left to put this unit on']);
    stand(c, unit, free);
  });
}

/** The unit remembers its tile, so that a log can show where it fell. */
export function leaveField(c: Context, unit: Value): void {
  const { living } = c.cells.battle;
  if (c.seats) c.store(living, v.without(c.load(living), bitOf(c, unit)));
  unchain(c, unit);
  const tile = c.load(c.cells.unit.tile, unit);
  c.when(tile, () =>
    c.when(v.eq(c.load(c.cells.tile.occupant, tile), unit), () => setOccupant(c, tile, undefined)),
  );
}

function returnToField(c: Context, unit: Value, span: Span): void {
  const { living } = c.cells.battle;
  if (c.seats) c.store(living, v.or(c.load(living), bitOf(c, unit)));
  rechain(c, c.load(c.cells.unit.team, unit));
  standNear(c, unit, c.load(c.cells.unit.tile, unit), span);
}

export function setBenched(c: Context, unit: Value, benched: Value, span: Span): void {
  c.when(v.ne(c.load(c.cells.unit.benched, unit), benched), () => {
    c.store(c.cells.unit.benched, benched, unit);
    c.when(c.load(c.cells.unit.alive, unit), () =>
      c.when(
        benched,
        () => {
          leaveField(c, unit);
          trace(c, 'bench', () => ({ unit: asUnit(unit) }));
        },
        () => {
          returnToField(c, unit, span);
          trace(c, 'field', () => ({ unit: asUnit(unit) }));
        },
      ),
    );
  });
}

/** Takes a unit out of play without a death. */
export function remove(c: Context, removed: Value): void {
  c.invoke('remove', {}, [removed], (unit) => {
    const { alive, life } = c.cells.unit;
    c.unless(c.load(c.cells.unit.removed, unit), () => trace(c, 'remove', () => ({ unit: asUnit(unit) })));
    c.when(v.and(c.load(alive, unit), isMortal(c, anyUnit(unit))), () =>
      changeStanding(c, teamOf(c, anyUnit(unit)), -1),
    );
    c.store(c.cells.unit.removed, 1, unit);
    c.store(alive, 0, unit);
    c.store(life, 0, unit);
    leaveField(c, unit);
    endStatuses(c, unit);
  });
}

/** Does nothing to a unit that is alive or was removed, or with no life to give. */
export function revive({ c }: Scope, unit: Unit, amount: Value, span: Span): void {
  const { alive, removed, life, benched } = c.cells.unit;
  c.facts.features.add('revival');
  c.unless(v.or(v.or(c.load(alive, unit.at), c.load(removed, unit.at)), v.le(amount, 0)), () => {
    endStatusesOfRevived(c, unit.at);
    const given = c.keep(v.min(amount, fullLife(c, unit)));
    c.when(v.gt(given, 0), () => {
      c.store(alive, 1, unit.at);
      c.store(life, v.max(given, 0), unit.at);
      changeStanding(c, teamOf(c, unit), 1);
      c.unless(c.load(c.cells.unit.tookPart, unit.at), () => joinStage(c, unit.at));
      c.unless(c.load(benched, unit.at), () => returnToField(c, unit.at, span));
      trace(c, 'revive', () => ({ unit: asUnit(unit.at), life: asNumber(given) }));
    });
  });
}

export function move(c: Context, unit: Unit, to: Value): Value {
  const moves = c.keep(v.and(v.not(c.load(c.cells.tile.occupant, to)), isOnField(c, unit.at)));
  c.when(moves, () => {
    const from = c.load(c.cells.unit.tile, unit.at);
    setOccupant(c, from, undefined);
    stand(c, unit.at, to);
    trace(c, 'move', () => ({ unit: asUnit(unit.at), from: asTile(from), to: asTile(to) }));
    battleChanged(c);
    fire(c, 'moved', unit, [from]);
  });
  return moves;
}

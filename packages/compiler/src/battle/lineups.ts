import { MAX_BATCH } from '@fray/abi';
import type { Class, Fixed, Roster, RosterSet, Side, SweepOf, Template } from '@fray/checker';
import type { Span } from '@fray/parser';
import type { Context } from '../emit/context.ts';
import { pickBelow, requireWhole } from '../emit/dice.ts';
import { poolOf } from '../emit/field-cells.ts';
import { idList } from '../emit/grids.ts';
import { idInput, type InputSlot } from '../emit/inputs.ts';
import { elementAt, listAt } from '../emit/lists/list.ts';
import { asNumber } from '../emit/notes.ts';
import { templateId } from '../emit/representation.ts';
import { anyUnit, scopeOf } from '../emit/scope.ts';
import { byClass, teamAt } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { givenFor } from '../layout/settings.ts';
import { lower } from '../lower/expressions.ts';
import { initialise } from '../lower/starting-values.ts';
import { alternatives } from '../plan.ts';
import { enter, enterSeat, type Arrival } from './entering.ts';
import { equip } from './items.ts';
import { finishingClass, requireLife, startPools } from './shaping.ts';
import { tacticsId } from './tactics.ts';
import { forEachUnit } from './unit-lists.ts';

const DRAWN = looseCell('i32', 0, true);

/** The id of something fixed, or the input that holds the id of whichever a sweep has come to. */
export function chosen<T>(
  c: Context,
  choice: Fixed<T> | SweepOf<string, T>,
  idOf: (value: T) => number,
): Value {
  return 'values' in choice
    ? idInput(c, choice, () => choice.values.map(idOf)).read()
    : v.int(idOf(choice.value));
}

export function rosterId(c: Context, roster: Roster): number {
  return c.facts.rosters.add(roster);
}

export function leagueSeat(c: Context, entrants: Roster[], seat: number): InputSlot {
  return idInput(c, `league seat ${seat}`, () => entrants.map((roster) => rosterId(c, roster)));
}

/** Undefined if a count is swept. */
function membersOf(c: Context, { entries }: Roster): Template[] | undefined {
  const counts = entries.map(({ count }) => (count ? c.settings.numberOf(count) : 1));
  if (
    !counts.every(
      (count): count is number => Number.isInteger(count) && (count ?? -1) >= 0 && (count ?? 0) <= 2 ** 12,
    )
  )
    return undefined;
  return entries.flatMap(({ template }, at) => Array<Template>(counts[at] ?? 0).fill(template));
}

export function initialiseTeam(c: Context, team: Value, roster: Roster | undefined): void {
  if (c.program.team.fields.length === 0) return;
  c.invoke('team_start', { key: [roster] }, [team], (at) =>
    initialise(scopeOf(c, { team: at }), c.program.team, at, (field, key) =>
      roster ? (c.settings.changeTo(roster, field) ?? givenFor(roster.given.get(field), key)) : undefined,
    ),
  );
}

function enterCounted(c: Context, { entries }: Roster, team: Value, how: Arrival): void {
  for (const { template, count } of entries) {
    const span = count?.span ?? template.span;
    const copies = count ? requireWhole(c, lower(scopeOf(c), count), 'a number of units', span) : v.number(1);
    c.failIf(v.lt(copies, 0), span, ['a number of units must be 0 or more, but is ', asNumber(copies)]);
    c.count(v.ZERO, v.convert(copies, 'i32'), 1, {}, () =>
      enter(c, v.int(templateId(c, template)), team, how, span),
    );
  }
}

/** Enters whichever of these rosters has this id. Most are only data: a list of templates. */
export function enterRoster(
  c: Context,
  rosters: Roster[],
  id: Value,
  team: Value,
  how: Arrival,
  span: Span | undefined,
): void {
  const byId = (special: Roster[], write: (roster: Roster | undefined) => void): void =>
    c.switch(
      id,
      special.map((roster) => ({ values: [rosterId(c, roster)], body: () => write(roster) })),
      () => write(undefined),
    );
  for (const roster of rosters) {
    rosterId(c, roster);
    if (how !== 'lineup') for (const { template } of roster.entries) c.facts.shared.add(template);
  }
  const table = c.once(['rosters'], () => {
    const listOf = (roster: Roster): number =>
      idList(c, membersOf(c, roster)?.map((template) => templateId(c, template)) ?? []);
    return idList(c, c.facts.rosters.all().map(listOf));
  });
  const hasStats = (roster: Roster): boolean =>
    roster.given.size > 0 || c.program.team.fields.some((field) => c.settings.changeTo(roster, field));
  byId(rosters.filter(hasStats), (roster) => initialiseTeam(c, team, roster));
  byId(
    rosters.filter((roster) => !membersOf(c, roster)),
    (roster) => {
      if (roster) return enterCounted(c, roster, team, how);
      listAt(c, elementAt(c, v.int(table - 8), 'i32', id), 'i32', undefined).each((template) =>
        enter(c, template, team, how, span),
      );
    },
  );
}

type Varies = NonNullable<RosterSet['varies']>;

/** Says which of a set's lists of teams the variant draws from. */
export function drawInput(c: Context, varies: Varies): InputSlot {
  return idInput(c, varies, () => varies.drawOf);
}

/** Rolls as a set with only this variant's teams would, and gives the team's position among those of all variants. */
function drawAllowed(c: Context, varies: Varies): Value {
  const lists = c.once(['draws', varies], () =>
    idList(
      c,
      varies.draws.map((draw) => idList(c, draw)),
    ),
  );
  const list = c.keep(elementAt(c, v.int(lists), 'i32', drawInput(c, varies).read()));
  return c.keep(elementAt(c, list, 'i32', pickBelow(c, c.load(c.cells.list.length, list))));
}

function drawRoster(c: Context, { rosters, varies }: RosterSet, position: number): Value {
  const drawn = varies ? drawAllowed(c, varies) : pickBelow(c, v.int(rosters.length));
  const column = c.map.drawn.start + 4 * MAX_BATCH * position;
  c.store(DRAWN, drawn, v.add(v.mul(c.load(c.cells.control.battleIndex), 4), column));
  return elementAt(
    c,
    v.int(
      idList(
        c,
        rosters.map((roster) => rosterId(c, roster)),
      ),
    ),
    'i32',
    drawn,
  );
}

function dress(c: Context, { wearing }: Side, team: Value): void {
  if (wearing.length === 0) return;
  forEachUnit(c, 'living', team, (unit) => {
    for (const expression of wearing) {
      const item = c.keep(lower(scopeOf(c), expression));
      c.when(item, () => equip(c, unit, item));
    }
    const widensAPool = c.facts.items
      .all()
      .some(({ modifiers }) => modifiers.some(({ writes }) => writes.some((field) => poolOf(c, field))));
    if (!widensAPool) return;
    const refill = (of: Class): void => {
      const self = { at: unit, of, exact: c.copies };
      startPools(c, self);
      requireLife(c, self);
    };
    byClass(
      c,
      anyUnit(unit),
      (each): [Class] => [finishingClass(c, each)],
      ([of]) => refill(of),
    );
  });
}

export function enterSides(c: Context, sides: Side[]): void {
  let seat = c.seats ? 0 : undefined;
  for (const [position, side] of sides.entries()) {
    const { roster, tactics, span } = side;
    const team = teamAt(c, position);
    c.store(
      c.cells.team.tactics,
      chosen(c, tactics, (each) => tacticsId(c, each)),
      team,
    );
    const members = roster.kind === 'fixed' && seat !== undefined ? membersOf(c, roster.value) : undefined;
    if (roster.kind === 'fixed' && members && seat !== undefined) {
      initialiseTeam(c, team, roster.value);
      for (const template of members) enterSeat(c, template, seat++, team);
    } else if (roster.kind === 'random') {
      enterRoster(c, roster.set.rosters, drawRoster(c, roster.set, position), team, 'met', span);
    } else
      enterRoster(
        c,
        alternatives(roster),
        chosen(c, roster, (each) => rosterId(c, each)),
        team,
        'lineup',
        span,
      );
    if (!members) seat = undefined;
    dress(c, side, team);
  }
}

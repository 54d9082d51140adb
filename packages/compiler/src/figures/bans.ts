import { BAN_KNOBS } from '@fray/abi';
import type { Type } from '@fray/checker';
import type { Span } from '@fray/parser';
import { remove } from '../battle/presence.ts';
import { forEachUnit } from '../battle/unit-lists.ts';
import { Context } from '../emit/context.ts';
import { idInput, type InputSlot } from '../emit/inputs.ts';
import type { List } from '../emit/lists/list.ts';
import { where } from '../emit/lists/transforms.ts';
import type { Scope, Unit } from '../emit/scope.ts';
import { positionOfTeam, teamOf } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { NamedDecision } from '../layout/facts.ts';
import { keyValueOf } from './samples.ts';

// One build serves every ban: its knobs say what one team may not use.

type BanKnob = (typeof BAN_KNOBS)[number] | NamedDecision;

function knob(c: Context, which: BanKnob): InputSlot {
  return idInput(c, which, () => []);
}

export function banKnobs(c: Context): number[] {
  return c.plan.bans ? [...BAN_KNOBS, ...c.facts.decisions.all()].map((each) => knob(c, each).id) : [];
}

function isBanned(c: Context, which: BanKnob, team: Value, value: Value): Value {
  const banned = knob(c, which).read();
  return v.and(
    v.and(v.ne(banned, 0), v.eq(value, banned)),
    v.eq(positionOfTeam(c, team), knob(c, 'team').read()),
  );
}

/** Of an action or an item. */
export function isCauseBanned(c: Context, cause: Value, unit: Unit): Value {
  return c.plan.bans ? isBanned(c, 'cause', teamOf(c, unit), cause) : v.ZERO;
}

export function withoutBanned(
  s: Scope,
  decision: NamedDecision | undefined,
  team: () => Value,
  options: List,
  of: { type: Type; span: Span },
): List {
  const { c } = s;
  if (!c.plan.bans || !decision) return options;
  const side = team();
  return where(s, options, {
    span: of.span,
    inert: true,
    apply: (option) => v.not(isBanned(c, decision, side, keyValueOf(c, option, of.type))),
  });
}

/** Once the line-ups have entered. */
export function removeBannedUnits(c: Context): void {
  if (!c.plan.bans) return;
  const { team, template } = c.cells.unit;
  forEachUnit(c, 'any', undefined, (unit) =>
    c.when(isBanned(c, 'template', c.load(team, unit), c.load(template, unit)), () => remove(c, unit)),
  );
}

import { DRAW, MAX_ROLL, MAX_STEPS } from '@fray/abi';
import type { Expression } from '@fray/checker';
import { findAttached } from '../../battle/attachments.ts';
import { performChoice } from '../../battle/choices.ts';
import { recruit, replace, spawn, welcome } from '../../battle/entering.ts';
import { guess } from '../../battle/guessing.ts';
import { equip, itemsOf, itemValue, primaryOf, setJob, unequip } from '../../battle/items.ts';
import { battleChanged, unitChanged } from '../../battle/maximums.ts';
import { readRunning } from '../../battle/modifiers.ts';
import { declareLoss, declareOutcome, winFor, winner } from '../../battle/outcomes.ts';
import { remove, revive, setBenched } from '../../battle/presence.ts';
import { clearStacks, setOwnStacks, stackCount } from '../../battle/stacks.ts';
import { applyAny, clearStatus, stacksOf } from '../../battle/statuses.ts';
import { decide, isReady } from '../../battle/turns.ts';
import { allies, enemies, teamList, unitList } from '../../battle/unit-lists.ts';
import type { Context } from '../../emit/context.ts';
import type { List } from '../../emit/lists/list.ts';
import { isPresent, unwrap, wrap } from '../../emit/representation.ts';
import { forSharing, teamOf } from '../../emit/seats.ts';
import type { Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { readBase, readFinal } from '../fields.ts';
import type { Lowering } from './dispatch.ts';

function roundsSince(c: Context, earlier: Value): Value {
  c.facts.features.add('rounds');
  return v.bounded(v.sub(c.load(c.cells.control.rounds), earlier), 0, 2 ** 31 - 1);
}

/** For a built-in that changes what its first argument bears. */
function changingUnit(lowering: Lowering<Value | void>): Lowering<Value | void> {
  return (call, unit, ...others) => {
    const result = lowering(call, unit, ...others);
    unitChanged(call.c, unit, call.s.credit.source);
    return result;
  };
}

function changingBattle(lowering: Lowering<void>): Lowering<void> {
  return (call, ...args) => {
    lowering(call, ...args);
    battleChanged(call.c, call.s.credit.source);
  };
}

/** An argument `stacks:`, which may be left out or turn out to be `none`. */
function stacksGiven(
  c: Context,
  argument: Expression | undefined,
  value: Value,
  otherwise: number,
): Value | undefined {
  if (!argument || c.settings.constantOf(argument)?.kind === 'none') return undefined;
  const number = unwrap(value, argument.type);
  return stackCount(
    c,
    argument.type.kind === 'optional' ? v.select(isPresent(value), number, otherwise) : number,
    argument.span,
  );
}

export const UNITS = {
  rounds: ({ c }) => roundsSince(c, v.ZERO),
  total_rounds: ({ c }) => roundsSince(c, v.ZERO),
  battle_rounds: ({ c }) => roundsSince(c, c.load(c.cells.battle.roundsBefore)),
  winner: ({ c }) => winner(c),
  win: ({ c }, team) => declareOutcome(c, winFor(c, team)),
  lose: ({ s }, team) => declareLoss(s, team),
  guess: ({ c }, viewer) => guess(c, viewer),
  draw: ({ c }) => declareOutcome(c, v.int(DRAW)),

  team_of: ({ c, unit }) => teamOf(c, unit),
  alive: ({ c }, unit) => c.load(c.cells.unit.alive, unit),
  ready: ({ c }, unit) => isReady(c, unit),
  benched: ({ c }, unit) => c.load(c.cells.unit.benched, unit),
  hidden: ({ c }, unit) => c.load(c.cells.unit.hidden, unit),
  set_benched: changingBattle(({ c, span }, unit, benched) => setBenched(c, unit, benched, span)),
  set_hidden: changingBattle(({ c }, unit, hidden) => c.store(c.cells.unit.hidden, hidden, unit)),
  spawn: ({ s, span }, template, team, tile) => spawn(s, template, team, tile, span),
  recruit: ({ s, c, span }, team, template) => welcome(s, recruit(c, team, template, span)),
  replace: ({ s, span }, unit, template) => replace(s, unit, template, span),
  remove: changingUnit(({ c }, unit) => remove(c, unit)),
  revive: changingUnit(({ s, unit, span }, _, life) => revive(s, unit, life, span)),

  has: ({ c }, unit, status) => v.ne(stacksOf(c, unit, status), 0),
  stacks: ({ c }, unit, status) => v.bounded(stacksOf(c, unit, status), 0, MAX_STEPS),
  apply: ({ s, c, unit, args, span }, _, status, stacks) =>
    applyAny(s, unit, status, stacksGiven(c, args[2], stacks, 1), span),
  clear: changingUnit(({ c, args }, unit, status, stacks) => {
    const count = stacksGiven(c, args[2], stacks, MAX_ROLL);
    if (count) clearStacks(c, unit, status, count);
    else clearStatus(c, unit, status);
  }),
  attachment_of: ({ c, args }, unit, cause) =>
    findAttached(c, args[1]?.type.kind === 'item' ? 'item' : 'status', cause, unit),
  set_own_stacks: ({ s, c, span }, stacks) => setOwnStacks(c, s.attachment, stackCount(c, stacks, span)),
  own_source: ({ s, c }) => c.load(c.cells.attachment.source, s.attachment),
  own_stacks: ({ s, c }) => v.bounded(c.load(c.cells.attachment.stacks, s.attachment), 0, MAX_STEPS),

  hit_source: ({ c }, hit) => c.load(c.cells.hit.source, hit),
  hit_target: ({ c }, hit) => c.load(c.cells.hit.target, hit),
  hit_amount: ({ c }, hit) => c.load(c.cells.hit.amount, hit),
  set_hit_amount: ({ c }, hit, amount) => c.store(c.cells.hit.amount, amount, hit),
  hit_action: ({ c }, hit) => {
    const cause = c.load(c.cells.hit.cause, hit);
    return v.select(v.le(cause, c.causes.actionCount), cause, 0);
  },

  job_of: ({ c }, unit) => c.load(c.cells.unit.job, unit),
  set_job: changingUnit(({ c }, unit, job) => setJob(c, unit, job)),
  equip: changingUnit(({ c }, unit, item) => equip(c, unit, item)),
  unequip: changingUnit(({ c }, unit, item) => unequip(c, unit, item)),
  item_value: ({ c }, item) => itemValue(c, item),
  primary: ({ c, unit }) =>
    c.share('primary', { result: 'number' }, [unit.at], (at) =>
      primaryOf(c, forSharing(c, { ...unit, at }), (place) => readFinal(c, place)),
    ),
  running_primary: ({ s, c }) => primaryOf(c, s.self, (place) => readRunning(s, place) ?? readBase(c, place)),

  decide: ({ c, unit }, _, mayPass) =>
    decide(c, unit, v.eq(mayPass, wrap(v.TRUE, { kind: 'optional', of: { kind: 'bool' } }))),
  perform: ({ c }, choice) => performChoice(c, choice),
  choice_unit: ({ c }, choice) => c.load(c.cells.choice.unit, choice),
  choice_action: ({ c }, choice) => c.load(c.cells.choice.cause, choice),
  choice_priority: ({ c }, choice) => c.load(c.cells.choice.priority, choice),
} satisfies Record<string, Lowering<Value | void>>;

export const UNIT_LISTS = {
  units: ({ c, span }) => unitList(c, 'living', undefined, span),
  fallen: ({ c, span }) => unitList(c, 'fallen', undefined, span),
  teams: ({ c, span }) => teamList(c, span),
  allies: ({ c, unit, span }) => allies(c, unit, span),
  enemies: ({ c, unit, span }) => enemies(c, unit, span),
  team_units: ({ c, span }, team) => unitList(c, 'living', team, span),
  team_fallen: ({ c, span }, team) => unitList(c, 'fallen', team, span),
  team_bench: ({ c, span }, team) => unitList(c, 'benched', team, span),
  items_of: ({ c, span }, unit) => itemsOf(c, unit, span),
} satisfies Record<string, Lowering<List>>;

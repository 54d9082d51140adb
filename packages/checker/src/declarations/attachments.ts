import { MAX_ROLL } from '@fray/abi';
import type * as S from '@fray/parser';
import { requirePure, requireReadOnly } from '../analysis/purity.ts';
import { checkAs } from '../code/expressions.ts';
import { numberAt } from '../code/nodes.ts';
import { type Scope, topScope, unitScope } from '../code/scope.ts';
import { checkCount, checkFixed } from '../constants/check.ts';
import { schedule } from '../context/agenda.ts';
import { type Context, didYouMean, listed, quote, report } from '../context/context.ts';
import { declare, isExcused } from '../context/globals.ts';
import { noteDeclaration, noteReference, offer } from '../context/symbols.ts';
import {
  type Behaviour,
  type Class,
  type Field,
  fieldsOf,
  type Item,
  type Job,
  type Slot,
  type Status,
} from '../program/index.ts';
import { NUMBER } from '../types/types.ts';
import { declareBehaviour } from './behaviour.ts';
import { slotsOf } from './classes.ts';
import { checkRequirements, findBearer, named, ofKind, single } from './clauses.ts';
import { declareField, findField, isOrphan, requireStart, typeOfField } from './fields.ts';
import { describeParameters, reportUntyped } from './parameters.ts';

function newBehaviour(name: S.Name): Behaviour & { bearer: undefined } {
  return { ...named(name), bearer: undefined, actions: [], reactions: [], modifiers: [] };
}

function declareVars(
  scope: Scope,
  owner: Status | Item,
  members: readonly (S.StatusMember | S.ItemMember)[],
): void {
  for (const member of ofKind(members, 'var')) {
    requireStart(
      scope.context,
      declareField(scope, owner, { owner: 'attachment', role: 'var' }, member),
      member,
    );
  }
}

export function declareStatus(
  context: Context,
  { name, parameters, forClass, members }: S.StatusDeclaration,
): void {
  const status: Status = {
    kind: 'status',
    ...newBehaviour(name),
    fields: [],
    parameterCount: 0,
    given: new Map(),
    lasts: undefined,
    stacking: { kind: 'renews' },
    skipsTurn: single(context, members, 'skips') !== undefined,
  };
  if (declare(context, { kind: 'status', value: status })) context.program.statuses.push(status);
  noteDeclaration(context, status, 'status', () => {
    const list = describeParameters(status.fields.slice(0, status.parameterCount));
    return `status ${status.name}${list && `(${list})`}`;
  });

  schedule(context, 'members', () => {
    status.bearer = findBearer(context, forClass);
    const scope = { ...unitScope(context, status.bearer), attachment: status };
    for (const parameter of parameters) {
      if (!parameter.type && !parameter.value) reportUntyped(context, parameter.name);
      declareField(scope, status, { owner: 'attachment', role: 'var' }, parameter);
    }
    status.parameterCount = status.fields.length;
    declareVars(scope, status, members);
    declareBehaviour(scope, status, members);
    schedule(context, 'bodies', () => checkDuration(scope, status, members));
  });
}

function checkDuration(scope: Scope, status: Status, members: S.StatusMember[]): void {
  const { context } = scope;
  const lasts = single(context, members, 'lasts');
  if (lasts) {
    status.lasts = { length: checkAs(scope, lasts.length, NUMBER), unit: lasts.unit };
    requireReadOnly(context, [status.lasts.length], '`lasts`');
  }
  const limit = single(context, members, 'stacks')?.limit;
  if (limit === 'separately') status.stacking = { kind: 'separately' };
  else if (limit === 'freely') status.stacking = { kind: 'up-to', limit: numberAt(MAX_ROLL, status.span) };
  else if (limit) {
    status.stacking = { kind: 'up-to', limit: checkAs(scope, limit, NUMBER) };
    requirePure(context, status.stacking.limit, '`stacks up to`');
  }
}

export function declareItem(context: Context, { name, forClass, members }: S.ItemDeclaration): void {
  const item: Item = {
    kind: 'item',
    ...newBehaviour(name),
    fields: [],
    given: new Map(),
    takes: undefined,
    value: undefined,
    requirements: [],
  };
  if (declare(context, { kind: 'item', value: item })) context.program.items.push(item);

  schedule(context, 'members', () => {
    item.bearer = findBearer(context, forClass);
    const scope = unitScope(context, item.bearer);
    const worn = { ...scope, attachment: item };
    declareVars(worn, item, members);
    declareBehaviour(worn, item, members);
    schedule(context, 'bodies', () => {
      const takes = single(context, members, 'takes');
      const worth = single(context, members, 'worth', 'value');
      item.takes = takes && checkTakes(context, item, takes);
      item.value = worth && checkFixed(topScope(context), worth.value, NUMBER, "an item's value");
      // A `require` is asked before the item is on, when it has no vars yet.
      item.requirements = checkRequirements(scope, members);
    });
  });
}

function checkTakes(context: Context, item: Item, syntax: S.TakesMember): Item['takes'] {
  const count = syntax.count ? checkCount(topScope(context), syntax.count, 1, 'what an item takes') : 1;
  const slots = item.bearer ? slotsOf(item.bearer) : context.ledger.slots;
  const slot = findOwn(context, item.bearer, syntax.slot, 'slot', slots);
  if (!slot || !count) return undefined;
  if (count > slot.holds) {
    report(
      context,
      syntax.span,
      `${quote(item.name)} takes ${count} of ${quote(slot.name)}, which holds only ${slot.holds}`,
      {
        related: [{ span: slot.span, label: 'declared here' }],
      },
    );
  }
  return { slot, count };
}

export function declareJob(context: Context, { name, forClass, members }: S.JobDeclaration): void {
  const job: Job = { kind: 'job', ...newBehaviour(name), primary: undefined };
  if (declare(context, { kind: 'job', value: job })) context.program.jobs.push(job);

  schedule(context, 'members', () => {
    job.bearer = findBearer(context, forClass);
    const primary = single(context, members, 'primary')?.stat;
    job.primary = primary && findPrimary(context, job.bearer ?? context.ledger.rootClass, primary);
    declareBehaviour(unitScope(context, job.bearer), job, members);
  });
}

function findPrimary(context: Context, bearer: Class | undefined, name: S.Name): Field | undefined {
  const field =
    (bearer && findField(context, bearer, name.text)) ??
    findOwn(context, bearer, name, 'stat', bearer ? fieldsOf(bearer) : []);
  if (!field) return undefined;
  noteReference(context, name.span, field);
  const stat = field.pool?.max ?? field;
  context.ledger.primaries.add(stat);
  schedule(context, 'bodies', () => {
    if (stat.role === 'stat' && !stat.index && ['number', 'error'].includes(typeOfField(context, stat).kind))
      return;
    report(
      context,
      name.span,
      `a primary stat is a \`stat\` that holds one number, and ${quote(name.text)} is not`,
    );
  });
  return stat;
}

/** The one slot or stat of a name among those that a bearer has. */
function findOwn<Own extends Slot | Field>(
  context: Context,
  bearer: Class | undefined,
  name: S.Name,
  noun: 'slot' | 'stat',
  candidates: Own[],
): Own | undefined {
  offer(context, name.span, () => candidates);
  const [found, other] = candidates.filter((each) => each.name === name.text);
  if (found) noteReference(context, name.span, found);
  if (other) {
    report(context, name.span, `several classes have a ${noun} ${quote(name.text)}`, {
      hint: 'Say which, with `for Class` after the name.',
    });
  } else if (!found && !isExcused(context, name) && !isOrphan(context, bearer)) {
    const label = didYouMean(context, name.text, () => candidates.map((each) => each.name));
    const choices =
      candidates.length > 0
        ? `Choose from ${listed(candidates.map((each) => quote(each.name)))}.`
        : undefined;
    report(
      context,
      name.span,
      `${bearer ? `${bearer.name} has` : 'there is'} no ${noun} ${quote(name.text)}`,
      {
        label,
        hint: label
          ? undefined
          : (choices ?? `Declare \`${noun} ${name.text}\` in a class, and name that class with \`for\`.`),
      },
    );
  }
  return found;
}

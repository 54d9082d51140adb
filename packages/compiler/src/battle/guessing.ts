import { entryOf, required } from '@fray/abi';
import {
  describeType,
  isKindOf,
  lineage,
  type Class,
  type Field,
  type Item,
  type Piece,
  type Reaction,
  type SharedFields,
  type Status,
  type Type,
} from '@fray/checker';
import type { Span } from '@fray/parser';
import { Context } from '../emit/context.ts';
import { cellOf, isListVar } from '../emit/field-cells.ts';
import { listAt, settle, type List, type Stream } from '../emit/lists/list.ts';
import { sortBy } from '../emit/lists/sorting.ts';
import { shuffled } from '../emit/lists/transforms.ts';
import { elementOf, inner, isPresent, kindOf, templateId } from '../emit/representation.ts';
import { anyUnit, memberScope, scopeOf, type Scope } from '../emit/scope.ts';
import { hasClassThat, templatesOf } from '../emit/seats.ts';
import type { Case } from '../ir/builder.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { givenFor } from '../layout/settings.ts';
import { keysOf, keyValue } from '../lower/fields.ts';
import { startField } from '../lower/starting-values.ts';
import { fieldsOwnedBy, forEachRecord, forEachSlot, OWNERS, type Owner } from '../vars/owners.ts';
import { withHeldPiecesMarked } from '../vars/piece-collector.ts';
import { fitAllPools } from './maximums.ts';
import { fire, fireRules, forEachHearer } from './reactions.ts';

// What a team cannot see is replaced by something that it could as well be.

const hearsGuess = ({ reactions }: { reactions: Reaction[] }): boolean =>
  reactions.some(({ event }) => event === 'guess');

function hiddenFields(c: Context, owner: Owner): Field[] {
  return fieldsOwnedBy(c, owner).filter(({ hidden }) => hidden);
}

function declarerOf<T extends { fields: Field[] }>(declarers: T[], field: Field): T {
  return required(declarers.find(({ fields }) => fields.includes(field)));
}

/** Whether the record has the field, the viewer cannot see it, and no `on guess` of its owner's sees to it. */
function isToBeGuessed(c: Context, field: Field, at: Value, viewer: Value): Value {
  const { classes, statuses, items, pieces } = c.program;
  const isUnseen = (team: Value): Value => (field.hidden === 'private' ? v.ne(team, viewer) : v.TRUE);
  switch (field.owner) {
    case 'team':
      return isUnseen(at);
    case 'unit': {
      const declarer = declarerOf(classes, field);
      const hasIt = (of: Class): boolean => isKindOf(of, declarer) && !lineage(of).some(hearsGuess);
      const team = c.load(c.cells.unit.team, at);
      return v.and(v.and(v.ne(team, 0), isUnseen(team)), hasClassThat(c, anyUnit(at), field, hasIt));
    }
    case 'attachment': {
      const holder = declarerOf([...statuses, ...items], field);
      const { cause, bearer } = c.cells.attachment;
      if (hearsGuess(holder)) return v.ZERO;
      return v.and(
        v.eq(c.load(cause, at), c.causes.idOf(holder)),
        isUnseen(c.load(c.cells.unit.team, c.load(bearer, at))),
      );
    }
    case 'piece': {
      const piece = declarerOf(pieces, field);
      return hearsGuess(piece.conduct)
        ? v.ZERO
        : v.eq(c.load(c.cells.piece.kind, at), pieces.indexOf(piece) + 1);
    }
    default:
      return v.TRUE;
  }
}

function startAgain(c: Context, field: Field, at: Value): void {
  const { rules, team, statuses, items, pieces } = c.program;
  for (const key of keysOf(field)) {
    const place = { field, owner: anyUnit(at), key: keyValue(key) };
    if (field.owner === 'unit') {
      const self = { at, of: declarerOf(c.program.classes, field) };
      const cases = new Map<unknown, Case>();
      for (const template of templatesOf(c, self)) {
        const source = c.settings.ofUnit(template, field, key);
        const body = (): void => startField(scopeOf(c, { self }), place, source);
        entryOf(cases, source, () => ({ values: [], body })).values.push(templateId(c, template));
      }
      c.switch(c.load(c.cells.unit.template, at), [...cases.values()]);
      continue;
    }
    const declarer: SharedFields | Status | Item | Piece = declarerOf(
      [rules, team, ...statuses, ...items, ...pieces],
      field,
    );
    startField(scopeIn(c, declarer, at), place, givenFor(declarer.given.get(field), key));
  }
}

function scopeIn(c: Context, declarer: SharedFields | Status | Item | Piece, at: Value): Scope {
  if (!('kind' in declarer)) return scopeOf(c, { team: at });
  if (declarer.kind === 'piece')
    return scopeOf(c, { locals: new Map([[declarer.conduct.subject, { value: at }]]) });
  return memberScope(c, declarer, { at: c.load(c.cells.attachment.bearer, at), of: declarer.bearer }, at);
}

/** Any order that does not depend on the true one. Templates and the like have no such, as builds number them differently. */
function inFixedOrder(s: Scope, list: List, type: Type, span: Span): List {
  const { c } = s;
  if (['template', 'roster', 'level', 'mission'].includes(inner(type).kind)) return list;
  const keyOf = (element: Value): Value => {
    if (element.kind !== 'i32')
      return v.convert(v.select(isPresent(v.convert(element, 'f64')), element, -1e300), 'number');
    const id =
      inner(type).kind === 'piece' ? v.select(element, c.load(c.cells.piece.serial, element), 0) : element;
    return v.bounded(id, 0, 2 ** 31 - 1);
  };
  return sortBy(s, list, 1, { span, inert: true, apply: (element) => [keyOf(element)] });
}

/** Pools some lists of one type, and deals them back at their lengths. */
function deal(c: Context, like: Field, forEachList: (visit: (address: Value) => void) => void): void {
  const { span } = like;
  const [s, type] = [scopeOf(c), elementOf(like.type)];
  const kind = kindOf(type);
  const release = c.remember(c.cells.control.scratch);
  const total = c.variable(v.ZERO);
  forEachList((address) => c.set(total, v.add(v.get(total), c.load(c.cells.list.length, address))));
  const each: Stream['each'] = (visit) =>
    forEachList((address) => listAt(c, address, kind, span).each(visit));
  const all = settle(c, { form: 'stream', kind, most: c.read(total), stable: false, each }, span);
  const next = c.variable(required(shuffled(s, inFixedOrder(s, all, type, span), span).address));
  forEachList((address) =>
    c.count(address, v.add(address, v.mul(c.load(c.cells.list.length, address), 8)), 8, {}, (to) => {
      c.store(c.cells.list[kind], c.load(c.cells.list[kind], v.get(next)), to);
      c.set(next, v.add(v.get(next), 8));
    }),
  );
  release();
}

/** Lists of one type. If the rules have one, what any owner hides may be in it, so all are one pool. */
function dealLists(c: Context, fields: Field[], viewer: Value): void {
  const owners = OWNERS.filter((owner) => fields.some((field) => field.owner === owner));
  const listsOf = (owner: Owner, at: Value, visit: (address: Value) => void): void => {
    for (const field of fields.filter((each) => each.owner === owner))
      c.when(isToBeGuessed(c, field, at, viewer), () =>
        forEachSlot(c, field, at, (base) => visit(c.load(cellOf(c, field), base))),
      );
  };
  const like = required(fields[0]);
  if (!owners.includes('rules')) {
    for (const owner of owners)
      forEachRecord(c, owner, (at) => deal(c, like, (visit) => listsOf(owner, at, visit)));
    return;
  }
  // A piece that has been let go lies about until the next collection, and what it hid is out of the game.
  const isInPlay = (owner: Owner, at: Value): Value =>
    owner === 'piece' ? c.load(c.cells.piece.isHeld, at) : v.TRUE;
  const dealAll = (): void =>
    deal(c, like, (visit) =>
      owners.forEach((owner) =>
        forEachRecord(c, owner, (at) => c.when(isInPlay(owner, at), () => listsOf(owner, at, visit))),
      ),
    );
  if (owners.includes('piece')) withHeldPiecesMarked(c, dealAll);
  else dealAll();
}

export function guess(c: Context, team: Value): void {
  c.facts.features.add('guessing');
  c.invoke('guess', { outlined: true }, [team], (viewer) => {
    if (hearsGuess(c.program.rules)) return fireRules(c, 'guess', [viewer]);
    const hidden = OWNERS.flatMap((owner) => hiddenFields(c, owner));
    const byType = new Map<string, Field[]>();
    for (const field of hidden.filter(isListVar))
      entryOf(byType, describeType(field.type), () => []).push(field);
    for (const fields of byType.values()) dealLists(c, fields, viewer);
    for (const owner of OWNERS) {
      const values = hiddenFields(c, owner).filter((field) => !isListVar(field));
      if (values.length === 0) continue;
      forEachRecord(c, owner, (at) =>
        values.forEach((field) =>
          c.when(isToBeGuessed(c, field, at, viewer), () => startAgain(c, field, at)),
        ),
      );
    }
    forEachHearer(c, 'guess', 'alive', (unit) => fire(c, 'guess', anyUnit(unit), [viewer]));
    fitAllPools(c);
  });
}

export function hidesAnything(c: Context): boolean {
  const { rules, classes, jobs, statuses, items } = c.program;
  const hasSecrets = OWNERS.some((owner) => hiddenFields(c, owner).length > 0);
  return hasSecrets || [rules, ...classes, ...jobs, ...statuses, ...items].some(hearsGuess);
}

/** As a playout forks. No decision that the guess leads to is a deliberate one. */
export function guessForPlayout(c: Context, viewer: Value): void {
  if (!hidesAnything(c)) return;
  c.increase(c.cells.control.imagining, 1);
  c.catchHalt(() => guess(c, viewer));
  c.increase(c.cells.control.imagining, -1);
}

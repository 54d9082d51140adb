import { entryOf } from '@fray/abi';
import type * as S from '@fray/parser';
import { requirePure, requireReadOnly } from '../analysis/purity.ts';
import { warnOfStrayDraw } from '../analysis/stray-draw.ts';
import { walk } from '../analysis/walk.ts';
import { checkAs, checkExpression } from '../code/expressions.ts';
import { requireList } from '../code/mismatch.ts';
import { constant, convert, listOperation, read, unnamedLocal } from '../code/nodes.ts';
import { declareLocal, innerScope, type Scope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { defer, schedule, settle } from '../context/agenda.ts';
import { quote, report, reportDuplicate, type Context } from '../context/context.ts';
import { type ActionsOfName } from '../context/ledger.ts';
import { noteDeclaration, noteReference } from '../context/symbols.ts';
import {
  isKindOf,
  lineage,
  type Action,
  type ActionName,
  type Class,
  type Conduct,
  type Expression,
  type Item,
  type Job,
  type Status,
} from '../program/index.ts';
import { describeType, phraseType } from '../types/describe.ts';
import { BOOL, listOf, NUMBER, optional, required } from '../types/types.ts';
import { checkRequirement } from './clauses.ts';
import { subjectScope } from './conduct.ts';

/** One that a piece lends has that piece as its first target. */
export type WrittenAction = S.ActionMember & { lender?: { conduct: Conduct; among: Expression } };

export function declareActions(
  scope: Scope,
  owner: Class | Job | Item | Status,
  members: WrittenAction[],
): void {
  const { context } = scope;
  const own = new Map<string, Action>();
  for (const syntax of members) {
    const action = declareAction(scope, syntax);
    const earlier = own.get(action.name.name);
    if (syntax.name.text === '') continue;
    if (earlier)
      reportDuplicate(
        context,
        `the action ${quote(action.name.name)} is declared twice`,
        action.span,
        earlier.span,
      );
    else {
      own.set(action.name.name, action);
      owner.actions.push(action);
      register(context, owner, action);
    }
  }
}

function register(context: Context, owner: Class | Job | Item | Status, action: Action): void {
  const create = (): ActionsOfName => ({ own: new Map(), below: new Map(), granted: [], forms: new Map() });
  const { own, below, granted } = entryOf(context.ledger.actions, action.name, create);
  if (owner.kind !== 'class') granted.push({ bearer: owner.bearer, action });
  else {
    own.set(owner, action);
    for (const above of [undefined, ...lineage(owner).slice(0, -1)])
      entryOf(below, above, () => []).push(action);
  }
}

/** Every action of a name that a unit of some class might have, counting subclasses and what it may bear. */
export function possibleActions(context: Context, actor: Class | undefined, name: ActionName): Action[] {
  const known = context.ledger.actions.get(name);
  if (!known) return [];
  const inherited = (actor ? lineage(actor) : []).flatMap((each) => known.own.get(each) ?? []).slice(-1);
  const granted = known.granted.filter(
    ({ bearer }) => !actor || !bearer || isKindOf(actor, bearer) || isKindOf(bearer, actor),
  );
  return [...inherited, ...(known.below.get(actor) ?? []), ...granted.map((each) => each.action)];
}

/** The possible actions, less those whose targets are like another's. Undefined if the targets need themselves. */
export function actionForms(
  context: Context,
  actor: Class | undefined,
  name: ActionName,
  usedAt: S.Span,
): Action[] | undefined {
  const forms = context.ledger.actions.get(name)?.forms;
  const known = forms?.get(actor);
  if (known) return known;
  const actions = possibleActions(context, actor, name);
  if (!actions.every((each) => settle(context, each, usedAt))) return undefined;
  const formOf = ({ targets }: Action): string =>
    JSON.stringify(
      targets.map(({ local: { type } }) =>
        required(type).kind === 'unit' ? type.kind : [describeType(type)],
      ),
    );
  const distinct = [...new Map(actions.toReversed().map((each) => [formOf(each), each])).values()].reverse();
  forms?.set(actor, distinct);
  return distinct;
}

function nameOf(context: Context, { text, span }: S.Name): ActionName {
  const known = context.actionNames.get(text);
  if (known) noteReference(context, span, known);
  if (known) return known;
  const name = { name: text, span };
  noteDeclaration(context, name, 'action');
  context.actionNames.set(text, name);
  return name;
}

function declareAction(scope: Scope, syntax: WrittenAction): Action {
  const { context } = scope;
  const action: Action = {
    name: nameOf(context, syntax.name),
    span: syntax.name.span,
    shown: syntax.shownName?.text,
    targets: [],
    keys: syntax.keys.map((key) => key.text),
    when: undefined,
    weight: undefined,
    cooldown: undefined,
    priority: undefined,
    body: [],
  };
  for (const key of syntax.keys)
    if ([...key.text].length !== 1) report(context, key.span, 'a key is one character');

  const { lender } = syntax;
  const inner = lender ? subjectScope(scope, lender.conduct) : innerScope(scope);
  const work = (): void => {
    action.targets = syntax.targets.map((target) => checkTarget(inner, target));
    if (lender) action.targets.unshift({ local: lender.conduct.subject, among: lender.among });
  };
  defer(context, action, { name: syntax.name.text, work });
  schedule(context, 'bodies', () => checkClauses(inner, action, syntax));
  return action;
}

function checkTarget(scope: Scope, { name, list, ...syntax }: S.ActionTarget): Action['targets'][number] {
  const { list: among, element } = requireList(scope, checkExpression(scope, list));
  requirePure(scope.context, among, 'a list of targets');
  if (element.kind === 'optional' || ['hit', 'choice'].includes(required(element).kind)) {
    report(scope.context, list.span, `a target cannot be ${phraseType(element)}`);
  }
  if (!syntax.condition) return { local: declareLocal(scope, name, element), among };

  const condition = checkAs(scope, syntax.condition, BOOL);
  requirePure(scope.context, condition, 'whether there is a target');
  const [{ span }, parameter, type] = [among, unnamedLocal(element, among.span), listOf(optional(element))];
  const lambda = { parameter, body: convert(read(parameter, span), optional(element)) };
  const then = listOperation(among, { operation: 'map', lambda }, type);
  const otherwise = constant({ kind: 'list', value: [{ kind: 'none' }] }, span, type);
  return {
    local: declareLocal(scope, name, optional(element)),
    among: { kind: 'if', condition, then, otherwise, type, span },
    condition,
  };
}

function checkClauses(scope: Scope, action: Action, syntax: S.ActionMember): void {
  const { context } = scope;
  const targetIn = (value: Expression): Expression | undefined => {
    let use: Expression | undefined;
    walk([value], (node) => {
      if (node.kind === 'local' && action.targets.some((target) => target.local === node.local)) use ??= node;
    });
    return use;
  };
  const checkNumber = (word: 'weight' | 'priority' | 'cooldown'): Expression | undefined => {
    const value = syntax[word] && checkAs(scope, syntax[word], NUMBER);
    if (!value) return undefined;
    if (word === 'cooldown') requireReadOnly(context, [value], '`cooldown`');
    else requirePure(context, value, quote(word));
    const use = word === 'priority' ? undefined : targetIn(value);
    if (use) {
      report(context, use.span, `${quote(word)} cannot use a target`, {
        hint:
          word === 'weight'
            ? 'The action is chosen first, and its targets after. To choose targets, write a `policy`.'
            : undefined,
      });
    }
    return value;
  };

  const when = syntax.when && checkRequirement(scope, syntax.when, syntax.refusal, 'when');
  action.when = when && { ...when, usesTargets: targetIn(when.condition) !== undefined };
  action.weight = checkNumber('weight');
  action.priority = checkNumber('priority');
  action.cooldown = checkNumber('cooldown');
  action.body = checkBlock({ ...scope, body: 'action' }, syntax.body);
  if (!when) warnOfStrayDraw(context, action.body);
}

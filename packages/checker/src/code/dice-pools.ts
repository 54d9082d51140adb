import type * as S from '@fray/parser';
import { didYouMean, listed, quote, report } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { offer, type SymbolInfo } from '../context/symbols.ts';
import type { Expression, Local, Statement } from '../program/index.ts';
import { BOOL, listOf, NUMBER, VOID } from '../types/types.ts';
import { skipArguments } from './arguments.ts';
import { globalNatives, memberNatives } from './built-ins.ts';
import { checkMemberCall, findCallable } from './calls.ts';
import { checkAs, checkExpression } from './expressions.ts';
import {
  after,
  builtIn,
  fail,
  hold,
  listOperation,
  mistake,
  numberAt,
  read,
  repeated,
  unnamedLocal,
} from './nodes.ts';
import { newLocal, withLocal, type Scope } from './scope.ts';
import { visibleMembers } from './visible.ts';

/** A die that keeps showing its highest face stops after this many more rolls. */
const MAX_EXPLOSIONS = 100;
/** So few dice are held in variables. */
const LISTED_DICE = 8;

const USAGE = new Map([
  ['highest', 'highest(count)'],
  ['lowest', 'lowest(count)'],
  ['exploding', 'exploding()'],
  ['compounding', 'compounding()'],
  ['rerolling', 'rerolling(d => condition)'],
  ['faces', 'faces()'],
]);

const NUMBERS = listOf(NUMBER);

/** Dice that have been rolled, and not yet added up. */
interface Pool {
  prelude: Statement[];
  sides: Expression;
  faces: Expression;
}

export function isPoolMethod(name: string): boolean {
  return USAGE.has(name);
}

export function isPool(scope: Scope, syntax: S.Expression): boolean {
  if (syntax.kind !== 'call') return syntax.kind === 'dice';
  const { callee } = syntax;
  if (callee.kind === 'name') return findCallable(scope, callee.name.text) === globalNatives.get('dice');
  return (
    callee.kind === 'member' &&
    callee.name.text !== 'faces' &&
    isPoolMethod(callee.name.text) &&
    isPool(scope, callee.object)
  );
}

/** What the pool's own functions give is its sum. Those of a list see its faces. */
export function checkPoolCall(
  scope: Scope,
  callee: S.MemberExpression,
  syntax: S.CallExpression,
): Expression {
  const { name } = callee;
  const pool = checkPool(scope, isPoolMethod(name.text) ? syntax : callee.object);
  offer(scope.context, name.span, () => [
    ...[...USAGE].map(([each, detail]): SymbolInfo => ({ name: each, kind: 'function', detail })),
    ...visibleMembers(scope.context, NUMBERS),
  ]);
  if (!pool) return mistake(syntax.span);
  const faces = after(pool.prelude, pool.faces);
  if (name.text === 'faces') return faces;
  if (isPoolMethod(name.text)) return listOperation(faces, { operation: 'sum' }, NUMBER, syntax.span);
  if (memberNatives.list?.has(name.text)) return checkMemberCall(scope, faces, name, syntax);
  skipArguments(scope, syntax.arguments);
  if (isExcused(scope.context, name)) return mistake(syntax.span);
  return fail(scope, name.span, `dice have no function ${quote(name.text)}`, {
    label: didYouMean(scope.context, name.text, () => USAGE.keys()),
    hint: `They have ${listed([...USAGE.values()].map(quote))}, and those of a list, such as \`count(d => d >= 4)\`.`,
  });
}

function dieOf(sides: Expression, span: S.Span): Expression {
  return builtIn('dice', [numberAt(1, span), sides], NUMBER, span);
}

function checkPool(scope: Scope, syntax: S.Expression): Pool | undefined {
  const { span } = syntax;
  if (syntax.kind === 'call' && syntax.callee.kind === 'member') {
    const { object, name } = syntax.callee;
    const pool = checkPool(scope, object);
    const faces =
      pool &&
      reshape(
        scope,
        pool,
        name.text,
        syntax.arguments.map(({ value }) => value),
        span,
      );
    if (pool && !faces)
      report(scope.context, name.span, `${quote(name.text)} is called as \`.${USAGE.get(name.text)}\``);
    return faces && { ...pool, faces };
  }
  const sum = checkExpression(scope, syntax);
  const [prelude, dice] = sum.kind === 'block' ? [[...sum.body], sum.value] : [[], sum];
  const [count, sides] = dice.kind === 'built-in' ? dice.args.map((each) => hold(each, prelude)) : [];
  if (!count || !sides) return undefined;
  const length = count.kind === 'constant' && count.value.kind === 'number' ? count.value.value : NaN;
  if (!Number.isInteger(length) || length < 1 || length > LISTED_DICE)
    return { prelude, sides, faces: repeated(count, dieOf(sides, span), span) };
  return {
    prelude,
    sides,
    faces: { kind: 'list', items: Array.from({ length }, () => dieOf(sides, span)), type: NUMBERS, span },
  };
}

/** Undefined if the arguments do not suit. */
function reshape(
  scope: Scope,
  pool: Pool,
  method: string,
  args: S.Expression[],
  span: S.Span,
): Expression | undefined {
  const { faces, sides } = pool;
  const [argument, extra] = args;
  if (method === 'faces' || method === 'exploding' || method === 'compounding') {
    if (argument) return undefined;
    return method === 'faces' ? faces : exploded(pool, method === 'compounding', span);
  }
  if (!argument || extra || (argument.kind === 'lambda') !== (method === 'rerolling')) return undefined;
  if (argument.kind === 'lambda') {
    const parameter = newLocal(scope.context, argument.parameter, NUMBER);
    const condition = checkAs(withLocal(scope, parameter), argument.body, BOOL);
    const body: Expression = {
      kind: 'if',
      condition,
      then: dieOf(sides, span),
      otherwise: read(parameter, span),
      type: NUMBER,
      span,
    };
    return listOperation(faces, { operation: 'map', lambda: { parameter, body } }, NUMBERS, span);
  }
  const parameter = unnamedLocal(NUMBER, span);
  const face = read(parameter, span);
  const key: Expression = method === 'lowest' ? face : { kind: 'negate', operand: face, type: NUMBER, span };
  const sorted = listOperation(faces, { operation: 'sort_by', parameter, keys: [key] }, NUMBERS, span);
  return listOperation(
    sorted,
    { operation: 'take', argument: checkAs(scope, argument, NUMBER) },
    NUMBERS,
    span,
  );
}

/** Each highest face brings another roll, which is a die of its own or is added to the one that brought it. */
function exploded({ faces, sides }: Pool, compounds: boolean, span: S.Span): Expression {
  const all = { ...unnamedLocal(NUMBERS, span, true), isChanged: true, isGathered: true };
  const [first, latest] = [unnamedLocal(NUMBER, span), unnamedLocal(NUMBER, span, true)];
  const list = read(all, span);
  const total = unnamedLocal(NUMBER, span, true);
  const set = (local: Local, value: Expression): Statement => ({ kind: 'set-local', local, value, span });
  const add = (face: Local): Statement => ({
    kind: 'expression',
    value: { kind: 'list-change', list, change: 'add', args: [read(face, span)], type: VOID, span },
    span,
  });
  const [left, right] = [read(total, span), read(latest, span)];
  const sum: Expression = { kind: 'arithmetic', operator: '+', left, right, type: NUMBER, span };
  const stops: Expression = {
    kind: 'compare',
    operator: '!=',
    left: read(latest, span),
    right: sides,
    type: BOOL,
    span,
  };
  const again: Statement[] = [
    { kind: 'if', condition: stops, then: [{ kind: 'break', span }], otherwise: [], span },
    set(latest, dieOf(sides, span)),
    compounds ? set(total, sum) : add(latest),
  ];
  const body: Statement[] = [
    set(latest, read(first, span)),
    compounds ? set(total, read(first, span)) : add(latest),
    { kind: 'repeat', times: numberAt(MAX_EXPLOSIONS, span), body: again, span },
    ...(compounds ? [add(total)] : []),
  ];
  return after(
    [
      { kind: 'set-local', local: all, value: { kind: 'list', items: [], type: NUMBERS, span }, span },
      { kind: 'for', local: first, list: faces, body, span },
    ],
    list,
  );
}

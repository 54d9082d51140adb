import { entryOf } from '@fray/abi';
import type * as S from '@fray/parser';
import { checkValueOrEffect } from '../code/expression-statements.ts';
import { checkAs } from '../code/expressions.ts';
import { alwaysReturns } from '../code/jumps.ts';
import { topScope, withLocals, type Scope } from '../code/scope.ts';
import { checkBlock } from '../code/statements.ts';
import { defer, schedule, settle } from '../context/agenda.ts';
import { quote, report, type Context } from '../context/context.ts';
import { declare } from '../context/globals.ts';
import { noteDeclaration } from '../context/symbols.ts';
import { isDamaged } from '../context/syntax-errors.ts';
import { lineage, methodOf, type Class, type Fn, type Statement } from '../program/index.ts';
import { describeType, phraseType } from '../types/describe.ts';
import { inferredType, resolveType } from '../types/resolve.ts';
import { ERROR, isSubtype, VOID } from '../types/types.ts';
import { named } from './clauses.ts';
import { addMember } from './fields.ts';
import { declareParameters, describeParameters } from './parameters.ts';

const DECIDING = new Set<S.Statement['kind']>(['try', 'try-best', 'on-pick', 'follow']);

export function declareTopFunction(context: Context, syntax: S.FunctionDeclaration): void {
  const fn: Fn = { ...named(syntax.name), owner: undefined, parameters: [], result: VOID, body: [] };
  if (holdsTry(syntax)) fn.tries = true;
  if (declare(context, { kind: 'fn', value: fn })) context.program.functions.push(fn);
  schedule(context, 'members', () => define(topScope(context), fn, syntax, undefined));
}

export function declareMethod(scope: Scope, owner: Class, syntax: S.FunctionDeclaration): void {
  const { context } = scope;
  const { ledger } = context;
  const fn: Fn = { ...named(syntax.name), owner, parameters: [], result: VOID, body: [] };
  const overridden = owner.parent && methodOf(owner.parent, fn.name);
  if (addMember(context, owner, { kind: 'method', value: fn })) owner.methods.set(fn.name, fn);
  ledger.methodNames.add(fn.name);
  if (overridden?.tries || holdsTry(syntax)) {
    for (const each of [fn, ...lineage(owner).flatMap(({ methods }) => methods.get(fn.name) ?? [])])
      each.tries = true;
  }
  define(scope, fn, syntax, overridden);
}

function holdsTry({ body }: S.FunctionDeclaration): boolean {
  const decides = (block: S.Block | undefined): boolean =>
    block?.statements.some((each) => DECIDING.has(each.kind) || blocksIn(each).some(decides)) ?? false;
  return 'statements' in body && decides(body);
}

function blocksIn(statement: S.Statement): (S.Block | undefined)[] {
  if (statement.kind === 'if') return [statement.then, statement.otherwise];
  if (statement.kind === 'match') return [...statement.arms.map(({ body }) => body), statement.otherwise];
  if (statement.kind === 'randomly')
    return [...statement.branches.map(({ body }) => body), statement.otherwise];
  return 'body' in statement ? [statement.body] : [];
}

function signatureOf({ name, parameters, result }: Fn): string {
  return `fn ${name}(${describeParameters(parameters)})${result.kind === 'void' ? '' : `: ${describeType(result)}`}`;
}

export function define(
  outer: Scope,
  fn: Fn,
  syntax: S.FunctionDeclaration,
  overridden: Fn | undefined,
): void {
  const { context } = outer;
  const { body } = syntax;
  noteDeclaration(context, fn, 'function', () => signatureOf(fn));
  if (overridden) {
    const { ledger, recorder } = context;
    entryOf(ledger.overrides, overridden, () => []).push(fn);
    recorder.aliases.set(fn, recorder.aliases.get(overridden) ?? overridden);
    schedule(context, 'whole', () => checkOverride(context, fn, overridden));
  }
  fn.parameters = declareParameters(context, fn.name, syntax.parameters);
  const open = (): Scope => {
    settle(context, fn.parameters, fn.span);
    return withLocals(outer, fn.parameters, { body: holdsTry(syntax) ? 'advice' : 'function', fn });
  };
  const hint = `Say what it gives back, as in \`fn ${fn.name}(…): number = …\`.`;

  if (syntax.result) fn.result = resolveType(context, syntax.result);
  else if (overridden) {
    const work = (): void => {
      fn.result = settle(context, overridden, fn.span) ? overridden.result : ERROR;
    };
    defer(context, fn, { name: fn.name, hint, work });
  } else if (!('statements' in body))
    return defer(context, fn, { name: fn.name, hint, work: () => infer(open(), fn, body) });
  if (holdsTry(syntax) && syntax.result) {
    report(context, syntax.result.span, `${quote(fn.name)} holds a \`try\`, so it gives back no value`, {
      hint: 'A `try` that succeeds ends the whole policy. If none does, the policy goes on after the call.',
    });
  }
  // A `try` may name a pick, and those are known only once all other code is checked.
  schedule(
    context,
    holdsTry(syntax) ? 'team-policies' : 'bodies',
    () => (fn.body = checkBody(open(), fn, syntax)),
  );
}

function infer(scope: Scope, fn: Fn, body: S.Expression): void {
  fn.result = ERROR;
  const value = checkValueOrEffect(scope, body, undefined);
  fn.result = Array.isArray(value) ? VOID : inferredType(scope.context, value, `${fn.name}(…)`);
  fn.body = Array.isArray(value) ? value : [{ kind: 'return', value, span: body.span }];
}

function checkBody(scope: Scope, fn: Fn, { body, span }: S.FunctionDeclaration): Statement[] {
  const { context } = scope;
  const { result } = fn;
  if (!('statements' in body)) {
    if (result.kind !== 'void')
      return [{ kind: 'return', value: checkAs(scope, body, result), span: body.span }];
    const value = checkValueOrEffect(scope, body, undefined);
    return Array.isArray(value) ? value : [{ kind: 'expression', value, span: body.span }];
  }

  const statements = checkBlock(scope, body);
  const needsReturn = result.kind !== 'void' && result.kind !== 'error';
  // A last line that only lacks its `return` has been reported as an unused value.
  const last = statements.at(-1);
  const reported = last?.kind === 'expression' && context.diagnostics.at(-1)?.span?.start === last.span.start;
  if (needsReturn && !alwaysReturns(statements) && !reported && !isDamaged(context, span)) {
    report(
      context,
      fn.span,
      `${quote(fn.name)} can reach its end without giving back ${phraseType(result)}`,
      {
        related: [{ span: { ...body.span, start: body.span.end - 1 }, label: 'add a `return` before here' }],
      },
    );
  }
  return statements;
}

function checkOverride(context: Context, fn: Fn, overridden: Fn): void {
  const alike =
    fn.parameters.length === overridden.parameters.length &&
    fn.parameters.every(({ type }, at) => {
      const other = overridden.parameters[at]?.type ?? ERROR;
      return isSubtype(type, other) && isSubtype(other, type);
    });
  if ((alike && isSubtype(fn.result, overridden.result)) || isDamaged(context, overridden.span)) return;
  report(
    context,
    fn.span,
    `${quote(fn.name)} must have the same ${alike ? 'result' : 'parameters'} as the function it overrides`,
    {
      label: `this is \`${signatureOf(fn)}\``,
      related: [{ span: overridden.span, label: `this is \`${signatureOf(overridden)}\`` }],
    },
  );
}

import type * as S from '@fray/parser';
import { settle } from '../context/agenda.ts';
import { didYouMean, howMany, listed, quote, report } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteReference, offer } from '../context/symbols.ts';
import type { Expression, Local, Statement, Type } from '../program/index.ts';
import { describeType } from '../types/describe.ts';
import { ERROR } from '../types/types.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { hold, mistake } from './nodes.ts';
import { newLocal, withLocal, type Scope } from './scope.ts';

export interface Accepted {
  name: string;
  type: Type;
}

export interface Callee<Parameter extends Accepted> {
  /** Where it is named at the call. */
  name: S.Name;
  parameters: readonly Parameter[];
  /** How many may be given by position. All, unless stated. */
  positional?: number;
  isHit?: boolean;
  isOptional(parameter: Parameter): boolean;
  check?(syntax: S.Expression, parameter: Parameter): Expression;
}

/** Pairs arguments with parameters, in the order written. Undefined if they do not pair up. */
export function matchArguments<Parameter extends Accepted>(
  scope: Scope,
  args: S.Argument[],
  callee: Callee<Parameter>,
): Map<Parameter, Expression> | undefined {
  const { context } = scope;
  const { name, parameters, positional = parameters.length } = callee;
  const usage = (): string => {
    const list = parameters.slice(0, positional).map((each) => `${each.name}: ${describeType(each.type)}`);
    return `It is called as \`${name.text}(${list.join(', ')})\`.`;
  };
  const given = new Map<Parameter, Expression>();
  let paired = true;
  let named = false;
  for (const [at, argument] of args.entries()) {
    const parameter = argument.name
      ? findParameter(scope, argument.name, callee)
      : at < positional
        ? parameters[at]
        : undefined;
    named ||= argument.name !== undefined;
    if (parameter && !given.has(parameter) && (argument.name || !named)) {
      given.set(
        parameter,
        callee.check?.(argument.value, parameter) ?? checkAs(scope, argument.value, parameter.type),
      );
      continue;
    }
    if (parameter && argument.name) report(context, argument.span, `${quote(parameter.name)} is given twice`);
    else if (!argument.name && named && paired)
      report(context, argument.span, 'an argument after a named one needs a name too');
    else if (!argument.name && paired) {
      const count = args.filter((each) => !each.name).length;
      report(
        context,
        argument.span,
        `${quote(name.text)} takes ${howMany(positional, 'argument')}, not ${count}`,
        { hint: usage() },
      );
    }
    paired = false;
    skipArguments(scope, [argument]);
  }

  const missing = parameters.filter((each) => !given.has(each) && !callee.isOptional(each));
  if (paired && missing.length > 0) {
    const names = listed(missing.map((each) => quote(each.name)));
    report(context, name.span, `${quote(name.text)} needs a value for ${names}`, { hint: usage() });
  }
  return paired && missing.length === 0 ? given : undefined;
}

function findParameter<Parameter extends Accepted>(
  scope: Scope,
  name: S.Name,
  callee: Callee<Parameter>,
): Parameter | undefined {
  const { context } = scope;
  offer(context, name.span, () => callee.parameters);
  const parameter = callee.parameters.find((each) => each.name === name.text);
  if (parameter) noteReference(context, name.span, parameter);
  else if (!isExcused(context, name)) {
    const label = didYouMean(context, name.text, () => callee.parameters.map((each) => each.name));
    report(context, name.span, `${quote(callee.name.text)} takes nothing called ${quote(name.text)}`, {
      label,
      hint: !callee.isHit || label ? undefined : `Give every hit one with \`hit { var ${name.text} = … }\`.`,
    });
  }
  return parameter;
}

/** Checks the arguments of a call that is wrong already, for the sake of their own mistakes and names. */
export function skipArguments(scope: Scope, args: S.Argument[]): void {
  for (const { value } of args) {
    if (value.kind !== 'lambda') checkExpression(scope, value, ERROR);
    else
      checkExpression(withLocal(scope, newLocal(scope.context, value.parameter, ERROR)), value.body, ERROR);
  }
}

export interface Arranged {
  /** Works out the arguments first, if they are written in another order than their parameters. */
  prelude: Statement[];
  args: Expression[];
}

export function arrange<Parameter>(
  given: Map<Parameter, Expression>,
  parameters: readonly Parameter[],
  fallback: (parameter: Parameter) => Expression,
): Arranged {
  const written = [...given.keys()];
  const inOrder = parameters.filter((each) => given.has(each)).every((each, at) => each === written[at]);
  const prelude: Statement[] = [];
  const values = inOrder ? given : new Map([...given].map(([each, value]) => [each, hold(value, prelude)]));
  return { prelude, args: parameters.map((each) => values.get(each) ?? fallback(each)) };
}

/** The arguments for a declared function, event or task, with its defaults filled in. */
export function checkArguments(
  scope: Scope,
  name: S.Name,
  args: S.Argument[],
  parameters: Local[],
): Arranged | undefined {
  const { context } = scope;
  const { defaults } = context.ledger;
  if (!settle(context, parameters, name.span)) return undefined;
  const given = matchArguments(scope, args, { name, parameters, isOptional: (each) => defaults.has(each) });
  return given && arrange(given, parameters, (each) => defaults.get(each) ?? mistake(name.span));
}

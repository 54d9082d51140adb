import type * as S from '@fray/parser';
import { declareLocal, topScope } from '../code/scope.ts';
import { checkFixed } from '../constants/check.ts';
import { defer } from '../context/agenda.ts';
import { type Context, quote, report } from '../context/context.ts';
import type { Local } from '../program/index.ts';
import { describeType } from '../types/describe.ts';
import { inferredType, resolveType } from '../types/resolve.ts';
import { ERROR } from '../types/types.ts';

/** The parameters of a function, event or task. `settle` the list before reading their types or defaults. */
export function declareParameters(context: Context, owner: string, syntax: S.Parameter[]): Local[] {
  const scope = topScope(context);
  const pairs = syntax.map((each) => {
    if (!each.type && !each.value) reportUntyped(context, each.name);
    return {
      ...each,
      local: declareLocal(scope, each.name, each.type ? resolveType(context, each.type) : ERROR),
    };
  });
  const parameters = pairs.map((pair) => pair.local);
  const work = (): void => {
    for (const { local, type, value } of pairs) {
      if (!value) continue;
      const fallback = checkFixed(topScope(context), value, type && local.type, "a parameter's default");
      if (!type) local.type = inferredType(context, fallback, local.name);
      context.ledger.defaults.set(local, fallback);
    }
  };
  if (syntax.some((each) => each.value)) defer(context, parameters, { name: owner, work });
  return parameters;
}

export function reportUntyped(context: Context, name: S.Name): void {
  if (name.text === '') return;
  report(context, name.span, `${quote(name.text)} needs a type`, {
    hint: `Write \`${name.text}: number\`, say.`,
  });
}

export function describeParameters(parameters: Pick<Local, 'name' | 'type'>[]): string {
  return parameters.map(({ name, type }) => `${name}: ${describeType(type)}`).join(', ');
}

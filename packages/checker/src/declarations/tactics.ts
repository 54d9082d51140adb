import { decimal, MAX_PLAYOUTS, withCommas } from '@fray/abi';
import type * as S from '@fray/parser';
import { checkArguments } from '../code/arguments.ts';
import { topScope, type Scope } from '../code/scope.ts';
import { checkCount, checkFixed, declaredValue, requireFixed } from '../constants/check.ts';
import { quote, report, textOf, type Context } from '../context/context.ts';
import { offer } from '../context/symbols.ts';
import type { Expression } from '../program/code.ts';
import { layersOf, type Tactics } from '../program/scenarios.ts';
import { describeConstant } from '../types/describe.ts';
import { NUMBER } from '../types/types.ts';
import { builtInTactics } from './built-in-tactics.ts';
import { findPolicy } from './policies.ts';

const DEFAULT: Tactics = { kind: 'default' };

/** What follows `using`. After a mistake, the default. */
export function checkTactics(scope: Scope, reference: S.PolicyReference | undefined): Tactics {
  if (!reference) return DEFAULT;
  const { context } = scope;
  const { name, arguments: written = [] } = reference;
  const own = context.policies.get(name.text);
  const checkBuiltIn = builtIns.get(name.text);
  // A game's own policy keeps its name, unless it is given arguments that it does not take.
  if (checkBuiltIn && (!own || (written.length > 0 && own.parameters.length === 0))) {
    offer(context, name.span, () => [...context.policies.values(), ...builtInTactics]);
    return checkBuiltIn(scope, reference) ?? DEFAULT;
  }
  const policy = findPolicy(context, reference);
  const arranged = policy && checkArguments(scope, name, written, policy.parameters);
  if (!arranged) return DEFAULT;
  // Named arguments that stand in another order are held first, which constants do not need.
  const held = new Map(
    arranged.prelude.flatMap((each) =>
      each.kind === 'set-local' ? [[each.local, each.value] as const] : [],
    ),
  );
  const args = arranged.args.map((each) =>
    requireFixed(context, (each.kind === 'local' && held.get(each.local)) || each, "a policy's argument"),
  );
  const texts = written.map(({ span }) => textOf(context, span));
  return {
    kind: 'policy',
    policy,
    args,
    label: texts.length > 0 ? `${policy.name}(${texts.join(', ')})` : policy.name,
  };
}

/** A policy that stands where a value would, as in a sweep's list. */
export function asPolicyReference(syntax: S.Expression): S.PolicyReference | undefined {
  const [callee, args] = syntax.kind === 'call' ? [syntax.callee, syntax.arguments] : [syntax, []];
  return callee.kind === 'name' ? { span: syntax.span, name: callee.name, arguments: args } : undefined;
}

type Check = (scope: Scope, reference: S.PolicyReference) => Tactics | undefined;

const checkLookahead: Check = ({ context }, { name, arguments: [argument, extra] = [] }) => {
  if (!argument || extra)
    report(context, name.span, '`lookahead` needs a number of playouts, as in `lookahead(20)`');
  const playouts = argument && checkCount(topScope(context), argument.value, 1, 'the number of playouts');
  return playouts ? { kind: 'lookahead', playouts } : undefined;
};

function checkWholeGamePlayer(kind: 'learned' | 'optimal'): Check {
  return ({ context, body }, { name, arguments: [argument] = [] }) => {
    if (argument) report(context, argument.span, `${quote(kind)} takes no argument`);
    else if (body === 'mission') refuseOutsideScenario(context, { kind, span: name.span });
    else return { kind, span: name.span };
    return undefined;
  };
}

export function refuseOutsideScenario(
  context: Context,
  { kind, span }: Tactics & { kind: 'learned' | 'optimal' },
): void {
  report(context, span, `only a side of a scenario can use ${quote(kind)}`, {
    hint: 'It is worked out for one scenario. `search(100)` plays anywhere.',
  });
}

function checkInner(
  scope: Scope,
  { value }: S.Argument,
  outer: string,
  refused: Tactics['kind'][],
): Tactics | undefined {
  const reference = asPolicyReference(value);
  if (!reference) return void report(scope.context, value.span, 'expected the name of a policy here');
  const tactics = checkTactics(scope, reference);
  const unfit = layersOf(tactics).find(({ kind }) => refused.includes(kind));
  if (!unfit) return tactics;
  report(scope.context, value.span, `${quote(outer)} cannot be built on ${quote(unfit.kind)}`, {
    hint:
      outer === 'search' ? 'It plays ahead with `default`, `learned` or a policy of yours.' : 'Use `search`.',
  });
  return undefined;
}

/** One that a sweep gives its value is checked again as the battle runs. */
function checkNumberThat(
  scope: Scope,
  { value }: S.Argument,
  what: string,
  must: string,
  fits: (value: number) => boolean,
): Expression {
  const checked = checkFixed(scope, value, NUMBER, what);
  const declared = declaredValue(scope.context, checked);
  if (declared?.kind === 'number' && !fits(declared.value))
    report(scope.context, value.span, `${what} must be ${must}`, {
      label: `this is ${describeConstant(declared)}`,
    });
  return checked;
}

const checkSearch: Check = (scope, { name, arguments: [count, guide, extra] = [] }) => {
  const { context } = scope;
  if (count && !count.name && guide && guide.name?.text !== 'from')
    return void report(
      context,
      guide.span,
      'the player that a search starts from comes after `from:`, as in `search(100, from: learned)`',
    );
  if (!count || count.name || extra) {
    const message =
      '`search` needs a number of playouts, as in `search(100)` or `search(100, from: learned)`';
    return void report(context, name.span, message);
  }
  const playouts = checkNumberThat(
    scope,
    count,
    'the number of playouts',
    `a whole number from 1 to ${withCommas(MAX_PLAYOUTS)}`,
    (value) => decimal.isWhole(value) && value >= 1 && value <= MAX_PLAYOUTS,
  );
  const from = guide ? checkInner(scope, guide, 'search', ['search', 'lookahead', 'optimal']) : DEFAULT;
  const label = `search(${textOf(context, count.span)}${guide && from ? `, from: ${describeTactics(from)}` : ''})`;
  return from && { kind: 'search', playouts, from, label };
};

const checkSloppy: Check = (scope, { name, arguments: [guide, amount, extra] = [] }) => {
  const { context } = scope;
  if (!guide || !amount || extra || guide.name || amount.name)
    return void report(
      context,
      name.span,
      '`sloppy` needs a policy and a share, as in `sloppy(default, 20%)`',
    );
  const from = checkInner(scope, guide, 'sloppy', ['lookahead']);
  const share = checkNumberThat(
    scope,
    amount,
    'the share of random decisions',
    'from 0% to 100%',
    (value) => value >= 0 && value <= 1,
  );
  return (
    from && {
      kind: 'sloppy',
      share,
      from,
      label: `sloppy(${describeTactics(from)}, ${textOf(context, amount.span)})`,
    }
  );
};

const builtIns = new Map<string, Check>([
  ['lookahead', checkLookahead],
  ['search', checkSearch],
  ['sloppy', checkSloppy],
  ['learned', checkWholeGamePlayer('learned')],
  ['optimal', checkWholeGamePlayer('optimal')],
]);

/** As a sweep's column shows them. */
export function describeTactics(tactics: Tactics): string {
  if (tactics.kind === 'lookahead') return `lookahead(${tactics.playouts})`;
  return 'label' in tactics ? tactics.label : tactics.kind;
}

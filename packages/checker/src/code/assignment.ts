import type * as S from '@fray/parser';
import { walk } from '../analysis/walk.ts';
import { schedule } from '../context/agenda.ts';
import { quote, report, textOf } from '../context/context.ts';
import type { BuiltIn, Expression, Statement } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { ERROR, NUMBER, VOID } from '../types/types.ts';
import { checkLink, finish, guardedStatements, type Guards } from './chains.ts';
import { checkExpression } from './expressions.ts';
import { listChange } from './list-changes.ts';
import { brief, coerce, reportMaybeNone } from './mismatch.ts';
import { builtIn, hold, isMistake } from './nodes.ts';
import { findLocal, type Scope } from './scope.ts';

type FieldRead = Extract<Expression, { kind: 'field' }>;

const operators = { '=': '=', '+=': '+', '-=': '-', '*=': '*', '/=': '/' } as const;
type Operator = (typeof operators)[S.AssignOperator];

const setters: Partial<Record<BuiltIn, BuiltIn>> = {
  benched: 'set_benched',
  hidden: 'set_hidden',
  hit_amount: 'set_hit_amount',
  own_stacks: 'set_own_stacks',
};

export function checkAssignment(scope: Scope, syntax: S.AssignStatement): Statement[] {
  const { span } = syntax;
  const guards: Guards = [];
  const target = finish(scope, checkLink(scope, syntax.target, guards));
  const operator = operators[syntax.operator];
  const place = target.kind === 'list-operation' && target.operation === 'at' ? target : undefined;
  const type = place?.list.type.kind === 'list' ? place.list.type.of : target.type;
  const addsAll = operator === '+' && type.kind === 'list';
  const isSound =
    !isMistake(target) &&
    isAssignable(scope, place?.list ?? target) &&
    (addsAll || takesOperator(scope, { ...target, type }, syntax.operator));
  const written = checkExpression(scope, syntax.value, isSound ? type : ERROR);
  if (!isSound) return [];
  if (addsAll && written.type.kind !== 'list' && !isMistake(written)) {
    report(
      scope.context,
      written.span,
      `\`+=\` adds a list to a list, but this is ${phraseType(written.type)}`,
      {
        hint: `For one value, write \`${brief(scope, target)}.add(…)\`.`,
      },
    );
    return [];
  }
  const value = coerce(scope, written, type);
  const change = place
    ? listChange(place.list, { change: 'set', operator }, [place.argument, value], VOID, span)
    : addsAll && listChange(target, { change: 'add_all' }, [value], VOID, span);
  return guardedStatements(
    guards,
    change ? [{ kind: 'expression', value: change, span }] : assign(scope, target, operator, value, span),
    span,
  );
}

function assign(
  scope: Scope,
  target: Expression,
  operator: Operator,
  value: Expression,
  span: S.Span,
): Statement[] {
  const combined = (left: Expression): Expression =>
    operator === '=' ? value : { kind: 'arithmetic', operator, left, right: value, type: NUMBER, span };

  if (target.kind === 'local')
    return [{ kind: 'set-local', local: target.local, value: combined(target), span }];
  if (target.kind === 'field') {
    const { field, of, key, indices } = target;
    const running = target.read === 'running';
    if (operator === '=' && !running && field.role === 'stat') {
      schedule(scope.context, 'whole', () => checkBaking(scope, target, value));
    }
    return [
      { kind: 'set-field', field, of, key, ...(indices && { indices }), running, operator, value, span },
    ];
  }
  const setter = target.kind === 'built-in' ? setters[target.name] : undefined;
  if (target.kind !== 'built-in' || !setter) return [];
  const prelude: Statement[] = [];
  const args = target.args.map((each) => hold(each, prelude));
  const set = builtIn(setter, [...args, combined({ ...target, args })], VOID, span);
  return [...prelude, { kind: 'expression', value: set, span }];
}

export function isAssignable(scope: Scope, target: Expression): boolean {
  const refusal = whyFixed(scope, target);
  if (refusal) report(scope.context, target.span, refusal.message, { hint: refusal.hint });
  return !refusal;
}

function whyFixed(scope: Scope, target: Expression): { message: string; hint?: string } | undefined {
  const name = quote(brief(scope, target));
  const message = `${name} cannot be changed`;
  switch (target.kind) {
    case 'local':
      if (scope.outsideWhatIf && findLocal(scope.outsideWhatIf, target.local.name) === target.local) {
        return {
          message: `${name} cannot be changed inside \`what_if\`, which undoes all it does`,
          hint: 'Let the last line of the block give the value that you need.',
        };
      }
      if (target.local.mutable) return undefined;
      if (target.type.kind === 'list' && scope.fn?.parameters.includes(target.local))
        return {
          message,
          hint: 'A function gets a copy of a list. Change the `var` itself, or give back the new list.',
        };
      return { message, hint: 'Only a local declared with `var` can be.' };
    case 'param':
      return {
        message: `${name} is a param, which cannot change during a battle`,
        hint: 'For a value that changes, use a `var` in `rules`.',
      };
    case 'field':
      if (target.field.role === 'formula')
        return { message: `${name} is a formula, which is worked out at each read` };
      if (target.type.kind === 'list' && target.field.role === 'stat')
        return {
          message: `${name} is a constant list, which cannot be changed`,
          hint: 'For a list that changes, declare a `var`.',
        };
      if (scope.body !== 'modify' || target.read === 'running') return undefined;
      return {
        message: `\`modify\` can only change its own unit's stats, and not ${name}`,
        hint: target.field.pool ? `For the maximum, write \`${target.field.name}.max\`.` : undefined,
      };
    case 'built-in': {
      if (setters[target.name]) return undefined;
      const hints: Partial<Record<BuiltIn, string>> = {
        job_of: 'Use `set_job(unit, job)`.',
        tile_of: 'Use `move(unit, tile)`.',
        winner: 'Use `win(team)`.',
        stacks: 'Use `apply(unit, Status, stacks: 2)` or `clear(unit, Status, stacks: 1)`.',
      };
      return { message, hint: hints[target.name] };
    }
    case 'cell':
    case 'chart':
      return { message, hint: 'A table is constant during a battle.' };
    default:
      return {
        message,
        hint:
          target.type.kind === 'list'
            ? 'It is worked out afresh. Only a `var` holds a list that can change.'
            : undefined,
      };
  }
}

function takesOperator(scope: Scope, target: Expression, operator: S.AssignOperator): boolean {
  if (operator === '=' || target.type.kind === 'number') return true;
  if (target.type.kind === 'optional' && target.type.of.kind === 'number') reportMaybeNone(scope, target);
  else
    report(
      scope.context,
      target.span,
      `\`${operator}\` needs a number, but this is ${phraseType(target.type)}`,
      { hint: target.type.kind === 'list' ? 'To take a value out, write `.remove(value)`.' : undefined },
    );
  return false;
}

/** `s = …s…` would store the final value, bonuses and all, as the base. */
function checkBaking({ context }: Scope, target: FieldRead, value: Expression): void {
  const { field } = target;
  const modifier = context.ledger.modified.get(field);
  if (!modifier) return;
  const spelling = (part: Expression | undefined): string =>
    !part || part.kind === 'self' ? '' : textOf(context, part.span);
  walk([value], (node) => {
    if (node.kind !== 'field' || node.field !== field || node.read !== 'final') return;
    if (spelling(node.of) !== spelling(target.of) || spelling(node.key) !== spelling(target.key)) return;
    const base = spelling(node.of) === '' ? 'base' : `${spelling(node.of)}.base`;
    report(context, node.span, `this would bake the bonuses to ${quote(field.name)} into its base value`, {
      related: [{ span: modifier.span, label: `this modifies ${quote(field.name)}` }],
      hint: `Use \`+=\`, \`-=\` or \`*=\`, or read \`${base}.${field.name}\`.`,
    });
  });
}

import type * as S from '@fray/parser';
import { quote, report } from '../context/context.ts';
import { findGlobal } from '../context/globals.ts';
import { checkTactics } from '../declarations/tactics.ts';
import { findRoster } from '../declarations/rosters.ts';
import type { Expression, Statement, Title, Type } from '../program/index.ts';
import { findLevels } from '../scenarios/contestants.ts';
import { fits, LEVEL, listOf, MISSION, NUMBER, optional, required, ROSTER } from '../types/types.ts';
import { checkArguments, skipArguments } from './arguments.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { checkHoles } from './holes.ts';
import { isAllowed, isEnclosed } from './jumps.ts';
import { brief, coerce, requireList } from './mismatch.ts';
import { findVariable } from './names.ts';
import { constant, fail, hold, isMistake, listOperation, mistake, read, unnamedLocal } from './nodes.ts';
import { findLocal, type Scope } from './scope.ts';
import { checkShown } from './shown.ts';

type StepSyntax = S.DoStatement | S.BattleStatement | S.CrawlStatement;

const TEMPLATE: Type = { kind: 'template', of: undefined };

/** A step of a mission: a task, another mission, a battle or a crawl. */
export function checkStep(scope: Scope, syntax: StepSyntax): Statement[] {
  if (!isAllowed(scope, syntax, ['mission'], 'the steps of a mission') || isEnclosed(scope, syntax))
    return [];
  // Each operand is worked out once, ahead of any retry.
  const prelude: Statement[] = [];
  const step =
    syntax.kind === 'do'
      ? checkDo(scope, syntax, prelude)
      : syntax.kind === 'battle'
        ? checkBattle(scope, syntax, prelude)
        : checkCrawl(scope, syntax, prelude);
  const times = syntax.retries && checkAs(scope, syntax.retries, NUMBER);
  return [...prelude, ...(times ? [{ kind: 'retry', times, body: step, span: syntax.span } as const] : step)];
}

function checkTitle(scope: Scope, { title }: StepSyntax, prelude: Statement[]): Title | undefined {
  const check = (value: S.Expression): Expression =>
    hold(checkShown(scope, value, 'the name of a step'), prelude);
  return title && checkHoles(scope.context, title, check, { isStrict: true });
}

function refuseTitle({ context }: Scope, { title }: StepSyntax, why: string): void {
  if (title) report(context, title.span, 'only a battle or a task can be named with `as`', { hint: why });
}

/** The name, if it can only be meant as a declaration. */
function declaredName(scope: Scope, syntax: S.Expression): S.Name | undefined {
  const isPlain = syntax.kind === 'name' && !findVariable(scope, syntax.name.text);
  return isPlain && !scope.context.ledger.lateSets.has(syntax.name.text) ? syntax.name : undefined;
}

/** A declaration wins over a local of its name, unless the local is of the kind that the step takes. */
function namedPart(scope: Scope, syntax: S.Expression, kinds: Type['kind'][]): S.Name | undefined {
  if (syntax.kind !== 'name') return undefined;
  const local = findLocal(scope, syntax.name.text);
  const element = local && required(local.type.kind === 'list' ? local.type.of : local.type);
  const isShadowed = element && !kinds.includes(element.kind) && scope.context.globals.has(syntax.name.text);
  return isShadowed ? syntax.name : declaredName(scope, syntax);
}

function checkDo(scope: Scope, syntax: S.DoStatement, prelude: Statement[]): Statement[] {
  const { context } = scope;
  const { what, span } = syntax;
  const [head, written] = what.kind === 'call' ? [what.callee, what.arguments] : [what, []];
  const isFunction =
    head !== what && head.kind === 'name' && context.globals.get(head.name.text)?.kind === 'fn';
  const name = isFunction ? undefined : namedPart(scope, head, ['mission']);
  const found = name && findGlobal(context, name, ['task', 'mission']);
  if (found?.kind !== 'task' && (found || !name))
    refuseTitle(scope, syntax, 'Name the steps inside the other mission.');
  if (!name)
    return [{ kind: 'submission', mission: hold(checkAs(scope, what, MISSION), prelude), args: [], span }];

  if (!found) skipArguments(scope, written);
  const arranged = found && checkArguments(scope, name, written, found.value.parameters);
  if (!found || !arranged) return [];
  prelude.push(...arranged.prelude);
  const args = arranged.args.map((each) => hold(each, prelude));
  if (found.kind === 'mission')
    return [{ kind: 'submission', mission: constant(found, name.span), args, span }];
  return [{ kind: 'do', task: found.value, args, title: checkTitle(scope, syntax, prelude), span }];
}

function checkFoes(scope: Scope, syntax: S.Expression, isDrawn: boolean): Expression {
  const { context } = scope;
  const name = isDrawn ? undefined : namedPart(scope, syntax, ['roster', 'template']);
  if (name && !['group', 'roster-set'].includes(context.globals.get(name.text)?.kind ?? '')) {
    const roster = findRoster(context, name);
    return roster ? constant({ kind: 'roster', value: roster }, name.span) : mistake(name.span);
  }
  const value = checkExpression(
    scope,
    syntax,
    isDrawn ? listOf(ROSTER) : syntax.kind === 'list' ? listOf(TEMPLATE) : ROSTER,
  );
  if (isDrawn) {
    const { list, element } = requireList(scope, value);
    if (element.kind !== 'roster' && element.kind !== 'template') return coerce(scope, list, listOf(ROSTER));
    return listOperation(list, { operation: 'random' }, optional(element));
  }
  if (fits(value.type, listOf(TEMPLATE))) return value;
  if (!fits(value.type, listOf(ROSTER)))
    return coerce(scope, value, required(value.type).kind === 'template' ? TEMPLATE : ROSTER);
  return fail(scope, value.span, `${quote(brief(scope, value))} is several rosters, not one team`, {
    hint: `Draw one with \`battle random ${brief(scope, value)}\`.`,
  });
}

function checkBattle(scope: Scope, syntax: S.BattleStatement, prelude: Statement[]): Statement[] {
  const { context } = scope;
  const foes = syntax.opponent && hold(checkFoes(scope, syntax.opponent, syntax.random), prelude);
  const tactics = syntax.policy && checkTactics(scope, syntax.policy);
  const name = syntax.level && namedPart(scope, syntax.level, ['level']);
  const found = name && findGlobal(context, name, ['level']);
  const level = name
    ? found && constant(found, name.span)
    : syntax.level && hold(checkAs(scope, syntax.level, LEVEL), prelude);
  const title = checkTitle(scope, syntax, prelude);
  return (foes && isMistake(foes)) || (name && !found)
    ? []
    : [{ kind: 'fight', foes, tactics, level, title, span: syntax.span }];
}

function checkCrawl(scope: Scope, syntax: S.CrawlStatement, prelude: Statement[]): Statement[] {
  const { span } = syntax;
  refuseTitle(scope, syntax, 'Each level of a crawl goes by its own name.');
  return syntax.levels.map((written): Statement => {
    const name = namedPart(scope, written, ['level']);
    if (name) {
      const levels = findLevels(scope.context, name) ?? [];
      return {
        kind: 'crawl',
        levels: levels.map((value) => constant({ kind: 'level', value }, name.span)),
        span,
      };
    }
    const value = checkExpression(scope, written, written.kind === 'list' ? listOf(LEVEL) : LEVEL);
    const held = hold(coerce(scope, value, value.type.kind === 'list' ? listOf(LEVEL) : LEVEL), prelude);
    if (held.type.kind !== 'list') return { kind: 'crawl', levels: [held], span };
    const local = unnamedLocal(LEVEL, span);
    return {
      kind: 'for',
      local,
      list: held,
      body: [{ kind: 'crawl', levels: [read(local, span)], span }],
      span,
    };
  });
}

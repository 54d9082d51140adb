import type * as S from '@fray/parser';
import { findGlobal } from '../context/globals.ts';
import { checkTactics } from '../declarations/policies.ts';
import { findRoster } from '../declarations/rosters.ts';
import type { Statement } from '../program/index.ts';
import { checkArguments, skipArguments } from './arguments.ts';
import { isAllowed, isEnclosed } from './jumps.ts';
import type { Scope } from './scope.ts';

/** A step of a mission: a task, a battle or a crawl. */
export function checkStep(
  scope: Scope,
  syntax: S.DoStatement | S.BattleStatement | S.CrawlStatement,
): Statement[] {
  const { context } = scope;
  const { span } = syntax;
  if (!isAllowed(scope, syntax, ['mission'], 'the steps of a mission') || isEnclosed(scope, syntax))
    return [];

  switch (syntax.kind) {
    case 'do': {
      const task = findGlobal(context, syntax.task, ['task'])?.value;
      if (!task) skipArguments(scope, syntax.arguments);
      const arranged = task && checkArguments(scope, syntax.task, syntax.arguments, task.parameters);
      return task && arranged ? [...arranged.prelude, { kind: 'do', task, args: arranged.args, span }] : [];
    }
    case 'battle': {
      const foes = findRoster(context, syntax.opponent);
      const tactics = syntax.policy && checkTactics(context, syntax.policy);
      const level = syntax.level && findGlobal(context, syntax.level, ['level'])?.value;
      return foes ? [{ kind: 'fight', foes, tactics, level, span }] : [];
    }
    case 'crawl': {
      const levels = syntax.levels.flatMap((name) => {
        const found = findGlobal(context, name, ['level', 'levels'], 'a level');
        return found?.kind === 'levels' ? found.value.levels : (found?.value ?? []);
      });
      return [{ kind: 'crawl', levels, span }];
    }
  }
}

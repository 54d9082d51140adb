import type * as S from '@fray/parser';
import { walk } from '../analysis/walk.ts';
import { quote, report } from '../context/context.ts';
import type { Statement } from '../program/index.ts';
import { describeType, phraseType } from '../types/describe.ts';
import { VOID } from '../types/types.ts';
import { checkAs, checkExpression } from './expressions.ts';
import { isMistake } from './nodes.ts';
import type { Body, Scope } from './scope.ts';

function keywordOf(kind: S.Statement['kind']): string {
  return kind === 'try-option' ? 'try' : kind.replace('-', ' ');
}

/** Whether a statement stands in one of the bodies that it belongs in, and outside any `what_if`. */
export function isAllowed(scope: Scope, { kind, span }: S.Statement, bodies: Body[], place: string): boolean {
  const keyword = keywordOf(kind);
  const word = { ...span, end: span.start + keyword.length };
  if (!bodies.includes(scope.body)) report(scope.context, word, `${quote(keyword)} belongs in ${place}`);
  else if (scope.outsideWhatIf)
    report(scope.context, word, `${quote(keyword)} cannot be used inside \`what_if\``);
  else return true;
  return false;
}

export function isEnclosed(scope: Scope, { kind, span }: S.Statement): boolean {
  if (!scope.enclosure) return false;
  report(
    scope.context,
    span,
    `${quote(keywordOf(kind))} cannot leave a \`${scope.enclosure.keyword}\` block`,
    {
      hint: 'The block has to reach its end. Put the rest of it under an `if`, or move it into a function.',
    },
  );
  return true;
}

export function checkJump(scope: Scope, syntax: S.JumpStatement): Statement[] {
  const { kind, span } = syntax;
  if (kind === 'restart') {
    return isAllowed(scope, syntax, ['on-draw'], '`on draw`') && !isEnclosed(scope, syntax)
      ? [{ kind, span }]
      : [];
  }
  if (scope.inLoop) return [{ kind, span }];
  if (scope.enclosure?.inLoop) isEnclosed(scope, syntax);
  else report(scope.context, span, `${quote(kind)} belongs in a loop`);
  return [];
}

export function checkReturn(scope: Scope, syntax: S.ReturnStatement): Statement {
  const { context, fn, body } = scope;
  const { span } = syntax;
  const result = fn?.result ?? VOID;
  if (!isEnclosed(scope, syntax) && ['mission', 'reward', 'setup', 'test'].includes(body)) {
    report(context, span, `\`return\` cannot end a ${body} early`, {
      hint: 'Put the rest of it under an `if`.',
    });
  }
  if (!syntax.value) {
    if (fn && result.kind !== 'void' && result.kind !== 'error') {
      report(context, span, `${quote(fn.name)} must give back ${phraseType(result)}`);
    }
    return { kind: 'return', value: undefined, span };
  }
  if (result.kind !== 'void') return { kind: 'return', value: checkAs(scope, syntax.value, result), span };

  const value = checkExpression(scope, syntax.value);
  if (isMistake(value) || scope.enclosure) return { kind: 'return', value, span };
  if (!fn) report(context, value.span, 'only a function can give back a value');
  else {
    const type = value.type.kind === 'none' ? 'Unit?' : describeType(value.type);
    report(context, value.span, `${quote(fn.name)} does not say that it gives back a value`, {
      hint: `Write its type after the brackets: \`fn ${fn.name}(…): ${type}\`.`,
    });
  }
  return { kind: 'return', value, span };
}

/** Whether no path runs past the end of the statements. */
export function alwaysReturns(statements: Statement[]): boolean {
  return statements.some((statement) => {
    switch (statement.kind) {
      case 'return':
        return true;
      case 'if':
        return alwaysReturns(statement.then) && alwaysReturns(statement.otherwise);
      case 'with-dice':
        return alwaysReturns(statement.body);
      case 'randomly':
        return (
          statement.arms.every((arm) => alwaysReturns(arm.body)) &&
          (!statement.otherwise || alwaysReturns(statement.otherwise))
        );
      case 'while': {
        const { condition } = statement;
        return (
          condition.kind === 'constant' &&
          condition.value.kind === 'bool' &&
          condition.value.value &&
          !breaks(statement.body)
        );
      }
      default:
        return false;
    }
  });
}

function breaks(body: Statement[]): boolean {
  let found = false;
  walk(body, (node) => {
    found ||= node.kind === 'break';
    return node.kind !== 'for' && node.kind !== 'while' && node.kind !== 'repeat';
  });
  return found;
}

import { isName } from '../lexer/tokens.ts';
import type { Statement, TryBestStatement } from '../syntax/statements.ts';
import { after, at, behind, peek, reading, skip, take } from './cursor.ts';
import { rule } from './engine.ts';
import { callArguments, continued, expression } from './expressions.ts';
import { form, type Form } from './forms.ts';
import { bracketed } from './lists.ts';
import { name, nameOf } from './names.ts';
import { isInfix } from './precedence.ts';
import { policyReference } from './sides.ts';
import { block } from './statements.ts';

const tryBest = rule((): Omit<TryBestStatement, 'span'> => {
  const action = name('the name of an action');
  const targets = behind('(', () => bracketed(')', () => name('a name for the target')));
  if (at('line break') && peek(2).kind === 'where') skip();
  const where = after('where', continued);
  if (at('line break') && peek(2).kind === 'by') skip();
  return { kind: 'try-best', action, targets, where, key: behind('by', continued) };
});

const attempt = form<Statement>('try', () => {
  if (at('best') && isName(peek(2)) && peek(3).kind === '(' && !isInfix(peek(2)) && skip()) return tryBest();
  const namesPick = peek(2).kind === '(' && nameOf(peek()).text === reading.pick;
  if (reading.pick !== undefined && !namesPick) return { kind: 'try-option', choice: expression() };
  if (at('any') && peek(2).kind !== '(' && skip()) return { kind: 'try' };
  return { kind: 'try', action: name('the name of an action'), arguments: after('(', callArguments) };
});

const onPick = form<Statement>('on', () => {
  name();
  const pick = name('the name of a pick');
  const options = after('(', () => {
    const list = name('a name for the options');
    take(')');
    return list;
  });
  const outer = reading.pick;
  reading.pick = pick.text;
  const body = block();
  reading.pick = outer;
  return { kind: 'on-pick', pick, options, body };
});

const follow = form<Statement>('follow', () => ({ kind: 'follow', policy: policyReference() }));

export const policyStatements: Form<Statement>[] = [attempt, onPick, follow];

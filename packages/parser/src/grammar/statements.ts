import { code } from '../diagnostics/reporter.ts';
import { isName, isWord, type Token } from '../lexer/tokens.ts';
import type { Expression } from '../syntax/expressions.ts';
import type { AssignOperator, Block, Statement } from '../syntax/statements.ts';
import { controlStatements } from './control.ts';
import {
  after,
  at,
  behind,
  demote,
  expected,
  peek,
  report,
  separated,
  skip,
  spanFrom,
  take,
} from './cursor.ts';
import { rule } from './engine.ts';
import { climb, continued, expression, nested } from './expressions.ts';
import { form, forms, meantKeyword, type Form } from './forms.ts';
import { settleFirstWord } from './keyword-or-name.ts';
import { braced, close, endsItem } from './lists.ts';
import { name, text, type } from './names.ts';
import { policyStatements } from './policies.ts';
import { Binding, isInfix } from './precedence.ts';
import { missionSteps } from './steps.ts';

export const block: () => Block = rule(() => {
  const first = peek();
  return { statements: braced(statement), span: spanFrom(first) };
});

/** `others` are the words that may also start a line here, for did-you-mean. */
export function statement(others: readonly string[] = []): Statement | undefined {
  settleFirstWord();
  if (at('on') && peek(2).image !== 'pick') demote();
  return keywordStatements.read() ?? (isMisspelt(others) ? undefined : plainStatement());
}

/** A word with a value right after it can only have been meant as a keyword. */
function isMisspelt(others: readonly string[]): boolean {
  const [word, next] = [peek(), peek(2)];
  const startsValue = isName(next) ? !isInfix(next) : /^(?:a number|a dice roll|\{)$/.test(next.kind);
  if (!isWord(word) || !startsValue || /^(?:not|what_if)$/.test(word.kind)) return false;
  if (word.kind === 'else') {
    report(word, { message: 'this `else` follows no `if`' });
    return true;
  }
  const meant = meantKeyword(word.image, [...keywordStatements.keywords(), ...others]);
  report(word, {
    message: `${code(word.image)} cannot start a statement`,
    label: meant && `did you mean \`${meant}\`?`,
    hint: meant
      ? undefined
      : 'a statement is an assignment, a call, or starts with a word such as `let`, `if` or `for`',
  });
  return true;
}

function plainStatement(): Statement {
  const first = peek();
  if (isInfix(first) && !isName(first) && first.kind !== '-') {
    expected('a statement', {
      hint: `to continue a line, put the ${code(first.image)} at the end of the line above`,
    });
  }
  const target = climb(Binding.or, true);
  if (/^[-+*/]?=$/.test(peek().kind)) {
    const operator = skip().kind as AssignOperator;
    return { kind: 'assign', target, operator, value: continued(), span: spanFrom(first) };
  }
  const unit = at('{') ? turnTaker(target, first) : undefined;
  if (unit) return { kind: 'turn', unit, body: block(), span: spanFrom(first) };
  return { kind: 'expression', expression: target, span: spanFrom(first) };
}

function turnTaker(call: Expression, first: Token): Expression | undefined {
  const isTurn = first.image === 'turn' && call.kind === 'call' && call.callee.kind === 'name';
  return isTurn && call.arguments.length === 1 ? call.arguments[0]?.value : undefined;
}

function local(keyword: 'let' | 'var'): Form<Statement> {
  return form<Statement>(keyword, () => {
    const head = { kind: 'let', mutable: keyword === 'var', name: name(), type: after(':', type) } as const;
    return { ...head, value: head.mutable && head.type && !at('=') ? undefined : behind('=', continued) };
  });
}

const say = form<Statement>('say', () => {
  const parts: (string | Expression)[] = [];
  if (!take('say start', 'text in double quotes')) return { kind: 'say', parts };
  const start = peek(0);
  while (at('say text') || at('hole start')) {
    const token = skip();
    parts.push(token.kind === 'say text' ? String(token.value) : expression());
    if (token.kind === 'hole start') close(token, 'hole end', '`}`');
  }
  close(start, 'say end', '`"`');
  return { kind: 'say', parts };
});

const emit = form<Statement>('emit', () => {
  const written = expression();
  const [callee, values] = written.kind === 'call' ? [written.callee, written.arguments] : [written, []];
  if (callee.kind === 'name') return { kind: 'emit', event: callee.name, arguments: values };
  if (callee.kind === 'member' && !callee.optional) {
    return { kind: 'emit', target: callee.object, event: callee.name, arguments: values };
  }
  const hint = callee.kind === 'member' ? 'make sure of the unit with `if let`, in place of `?.`' : undefined;
  report(written.span, {
    message: '`emit` is followed by an event',
    label: 'as in `emit unit.event(…)`',
    hint,
  });
  return { kind: 'expression', expression: { kind: 'missing', span: written.span } };
});

const play = form<Statement>('play', () => {
  if (endsItem(peek())) return { kind: 'play' };
  const rounds = expression();
  take(at('round') ? 'round' : 'rounds');
  return { kind: 'play', rounds };
});

const simpleStatements = [
  local('let'),
  local('var'),
  say,
  emit,
  play,
  form<Statement>('return', () => ({
    kind: 'return',
    value: endsItem(peek()) || at(',') ? undefined : expression(),
  })),
  form<Statement>('break', () => ({ kind: 'break' })),
  form<Statement>('continue', () => ({ kind: 'continue' })),
  form<Statement>('restart', () => ({ kind: 'restart' })),
  form<Statement>('record', () => ({
    kind: 'record',
    name: name(),
    keys: after('by', () => separated(',', () => nested(Binding.range))),
    value: behind('=', continued),
  })),
  form<Statement>('perform', () => ({ kind: 'perform', value: expression() })),
  form<Statement>('assert', () => ({
    kind: 'assert',
    condition: expression(),
    message: after('else', () => text('a reason')),
  })),
];

const keywordStatements = forms(() => [
  ...controlStatements,
  ...simpleStatements,
  ...policyStatements,
  ...missionSteps,
]);

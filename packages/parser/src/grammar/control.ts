import { isName, type Token } from '../lexer/tokens.ts';
import type { Name } from '../syntax/basics.ts';
import type { Expression } from '../syntax/expressions.ts';
import type { Block, IfStatement, RandomBranch, Statement } from '../syntax/statements.ts';
import { at, behind, continueLine, peek, report, skip, spanFrom, take } from './cursor.ts';
import { ascend, deepen, descend } from './depth.ts';
import { expression, nested } from './expressions.ts';
import { form, type Form } from './forms.ts';
import { braced } from './lists.ts';
import { matchArms } from './match.ts';
import { name } from './names.ts';
import { branches } from './operands.ts';
import { Binding } from './precedence.ts';
import { block, statement } from './statements.ts';

type Head = Pick<IfStatement, 'bindings' | 'condition'>;

function binding(): { name: Name; value: Expression } {
  const bound = name();
  take('=');
  continueLine();
  return { name: bound, value: nested(Binding.not) };
}

function headOf(keyword: 'if' | 'while'): Head {
  if (!at('let') || !(isName(peek(2)) || peek(2).kind === '=')) return { condition: expression() };
  skip();
  const bindings = [binding()];
  while (at(',') && skip()) {
    if (at('line break')) skip();
    if (at('let') && isName(peek(2))) skip();
    bindings.push(binding());
  }
  let condition: Head['condition'];
  if (at('and') && skip()) {
    continueLine();
    if (at('let') && isName(peek(2)))
      report(peek(), {
        message: 'several values are bound with commas',
        hint: `write \`${keyword} let a = …, b = …\``,
      });
    condition = nested(Binding.and);
  }
  if (at('or')) {
    report(peek(), {
      message: `\`or\` cannot follow \`${keyword} let\`, since the value might be missing`,
      hint: `put it in brackets: \`${keyword} let x = e and (a or b)\``,
    });
  }
  return { bindings, condition };
}

/** An `else if` chain is read in a loop and nested afterwards, so that its length costs no stack. */
const conditional = form<Statement>('if', () => {
  const keyword = peek(0);
  const beside = descend(false);
  const head = headOf('if');
  if (at('then') && head.condition && !head.bindings && peek(2).kind !== '{') {
    const value = { ...branches(head.condition), span: spanFrom(keyword) };
    ascend(false, beside);
    return { kind: 'expression', expression: value };
  }

  const then = block();
  const links: { first: Token; head: Head; then: Block }[] = [];
  let otherwise: Block | undefined;
  while (!otherwise && at('else') && peek(2).kind !== '=>' && skip()) {
    continueLine();
    if (at('if')) links.push({ first: skip(), head: headOf('if'), then: block() });
    else otherwise = block();
  }
  if (otherwise) deepen();
  for (const link of links.reverse()) {
    const span = spanFrom(link.first);
    otherwise = { statements: [{ kind: 'if', ...link.head, then: link.then, otherwise, span }], span };
    deepen();
  }
  ascend(false, beside);
  return { kind: 'if', ...head, then, otherwise };
});

function armBody(): Block {
  if (at('{')) return block();
  const first = peek();
  const only = statement();
  deepen();
  return { statements: only ? [only] : [], span: spanFrom(first) };
}

const randomly = form<Statement>('randomly', () => {
  let otherwise: Block | undefined;
  const branch = (): RandomBranch | undefined => {
    const first = peek();
    if (otherwise) report(first, { message: 'nothing can follow the `else` of a `randomly`' });
    if (!at('else')) return { weight: expression(), body: block(), span: spanFrom(first) };
    skip();
    otherwise = block();
    return undefined;
  };
  return { kind: 'randomly', branches: braced(branch), otherwise };
});

export const controlStatements: Form<Statement>[] = [
  conditional,
  randomly,
  form<Statement>('match', () => ({ kind: 'match', subject: expression(), ...matchArms(armBody) })),
  form<Statement>('for', () => ({
    kind: 'for',
    name: name(),
    list: behind('in', expression),
    body: block(),
  })),
  form<Statement>('repeat', () => ({ kind: 'repeat', count: expression(), body: block() })),
  form<Statement>('while', () => ({ kind: 'while', ...headOf('while'), body: block() })),
  form<Statement>('with', () => {
    name();
    return { kind: 'with-dice', stream: name('a name for these dice'), body: block() };
  }),
  form<Statement>('together', () => ({ kind: 'together', body: block() })),
];

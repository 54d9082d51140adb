import { MAX_STREAMS } from '@fray/abi';
import type * as S from '@fray/parser';
import { walk, type Code } from '../analysis/walk.ts';
import { report, type Context } from '../context/context.ts';
import type { Statement } from '../program/index.ts';
import type { Scope } from './scope.ts';
import { checkBlock } from './statements.ts';

function checkStream(context: Context, { text, span }: S.Name): string {
  const { streams } = context.ledger;
  if (!streams.has(text) && streams.add(text).size === MAX_STREAMS + 1)
    report(context, span, `a game has at most ${MAX_STREAMS} names for \`with dice\``);
  return text;
}

function decides(node: Code): boolean {
  return node.kind === 'call'
    ? node.fn.tries === true
    : ['try', 'try-best', 'try-pick', 'follow'].includes(node.kind);
}

export function checkWithDice(scope: Scope, syntax: S.WithDiceStatement): Statement {
  const { context } = scope;
  const [stream, body] = [checkStream(context, syntax.stream), checkBlock(scope, syntax.body)];
  walk(body, (node) => {
    if (!decides(node)) return;
    report(context, node.span, 'a policy cannot decide inside `with dice`', {
      hint: 'Roll inside the block, keep the result in a `var`, and decide after it.',
    });
  });
  return { kind: 'with-dice', stream, body, span: syntax.span };
}

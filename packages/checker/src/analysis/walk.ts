import type { Expression, Named, Statement } from '../program/index.ts';

export type Code = Expression | Statement;

/** Code that has a name and a place, as a declaration does. Its type keeps this list complete. */
const NAMED_CODE: Record<Extract<Code, { name: unknown }>['kind'], true> = {
  'built-in': true,
  record: true,
  pick: true,
  'try-pick': true,
};

/** Whether a part of checked code is a declaration that the code refers to, and not more code. */
export function isDeclaration(part: unknown): part is Named {
  if (typeof part !== 'object' || part === null || !('name' in part && 'span' in part)) return false;
  return !('kind' in part && String(part.kind) in NAMED_CODE);
}

/** Visits code and all it holds, in written order. Returning false skips what a node holds. */
export function walk(nodes: readonly Code[], visit: (node: Code) => unknown): void {
  const waiting = nodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (visit(node) === false) continue;
    const parts = partsOf(node);
    for (let at = parts.length - 1; at >= 0; at--) {
      const part = parts[at];
      if (part) waiting.push(part);
    }
  }
}

/** Whether the code, or any part of it, passes the test. Functions that it calls are not looked into. */
export function contains(code: Code, test: (node: Code) => boolean): boolean {
  let found = false;
  walk([code], (node) => !(found ||= test(node)));
  return found;
}

function valuesIn(text: (string | Expression)[] = []): Expression[] {
  return text.filter((part) => typeof part !== 'string');
}

function partsOf(node: Code): readonly (Code | undefined)[] {
  switch (node.kind) {
    case 'constant':
    case 'param':
    case 'local':
    case 'self':
    case 'own-team':
    case 'team-in-play':
    case 'sole-unit':
    case 'unit-in-play':
    case 'break':
    case 'continue':
    case 'restart':
      return [];
    case 'field':
      return [node.of, node.key, ...(node.indices ?? [])];
    case 'set-field':
      return [node.of, node.key, ...(node.indices ?? []), node.value];
    case 'cell':
      return [node.row];
    case 'chart':
      return [node.row, node.column];
    case 'negate':
    case 'not':
      return [node.operand];
    case 'arithmetic':
    case 'compare':
    case 'and':
    case 'or':
      return [node.left, node.right];
    case 'some':
    case 'bind':
    case 'cast':
    case 'expression':
    case 'set-local':
    case 'return':
      return [node.value];
    case 'record':
      return [...(node.keys ?? []), node.value];
    case 'if':
      return [node.condition, node.then, node.otherwise].flat();
    case 'block':
    case 'what-if':
      return [...node.body, node.value];
    case 'call':
      return [node.receiver, ...node.args];
    case 'built-in':
    case 'follow':
      return node.args;
    case 'do':
      return [...node.args, ...valuesIn(node.title)];
    case 'submission':
      return [node.mission, ...node.args];
    case 'fight':
      return [node.foes, node.level, ...valuesIn(node.title)];
    case 'crawl':
      return node.levels;
    case 'list-change':
      return [node.list, ...node.args];
    case 'make':
      return [...node.args.values()];
    case 'search':
      return [node.from, node.until, node.lambda.body];
    case 'emit-to':
      return [node.subject, node.holder, ...node.args];
    case 'try-best':
      return [node.where, ...node.keys];
    case 'list':
      return node.items;
    case 'range':
      return [node.low, node.high];
    case 'list-operation':
      if ('lambda' in node)
        return [node.list, node.lambda.body, 'argument' in node ? node.argument : undefined];
      if ('keys' in node) return [node.list, ...node.keys];
      return [node.list, 'argument' in node ? node.argument : undefined];
    case 'damage':
    case 'heal':
      return [node.target, node.amount, ...node.details.values(), node.source];
    case 'apply':
      return [node.target, ...node.args.values(), node.stacks];
    case 'pick':
      return [node.team, node.options];
    case 'for':
      return [node.list, ...node.body];
    case 'repeat':
    case 'retry':
      return [node.times, ...node.body];
    case 'while':
      return [node.condition, ...node.body];
    case 'randomly':
      return [...node.arms.flatMap((arm) => [arm.weight, ...arm.body]), ...(node.otherwise ?? [])];
    case 'together':
    case 'with-dice':
    case 'on-pick':
      return node.body;
    case 'turn':
      return [node.unit, ...(node.body ?? [])];
    case 'perform':
      return [node.unit, ...node.targets];
    case 'emit':
      return [node.unit, ...node.args];
    case 'say':
      return valuesIn(node.parts);
    case 'try':
      return node.targets;
    case 'try-pick':
      return [node.choice];
    case 'play':
      return [node.rounds];
    case 'assert':
      return [node.condition, ...valuesIn(node.reason)];
  }
}

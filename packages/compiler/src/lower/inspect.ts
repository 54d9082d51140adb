import type { BuiltIn, Expression, Fn, Program, Statement } from '@fray/checker';

import type { Context } from './context.ts';

type Node = Expression | Statement;

const NODE_KEYS = [
  ...[
    'of',
    'key',
    'row',
    'column',
    'operand',
    'left',
    'right',
    'value',
    'condition',
    'then',
    'otherwise',
    'body',
  ],
  ...[
    'receiver',
    'args',
    'items',
    'low',
    'high',
    'list',
    'lambda',
    'keys',
    'argument',
    'options',
    'times',
    'parts',
  ],
];

function isNode(value: object): value is Node {
  return (
    'kind' in value && 'span' in value && !('name' in value && !('args' in value) && !('options' in value))
  );
}

/** The parts of a node that are code. Only nodes that `isInert` can accept are walked in full. */
function partsOf(node: object): Node[] {
  if ('kind' in node && node.kind === 'constant') return [];
  return Object.entries(node).flatMap(([key, part]: [string, unknown]): Node[] => {
    if (!NODE_KEYS.includes(key)) return [];
    return [part].flat().flatMap((each: unknown) => {
      if (typeof each !== 'object' || each === null) return [];
      return key === 'lambda' ? partsOf(each) : isNode(each) ? [each] : [];
    });
  });
}

/** Whether the expression, or any part of it, passes the test. Functions that it calls are not looked into. */
export function contains(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || partsOf(node).some((part) => contains(part, test));
}

const ACTIVE = new Set<BuiltIn>([
  ...([
    'roll',
    'dice',
    'chance',
    'decide',
    'perform',
    'apply',
    'clear',
    'win',
    'draw',
    'move',
    'revive',
  ] as const),
  ...(['set_benched', 'set_hidden', 'set_hit_amount', 'set_job', 'equip', 'unequip'] as const),
  ...(['spawn', 'recruit', 'replace', 'remove'] as const),
]);
const ACTIVE_KINDS = new Set<Node['kind']>([
  ...([
    'what-if',
    'damage',
    'heal',
    'apply',
    'pick',
    'set-field',
    'restart',
    'randomly',
    'together',
    'turn',
  ] as const),
  ...([
    'perform',
    'emit',
    'record',
    'say',
    'try',
    'try-pick',
    'do',
    'fight',
    'crawl',
    'play',
    'assert',
  ] as const),
]);

/** Whether an expression neither rolls nor changes anything, so that when it is worked out cannot matter. */
export function isInert(program: Program, expression: Expression, visited = new Set<Fn>()): boolean {
  const callActs = (fn: Fn): boolean => {
    if (visited.has(fn)) return false;
    visited.add(fn);
    return fn.body.some((statement) => contains(statement, acts));
  };
  const acts = (node: Node): boolean => {
    if (node.kind === 'built-in') return ACTIVE.has(node.name);
    if (node.kind === 'list-operation') return ['random', 'random_by', 'shuffled'].includes(node.operation);
    if (node.kind === 'field') return node.field.role === 'formula';
    if (node.kind !== 'call') return ACTIVE_KINDS.has(node.kind);
    const overrides = node.fn.owner
      ? program.classes.flatMap((each) => each.methods.get(node.fn.name) ?? [])
      : [];
    return [node.fn, ...overrides].some(callActs);
  };
  return !contains(expression, acts);
}

/** The expression as the designer wrote it. */
export function textOf({ program }: Context, { span }: Expression): string {
  return program.sources.get(span.file)?.slice(span.start, span.end) ?? '';
}

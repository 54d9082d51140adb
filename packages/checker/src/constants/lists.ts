import { decimal } from '@fray/abi';
import {
  isKindOf,
  type Constant,
  type Expression,
  type ListOperation,
  type Local,
} from '../program/index.ts';
import { asBool, asNumber, NO_VALUE, sameConstant } from './operations.ts';

/** A list operation on constants. Those that roll dice have no constant value. */
export function evaluateListOperation(
  node: ListOperation,
  items: Constant[],
  locals: Map<Local, Constant>,
  valueOf: (expression: Expression) => Constant | undefined,
): Constant | undefined {
  const list = (value: Constant[]): Constant => ({ kind: 'list', value });
  const forEach = (parameter: Local, body: Expression): Constant[] | undefined => {
    const results = items.map((item) => (locals.set(parameter, item), valueOf(body)));
    return results.every((result) => result !== undefined) ? results : undefined;
  };

  switch (node.operation) {
    case 'of':
      return list(items.filter((item) => item.kind === 'template' && isKindOf(item.value.class, node.class)));
    case 'where':
    case 'map':
    case 'all': {
      const results = forEach(node.lambda.parameter, node.lambda.body);
      if (!results || node.operation === 'map') return results && list(results);
      const kept = items.filter((_, at) => magnitude(results[at]) === 1);
      return node.operation === 'all' ? asBool(kept.length === items.length) : list(kept);
    }
    case 'min_by':
    case 'max_by':
    case 'sort_by': {
      const keys = node.keys.map((key) => forEach(node.parameter, key));
      if (!keys.every((key) => key !== undefined)) return undefined;
      const sorted = sortedByKeys(items, keys, node.operation === 'max_by' ? -1 : 1);
      return node.operation === 'sort_by' ? list(sorted) : (sorted[0] ?? NO_VALUE);
    }
    case 'take':
    case 'contains':
    case 'at': {
      const argument = valueOf(node.argument);
      if (!argument) return undefined;
      if (node.operation === 'contains') return asBool(items.some((item) => sameConstant(item, argument)));
      const count = decimal.floor(magnitude(argument));
      return node.operation === 'take'
        ? list(items.slice(0, Math.max(0, count)))
        : (items[count - 1] ?? NO_VALUE);
    }
    case 'join': {
      const more = valueOf(node.argument);
      return more?.kind === 'list' ? list([...items, ...more.value]) : undefined;
    }
    case 'count':
      return asNumber(items.length);
    case 'any':
      return asBool(items.length > 0);
    case 'sum':
      return asNumber(items.reduce((total, item) => total + magnitude(item), 0));
    case 'min':
    case 'max':
      return sortedByKeys(items, [items], node.operation === 'max' ? -1 : 1)[0] ?? NO_VALUE;
    case 'first':
      return items[0] ?? NO_VALUE;
    case 'last':
      return items.at(-1) ?? NO_VALUE;
    case 'reversed':
      return list(items.toReversed());
    case 'random':
    case 'random_by':
    case 'several_by':
    case 'shuffled':
      return undefined;
  }
}

function magnitude(constant: Constant | undefined): number {
  return constant?.kind === 'number' || constant?.kind === 'bool' ? Number(constant.value) : 0;
}

function sortedByKeys(items: Constant[], keys: Constant[][], direction: 1 | -1): Constant[] {
  const order = (a: number, b: number): number => {
    const key = keys.find((each) => !decimal.equal(magnitude(each[a]), magnitude(each[b])));
    return key ? direction * (magnitude(key[a]) - magnitude(key[b])) : 0;
  };
  return items
    .map((item, at) => ({ item, at }))
    .sort((a, b) => order(a.at, b.at))
    .map(({ item }) => item);
}

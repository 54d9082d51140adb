import { decimal } from '@fray/abi';
import { walk } from '../analysis/walk.ts';
import {
  isKindOf,
  type Chart,
  type Column,
  type Constant,
  type Expression,
  type FieldPlace,
  type Local,
  type Member,
  type Param,
} from '../program/index.ts';
import { evaluateListOperation } from './lists.ts';
import { arithmetic, asBool, asNumber, compare, FALSE, maths, NO_VALUE, TRUE } from './operations.ts';

/** What an expression may read beyond constants. */
export interface Bindings {
  /** A param's value, in place of the declared one. */
  param?: (param: Param) => Constant | undefined;
  /** A table's or chart's cell, in place of the written one. */
  cell?: (row: Member, column: Column) => Constant | undefined;
  chart?: (chart: Chart, row: Member, column: Member, written: Constant | undefined) => Constant | undefined;
  locals?: Map<Local, Constant>;
  field?: (place: FieldPlace, of: Constant | undefined, key: Constant | undefined) => Constant | undefined;
}

interface Evaluation extends Bindings {
  locals: Map<Local, Constant>;
  params: Map<Param, Constant | undefined>;
  /** How many more list elements may be made or visited. */
  budget: number;
}

/** The value of an expression before any battle: undefined if it is not constant, or would fail. */
export function constantOf(
  expression: Expression,
  valueOf?: (param: Param) => Constant | undefined,
): Constant | undefined {
  return expression.kind === 'constant' ? expression.value : evaluate(expression, { param: valueOf });
}

export function evaluate(expression: Expression, bindings: Bindings): Constant | undefined {
  const locals = new Map(bindings.locals);
  return valueIn({ ...bindings, locals, params: new Map(), budget: 1_000_000 }, expression);
}

/** Params are worked out from the far end of their chain, so that a long one needs no deep stack. */
function valueOfParam(evaluation: Evaluation, wanted: Param): Constant | undefined {
  const { params } = evaluation;
  const waiting = [{ param: wanted, ready: false }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { param, ready } = next;
    if (ready) params.set(param, param.value && valueIn(evaluation, param.value));
    if (params.has(param)) continue;
    const given = evaluation.param?.(param);
    params.set(param, given);
    if (evaluation.param || !param.value) continue;
    waiting.push({ param, ready: true });
    walk([param.value], (node) => {
      if (node.kind === 'param') waiting.push({ param: node.param, ready: false });
    });
  }
  return params.get(wanted);
}

function valueIn(evaluation: Evaluation, node: Expression): Constant | undefined {
  const value = (part: Expression): Constant | undefined => valueIn(evaluation, part);
  switch (node.kind) {
    case 'constant':
      return node.value;
    case 'param':
      return valueOfParam(evaluation, node.param);
    case 'local':
      return evaluation.locals.get(node.local);
    case 'some':
      return value(node.value);
    case 'field':
      return evaluation.field?.(node, node.of && value(node.of), node.key && value(node.key));
    case 'cell': {
      const row = value(node.row);
      if (row?.kind !== 'member' || row.value.dice?.has(node.column)) return undefined;
      return evaluation.cell ? evaluation.cell(row.value, node.column) : row.value.cells.get(node.column);
    }
    case 'chart': {
      const [row, column] = [value(node.row), value(node.column)];
      if (row?.kind !== 'member' || column?.kind !== 'member') return undefined;
      const written = asNumber(node.chart.values[row.value.index]?.[column.value.index]);
      return evaluation.chart ? evaluation.chart(node.chart, row.value, column.value, written) : written;
    }
    case 'negate':
      return arithmetic('-', asNumber(0), value(node.operand));
    case 'not': {
      const operand = value(node.operand);
      return operand?.kind === 'bool' ? asBool(!operand.value) : undefined;
    }
    case 'arithmetic':
      return arithmetic(node.operator, value(node.left), value(node.right));
    case 'compare':
      return compare(node.operator, value(node.left), value(node.right));
    case 'and':
    case 'or': {
      const left = value(node.left);
      if (left?.kind !== 'bool') return undefined;
      return left.value === (node.kind === 'or') ? left : value(node.right);
    }
    case 'bind': {
      const bound = value(node.value);
      if (bound) evaluation.locals.set(node.local, bound);
      return bound && (bound.kind === 'none' ? FALSE : TRUE);
    }
    case 'cast': {
      const unit = value(node.value);
      return unit && (unit.kind === 'template' && isKindOf(unit.value.class, node.to) ? unit : NO_VALUE);
    }
    case 'if': {
      const condition = value(node.condition);
      return condition?.kind === 'bool' ? value(condition.value ? node.then : node.otherwise) : undefined;
    }
    case 'block':
      for (const statement of node.body) {
        const set = statement.kind === 'set-local' && value(statement.value);
        if (!set) return undefined;
        evaluation.locals.set(statement.local, set);
      }
      return value(node.value);
    case 'built-in':
      return maths(node.name, node.args.map(value));
    case 'list': {
      const items = node.items.map(value);
      return items.every((item) => item !== undefined) ? { kind: 'list', value: items } : undefined;
    }
    case 'range': {
      const [low, high] = [value(node.low), value(node.high)];
      if (low?.kind !== 'number' || high?.kind !== 'number') return undefined;
      const length = Math.max(0, decimal.floor(high.value - low.value) + 1);
      if (!((evaluation.budget -= length) >= 0)) return undefined;
      return {
        kind: 'list',
        value: Array.from({ length }, (_, at) => ({ kind: 'number', value: low.value + at })),
      };
    }
    case 'list-operation': {
      const list = value(node.list);
      if (list?.kind !== 'list' || (evaluation.budget -= list.value.length) < 0) return undefined;
      return evaluateListOperation(node, list.value, evaluation.locals, value);
    }
    default:
      return undefined;
  }
}

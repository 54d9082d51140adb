import { MAX_LIST, required } from '@fray/abi';
import type { Expression, Lambda, Statement } from '@fray/checker';
import {
  elementAt,
  forEach,
  kindOfList,
  listAt,
  mostOf,
  reserve,
  type List,
  type Stream,
} from '../../emit/lists/list.ts';
import { wholeCount } from '../../emit/lists/transforms.ts';
import { kindOf } from '../../emit/representation.ts';
import { bind, type Scope } from '../../emit/scope.ts';
import { isInert, onlyRolls } from '../../emit/source.ts';
import type { Kind, Value } from '../../ir/ir.ts';
import * as v from '../../ir/values.ts';
import { lower } from '../expressions.ts';
import { lowerStatements } from '../statements.ts';
import { lowerList, stepOf } from './expressions.ts';

// The solver cares how likely each result is, and not in what order the dice fall. So its builds use up each die of a
// pool as it is rolled, where a list of them would make a state of every way that they can fall.

type Operation = Expression & { kind: 'list-operation' };

function streamOf(kind: Kind, most: Value, each: Stream['each']): Stream {
  return { form: 'stream', kind, most, stable: false, each };
}

/** The sides of a single die, if nothing can change how many they are. */
function sidesOf(e: Expression | undefined): Expression | undefined {
  const [count, sides] = e?.kind === 'built-in' && e.name === 'dice' ? e.args : [];
  const isOne = count?.kind === 'constant' && count.value.kind === 'number' && count.value.value === 1;
  const isFixed = sides?.kind === 'constant' || (sides?.kind === 'local' && !sides.local.mutable);
  return isOne && isFixed ? sides : undefined;
}

/** Whether it is the faces of like dice, which may be rolled one by one whatever happens in between. */
export function isPlainPool(e: Expression): boolean {
  if (e.kind === 'block') return isPlainPool(e.value);
  if (e.kind === 'list-operation')
    return e.operation === 'map' && e.list.kind === 'range' && sidesOf(e.lambda.body) !== undefined;
  if (e.kind !== 'list') return false;
  const sides = sidesOf(e.items[0]);
  return sides !== undefined && e.items.every((item) => sidesOf(item) === sides);
}

function stepped(s: Scope, e: Operation & { lambda: Lambda }): Stream {
  const source = walkedOnce(s, e.list);
  const step = stepOf(s, e.lambda);
  const kind = e.operation === 'map' ? kindOf(e.lambda.body.type) : kindOfList(source);
  return streamOf(kind, mostOf(source), (visit) =>
    forEach(s, source, step.span, 1, (element, inner) => {
      const result = s.c.keep(step.apply(element, inner));
      if (e.operation === 'map') visit(result);
      else s.c.when(result, () => visit(element));
    }),
  );
}

/** Dice that explode. */
function gathered(s: Scope, { local, list, body, span }: Statement & { kind: 'for' }): Stream {
  const source = walkedOnce(s, list);
  return streamOf('number', v.int(MAX_LIST), (gather) =>
    forEach(s, source, span, 1, (element, inner) => {
      bind(inner, local, element);
      lowerStatements({ ...inner, gather }, body);
    }),
  );
}

/** For `take` after sorting numbers by themselves: it holds only the best so far, in order. */
function kept(
  s: Scope,
  { list: sorted, argument, span }: Operation & { argument: Expression },
): List | undefined {
  const { c } = s;
  if (sorted.kind !== 'list-operation' || sorted.operation !== 'sort_by') return undefined;
  const [key, ...others] = sorted.keys;
  const face = key?.kind === 'negate' ? key.operand : key;
  const isByItself = face?.kind === 'local' && face.local === sorted.parameter && face.type.kind === 'number';
  if (!isByItself || others.length > 0 || !isInert(c.program, argument)) return undefined;

  const source = walkedOnce(s, sorted.list);
  const room = c.keep(v.min(wholeCount(lower(s, argument)), mostOf(source)));
  const address = reserve(c, room, 8, span);
  const length = c.variable(v.ZERO);
  const put = (at: Value, value: Value): void =>
    c.store(c.cells.list.number, value, v.add(address, v.mul(at, 8)));
  forEach(s, source, span, 1, (element) => {
    const carried = c.variable(element);
    c.count(v.ZERO, c.read(length), 1, c.counted(span), (at) => {
      const [held, next] = [elementAt(c, address, 'number', at), c.read(carried)];
      c.when(key === face ? v.lt(next, held) : v.gt(next, held), () => {
        put(at, next);
        c.set(carried, held);
      });
    });
    c.when(v.lt(v.get(length), room), () => {
      put(v.get(length), v.get(carried));
      c.set(length, v.add(v.get(length), 1));
    });
  });
  c.store(c.cells.list.length, v.get(length), address);
  return listAt(c, address, 'number', span);
}

/** A list for code that goes through it once and changes nothing. For the solver, its dice are rolled on the way. */
export function walkedOnce(s: Scope, e: Expression): List {
  const { c } = s;
  if (c.plan.dice !== 'asked' || isInert(c.program, e)) return lowerList(s, e);
  if (e.kind === 'block') {
    const loop = e.body.at(-1);
    if (e.value.kind === 'local' && e.value.local.isGathered && loop?.kind === 'for')
      return gathered(s, loop);
    lowerStatements(s, e.body);
    return walkedOnce(s, e.value);
  }
  if (e.kind === 'list' && isPlainPool(e)) {
    const count = v.int(e.items.length);
    return streamOf('number', count, (visit) =>
      c.count(v.ZERO, count, 1, c.counted(e.span, e.items.length), () =>
        visit(c.keep(lower(s, required(e.items[0])))),
      ),
    );
  }
  if (e.kind !== 'list-operation') return lowerList(s, e);
  if ((e.operation === 'where' || e.operation === 'map') && onlyRolls(c.program, e.lambda.body))
    return stepped(s, e);
  return (e.operation === 'take' ? kept(s, e) : undefined) ?? lowerList(s, e);
}

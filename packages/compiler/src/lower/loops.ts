import type { Code, Statement } from '@fray/checker';
import { feedsMaximum } from '../battle/maximums.ts';
import { requireWhole } from '../emit/dice.ts';
import { poolOf } from '../emit/field-cells.ts';
import { forEach, settle, type List } from '../emit/lists/list.ts';
import { bind, type Scope } from '../emit/scope.ts';
import { doesNothingBut } from '../emit/source.ts';
import type { LoopOptions } from '../ir/builder.ts';
import type { Label, Step } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { forEachStep } from '../ir/walk.ts';
import { lower } from './expressions.ts';
import { lowerList } from './lists/expressions.ts';
import { isPlainPool, walkedOnce } from './lists/walked-once.ts';
import { lowerStatements } from './statements.ts';

/** A loop over this few elements is written out, so that each pass knows its element. */
const UNROLLED = 3;
const SUSPECT_REPEATS = 100_000;

function lowerPass(s: Scope, body: Statement[], end: Label): void {
  const cleanups = s.cleanups.length;
  s.c.block((label) =>
    lowerStatements({ ...s, break: { label: end, cleanups }, continue: { label, cleanups } }, body),
  );
}

/** Writes a loop. If it assigns to a list declared outside it, what it puts on the scratch stack has to stay. */
function keepingLists(s: Scope, write: () => void): void {
  const lists = [...s.locals].flatMap(([local, binding]) =>
    local.type.kind === 'list' && 'variable' in binding ? [binding.variable] : [],
  );
  const steps = s.c.gather(write);
  const loops: (Step & LoopOptions)[] = [];
  let escapes = false;
  if (lists.length > 0) {
    forEachStep(steps, (step) => {
      if (step.do === 'loop') loops.push(step);
      escapes ||= step.do === 'set' && lists.includes(step.variable);
    });
  }
  if (escapes) for (const loop of loops) loop.releases = false;
  for (const step of steps) s.c.emit(step);
}

/** Whether a loop's body leaves its list as it is, so that it can be walked with no copy. */
function outlasts({ c }: Scope, list: List, body: Statement[]): boolean {
  if (list.form !== 'stream' || !list.isLineUp) return false;
  const isHarmless = (node: Code): boolean =>
    node.kind === 'set-field' && !node.field.pool && !poolOf(c, node.field) && !feedsMaximum(c, node.field);
  return body.every((statement) => doesNothingBut(c.program, statement, isHarmless));
}

export function lowerFor(s: Scope, { local, list, body, span }: Statement & { kind: 'for' }): void {
  const isRolledOnTheWay = s.c.plan.dice === 'asked' && isPlainPool(list);
  const listed = (isRolledOnTheWay ? walkedOnce : lowerList)(s, list);
  const elements = isRolledOnTheWay || outlasts(s, listed, body) ? listed : settle(s.c, listed, list.span);
  keepingLists(s, () =>
    s.c.block((end) =>
      forEach(s, elements, span, UNROLLED, (element, inner) => {
        bind(inner, local, element);
        lowerPass(inner, body, end);
      }),
    ),
  );
}

export function lowerRepeat(s: Scope, { times, body, span }: Statement & { kind: 'repeat' }): void {
  const { c } = s;
  const count = v.convert(requireWhole(c, lower(s, times), 'the number of repeats', times.span), 'i32');
  const trips = Math.max(0, v.known(count) ?? Infinity);
  const options = { ...c.counted(span, trips), isSuspect: trips > SUSPECT_REPEATS };
  keepingLists(s, () => c.count(v.ZERO, count, 1, options, (_, end) => lowerPass(s, body, end)));
}

export function lowerWhile(s: Scope, { condition, body }: Statement & { kind: 'while' }): void {
  const { c } = s;
  keepingLists(s, () =>
    c.loop({ ...c.counted(condition.span), isSuspect: true }, (end) => {
      c.jumpIf(v.not(lower(s, condition)), end);
      lowerPass(s, body, end);
    }),
  );
}

import { MAX_ROLL } from '@fray/abi';
import { behaviourCode, contains, type Code, type Status } from '@fray/checker';
import type { Span } from '@fray/parser';
import { Context } from '../emit/context.ts';
import { requireWhole } from '../emit/dice.ts';
import { wholeCount } from '../emit/lists/transforms.ts';
import { asNumber, asUnit, trace } from '../emit/notes.ts';
import { memberScope } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from '../lower/expressions.ts';
import { byHolder, forEachAttached } from './attachments.ts';
import { unitChanged } from './maximums.ts';
import { clearOne, expire, heldCell } from './statuses.ts';

/** A number of stacks that the designer gives. Less than none is none. */
export function stackCount(c: Context, given: Value, span: Span): Value {
  return c.keep(
    v.convert(requireWhole(c, v.min(v.max(given, 0), MAX_ROLL), 'a number of stacks', span), 'i32'),
  );
}

function changeStacks(c: Context, status: Status, unit: Value, attachment: Value, by: Value): void {
  c.increase(c.cells.attachment.stacks, by, attachment);
  c.increase(heldCell(c, status), by, unit);
}

/** As many of them as the limit leaves room for. */
export function addStacks(
  c: Context,
  status: Status,
  unit: Value,
  attachment: Value,
  count: Value,
  limit: Value,
): void {
  const room = v.sub(wholeCount(v.min(limit, MAX_ROLL)), c.load(c.cells.attachment.stacks, attachment));
  changeStacks(c, status, unit, attachment, c.keep(v.max(v.min(count, room), 0)));
}

function tellStacks(c: Context, status: Status, unit: Value): void {
  trace(c, 'stacks', () => ({
    unit: asUnit(unit),
    status: status.name,
    stacks: asNumber(c.load(heldCell(c, status), unit)),
  }));
}

/** `clear(u, S, stacks: n)`. The oldest applications go first. */
export function clearStacks(c: Context, bearer: Value, which: Value, count: Value): void {
  c.invoke('clear_stacks', {}, [bearer, which, count], (unit, wanted, total) => {
    const left = c.variable(total);
    forEachAttached(c, 'status', unit, (attachment, cause) =>
      c.when(v.and(v.eq(cause, wanted), v.gt(v.get(left), 0)), () => {
        const [taken, stacks] = [c.read(left), c.load(c.cells.attachment.stacks, attachment)];
        const takeSome = (status: Status): void => {
          changeStacks(c, status, unit, attachment, v.neg(taken));
          tellStacks(c, status, unit);
        };
        c.set(left, v.sub(taken, stacks));
        c.when(
          v.ge(taken, stacks),
          () => clearOne(c, unit, attachment, cause, false),
          () =>
            byHolder(
              c,
              cause,
              c.facts.statuses.all().filter(({ stacking }) => stacking.kind === 'up-to'),
              takeSome,
            ),
        );
      }),
    );
  });
}

/** `stacks = n` inside a status, which expires at 0. One that has ended stays so. */
export function setOwnStacks(c: Context, own: Value, wanted: Value): void {
  c.invoke('set_stacks', {}, [own, wanted], (attachment, count) => {
    const { bearer, cause, stacks } = c.cells.attachment;
    const [unit, before] = [c.load(bearer, attachment), c.load(stacks, attachment)];
    const change = (status: Status): void => {
      const { stacking } = status;
      if (stacking.kind !== 'up-to') return;
      const s = memberScope(c, status, { at: unit, of: status.bearer }, attachment);
      const by = c.keep(v.sub(count, before));
      c.when(
        v.gt(by, 0),
        () => addStacks(c, status, unit, attachment, by, lower(s, stacking.limit)),
        () => changeStacks(c, status, unit, attachment, by),
      );
      c.when(v.ne(c.load(stacks, attachment), before), () => tellStacks(c, status, unit));
      unitChanged(c, unit);
    };
    const setters = c.facts.statuses
      .all()
      .filter((status) =>
        c.facts.once('sets stacks', status, () =>
          behaviourCode(status).some((code) => contains(code, setsStacks)),
        ),
      );
    byHolder(c, c.load(cause, attachment), setters, (status) =>
      c.when(
        count,
        () => change(status),
        () => expire(c, status, attachment),
      ),
    );
  });
}

function setsStacks(node: Code): boolean {
  return node.kind === 'built-in' && node.name === 'set_own_stacks';
}

import { VISITORS_LOSE, VISITORS_WIN } from '@fray/abi';
import type { Task } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { asOneOf, asTemplate, asUnit, milestone } from '../emit/notes.ts';
import { anyUnit, scopeOf, type Scope } from '../emit/scope.ts';
import { isOfClass, teamAt } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { bindAll, lowerBody } from '../lower/calls.ts';
import { lower } from '../lower/expressions.ts';
import { compactAttachments } from './attachments.ts';
import { announceStageEnd, clearStage } from './stages.ts';
import { forEachUnit } from './unit-lists.ts';

function taskScope(c: Context, task: Task, at: Value, args: Value[]): Scope {
  const s = scopeOf(c, {
    self: { at, of: task.bearer },
    team: teamAt(c, 0),
    credit: { source: at, cause: v.ZERO },
  });
  bindAll(s, task.parameters, args);
  return s;
}

/** The member who does the task, or else minus the number of the reason why none can. */
function performerOf(c: Context, task: Task, args: Value[]): Value {
  const [best, bestEase] = [c.variable(v.int(-1)), c.variable(v.number(0))];
  forEachUnit(c, 'living', teamAt(c, 0), (unit) =>
    c.block((unfit) => {
      c.jumpIf(v.not(isOfClass(c, anyUnit(unit), task.bearer)), unfit);
      const s = taskScope(c, task, unit, args);
      task.requirements.forEach(({ condition }, at) =>
        c.unless(lower(s, condition), () => {
          c.set(best, v.select(v.eq(v.get(best), -1), v.int(-at - 2), v.get(best)));
          c.jump(unfit);
        }),
      );
      const ease = c.keep(task.ease ? lower(s, task.ease) : v.number(0));
      c.when(v.or(v.lt(v.get(best), 0), v.gt(ease, v.get(bestEase))), () => {
        c.set(best, unit);
        c.set(bestEase, ease);
      });
    }),
  );
  return c.read(best);
}

/** Gives whether it was done. Its stage has been announced. */
export function doTask(c: Context, task: Task, step: Value, given: Value[]): Value {
  return c.invoke(
    'task',
    { key: [task], result: 'i32', span: task.span, outlined: true },
    [step, ...given],
    (stage, ...args) => {
      const performer = performerOf(c, task, args);
      const reasons = ['nobody in the team can do it', ...task.requirements.map(({ message }) => message)];
      const perform = (): void => {
        const template = (): Value => c.load(c.cells.unit.template, performer);
        milestone(c, 'performer', () => ({
          unit: asUnit(performer),
          template: asTemplate(template()),
          task: task.name,
        }));
        lowerBody(taskScope(c, task, performer, args), task.effect);
        announceStageEnd(c, stage, v.int(VISITORS_WIN), v.ZERO);
        // Most tasks leave nothing behind that has to be cleared.
        if (c.facts.statuses.all().length > 0 || c.isWritten(c.cells.unit.summoned)) clearStage(c);
        else compactAttachments(c);
      };
      const refuse = (): void =>
        announceStageEnd(c, stage, v.int(VISITORS_LOSE), v.ZERO, asOneOf(reasons, v.neg(performer)));
      c.when(v.gt(performer, 0), perform, refuse);
      return v.gt(performer, 0);
    },
  );
}

import { MAX_DEPTH, MAX_STEPS } from '@fray/abi';
import { Builder } from '../ir/builder.ts';
import type { Cell, Label, Loop, Module, Routine, Step } from '../ir/ir.ts';
import { get, gt, int, ltUnsigned, or, sub, ZERO, type Operand } from '../ir/values.ts';
import { bodiesOf, rewrite } from '../ir/walk.ts';
import type { CallGraph } from './call-graph.ts';

/** Code that is sure to finish within this many loop steps and calls goes uncounted, and so costs nothing. */
const UNCOUNTED = 256;
/** Past the limit the battle runs on a little, to give the loop that took most of the steps the blame. */
const LAST_STEP = MAX_STEPS + MAX_STEPS / 100;

/**
 * Stops runaway loops and chains of calls. Narrow code pays for a loop as it starts, as if it would run in full. That can
 * only count too many, and then the wide code counts again.
 */
export function enforceLimits(module: Module, graph: CallGraph, isNarrow: boolean): void {
  const { steps, depth } = module.control;
  const b = new Builder();
  const lastStep = isNarrow ? MAX_STEPS : LAST_STEP;
  const tick = (cell: Cell, limit: number, site: number, by: Operand = 1): Step[] =>
    b.gather(() =>
      b.when(ltUnsigned(int(limit), b.increase(cell, by)), () => b.emit({ do: 'fail', site, details: [] })),
    );

  const atEntry = new Map<Label, Step[]>();
  const tickSuspect = ({ label }: Loop, site: number): Step[] =>
    b.gather(() => {
      const [now, before] = [b.increase(steps, 1), { kind: steps.kind }];
      atEntry.set(label, [{ do: 'load', variable: before, cell: steps, base: ZERO }]);
      const isToBlame = or(gt(sub(now, get(before)), MAX_STEPS / 2), gt(now, LAST_STEP));
      b.when(gt(now, MAX_STEPS), () => b.when(isToBlame, () => b.emit({ do: 'fail', site, details: [] })));
    });
  const noteEntry = (step: Step): Step | Step[] =>
    step.do === 'loop' ? [...(atEntry.get(step.label) ?? []), step] : step;

  const uncounted = new Map<Routine, number>();
  const costOf = (body: Step[]): number => body.reduce((sum, step) => sum + costOfStep(step), 0);
  const costOfStep = (step: Step): number => {
    if (step.do === 'call') return uncounted.get(step.routine) ?? 0;
    if (step.do !== 'loop') return Math.max(0, ...bodiesOf(step).map(costOf));
    const cost = step.trips * (1 + costOf(step.body));
    if (step.site === undefined) return 0;
    if (cost <= UNCOUNTED) return cost;
    const most = step.isSuspect
      ? undefined
      : (step.most ?? (step.trips <= UNCOUNTED ? int(step.trips) : undefined));
    if (isNarrow && most) atEntry.set(step.label, tick(steps, lastStep, step.site, most));
    else if (step.isSuspect && !isNarrow && !module.comparesStops)
      step.body.unshift(...tickSuspect(step, step.site));
    else step.body.unshift(...tick(steps, lastStep, step.site));
    return 0;
  };

  // The uncounted calls that a body makes whichever way it branches are counted along with it.
  const certain = new Map<Routine, number>();
  const certainIn = (body: Step[]): number =>
    body.reduce((sum, step) => sum + (step.do === 'call' ? (certain.get(step.routine) ?? 0) : 0), 0);

  for (const routine of graph.order) {
    const { sites } = routine;
    const cost = costOf(routine.body) + (sites ? 1 : 0);
    if (atEntry.size > 0) routine.body = rewrite(routine.body, noteEntry);
    atEntry.clear();
    const calls = certainIn(routine.body) + (sites ? 1 : 0);
    const recursive = graph.recursive.has(routine);
    if (sites && (recursive || cost > UNCOUNTED)) {
      routine.body.unshift(...tick(steps, lastStep, sites.steps, calls));
    } else {
      uncounted.set(routine, cost);
      certain.set(routine, calls);
    }
    if (sites && recursive) {
      routine.body = [
        ...tick(depth, MAX_DEPTH, sites.depth),
        ...routine.body,
        ...b.gather(() => b.increase(depth, -1)),
      ];
    }
  }

  // A halt skips the ends of the routines it leaves, so whatever catches it sets the depth back.
  if (![...graph.recursive].some((routine) => routine.sites)) return;
  for (const routine of graph.order) {
    routine.body = rewrite(routine.body, (step) => {
      if (step.do !== 'catch') return step;
      return b.gather(() => {
        const before = b.load(depth);
        b.emit(step);
        b.store(depth, before);
      });
    });
  }
}

import { MAX_STEPS } from '@fray/abi';
import { Builder } from '../ir/builder.ts';
import type { Cell, Label, Loop, Routine, Step, Variable } from '../ir/ir.ts';
import { get, int, ltUnsigned, sub } from '../ir/values.ts';
import { assignedBy, assignmentsIn, forEachReadBy, readsIn, someStep, withBodies } from '../ir/walk.ts';
import type { Effects } from './effects.ts';

// `enemies.where(e => not enemies.any(…))` walks the foes once for each foe, to the same answer. Such an inner loop runs
// where it is written the first time that it is reached, so it fails as it would have, and after that gives what it kept.

const HARMLESS = new Set<Step['do']>(['set', 'if', 'switch', 'block', 'loop', 'bail']);

function hasLoop(steps: Step[]): boolean {
  return someStep(steps, (step) => step.do === 'loop');
}

class Hoister extends Builder {
  private readonly assignments;
  private readonly reads;

  constructor(
    private readonly routine: Routine,
    private readonly effects: Effects,
    private readonly stepCount: Cell,
  ) {
    super();
    this.assignments = assignmentsIn(routine.body);
    this.reads = readsIn(routine.body);
  }

  /** The outermost loops come first, since they save the most. */
  readonly walk = (steps: Step[]): Step[] =>
    steps.flatMap((step) =>
      step.do === 'loop' && hasLoop(step.body) ? this.hoistFrom(step) : withBodies(step, this.walk),
    );

  private hoistFrom(loop: Loop): Step[] {
    const mayChange = this.effects.of(loop.body);
    const added: Variable[] = [];
    const varying = new Set(assignmentsIn(loop.body).keys());
    const search = (steps: Step[]): Step[] => {
      const searched: Step[] = [];
      const settled: Variable[] = [];
      let run: Step[] = [];
      for (const step of steps) {
        const assigned = [...assignmentsIn([step]).keys()];
        if (this.isInvariant(step, varying, mayChange)) {
          run.push(step);
          for (const variable of assigned) if (varying.delete(variable)) settled.push(variable);
          continue;
        }
        for (const variable of assigned) varying.add(variable);
        const inner = (body: Step[]): Step[] => (hasLoop(body) ? search(body) : body);
        searched.push(...this.once(run, added), withBodies(step, inner));
        run = [];
      }
      for (const variable of settled) varying.add(variable);
      return [...searched, ...this.once(run, added)];
    };
    const body = this.walk(search(loop.body));
    return [...this.gather(() => added.forEach((variable) => this.set(variable, 0))), { ...loop, body }];
  }

  /** Whether it only works something out, from what is the same in every pass. It may count its steps. */
  private isInvariant(step: Step, varying: Set<Variable>, mayChange: (cell: Cell) => boolean): boolean {
    const own = assignmentsIn([step]);
    const labels = new Set<Label>();
    return !someStep([step], (part) => {
      const isInner = part !== step;
      let varies = false;
      const note = (variable: Variable | undefined): void => {
        if (variable && varying.has(variable))
          varies ||= !isInner || own.get(variable) !== this.assignments.get(variable);
      };
      forEachReadBy(part, note);
      // An assignment that may be skipped leaves what was there.
      if (isInner) note(assignedBy(part));
      if (varies) return true;
      if (part.do === 'block' || part.do === 'loop') labels.add(part.label);
      if (part.do === 'jump') return !labels.has(part.label);
      if (part.do !== 'load' && part.do !== 'store') return !HARMLESS.has(part.do);
      if (part.cell === this.stepCount) return !isInner;
      return part.do === 'store' || !(part.cell.isFixed || (part.cell.safe && !mayChange(part.cell)));
    });
  }

  /** Notes in `added` the variables that have to start at 0. */
  private once(run: Step[], added: Variable[]): Step[] {
    if (!hasLoop(run)) return run;
    const { stepCount } = this;
    const ownReads = readsIn(run);
    const kept = [...assignmentsIn(run).keys()]
      .filter((each) => each === this.routine.result || ownReads.get(each) !== this.reads.get(each))
      .map((variable) => ({ variable, copy: { ...variable } }));
    const [isKnown, cost]: [Variable, Variable] = [{ kind: 'i32', isTruth: true }, { kind: 'i32' }];
    added.push(isKnown, cost, ...kept.map(({ copy }) => copy));
    const recall = (): void => {
      // The wide code takes these steps again, and both have to meet the limit.
      this.bailIf(ltUnsigned(int(MAX_STEPS), this.increase(stepCount, get(cost))));
      for (const { variable, copy } of kept) this.set(variable, get(copy));
    };
    const ask = (): void => {
      const before = this.load(stepCount);
      run.forEach((step) => this.emit(step));
      for (const { variable, copy } of kept) this.set(copy, get(variable));
      this.set(cost, sub(this.load(stepCount), before));
      this.set(isKnown, 1);
    };
    return this.gather(() => this.when(get(isKnown), recall, ask));
  }
}

/** For narrow code, which may bail. */
export function askOncePerLoop(routine: Routine, effects: Effects, stepCount: Cell): void {
  routine.body = new Hoister(routine, effects, stepCount).walk(routine.body);
}

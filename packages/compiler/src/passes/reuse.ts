import type { Cell, Label, Loop, Routine, Step, Variable } from '../ir/ir.ts';
import { get, int, not, TRUE } from '../ir/values.ts';
import { append, assignedBy, forEachStep, reassigned, withValues } from '../ir/walk.ts';
import type { Effects } from './effects.ts';
import { Evaluator } from './evaluator.ts';
import { meet, type Path } from './knowledge.ts';
import { constantOf, isConstant, testOf, type Term } from './terms.ts';

type StepOf<Kind extends Step['do']> = Step & { do: Kind };

/**
 * Value numbering: whatever has been loaded, worked out or tested is not done again. Rules ask the same question
 * in a `when`, a policy and a body, and V8 neither merges loads nor sees through two branches on one condition.
 */
export function reuseValues(routine: Routine, effects: Effects): void {
  routine.body = new Reuser(reassigned(routine.body), effects).walk(routine.body);
}

class Reuser extends Evaluator {
  private readonly atLabels = new Map<Label, Path>();
  private readonly cells = new Set<Cell>();
  /** Every assignment so far to a variable that has several. */
  private readonly assignments: Variable[] = [];

  constructor(
    changing: Set<Variable>,
    private readonly effects: Effects,
  ) {
    super(changing);
  }

  walk(steps: Step[]): Step[] {
    const walked: Step[] = [];
    for (const step of steps) {
      if (!this.known.path) break;
      const variable = assignedBy(step);
      if (variable && this.changing.has(variable)) this.assignments.push(variable);
      append(walked, this.visit(step));
    }
    return walked;
  }

  private visit(step: Step): Step | Step[] {
    const { known, atLabels } = this;
    switch (step.do) {
      case 'set': {
        const { value, term } = this.evaluate(step.value);
        this.assign(step.variable, term);
        return { do: 'set', variable: step.variable, value };
      }
      case 'load':
        return this.load(step);
      case 'store':
        return this.store(step);
      case 'if':
        return this.branch(step);
      case 'bail':
        return this.bail(step);
      case 'switch':
        return this.switch(step);
      case 'loop':
        return this.loop(step);
      case 'block': {
        const body = this.walk(step.body);
        known.path = meet(known.path, atLabels.get(step.label));
        return { do: 'block', label: step.label, body };
      }
      case 'jump':
        atLabels.set(step.label, meet(atLabels.get(step.label), known.path));
        known.path = undefined;
        return step;
      default: {
        const evaluated = withValues(step, (value) => this.evaluate(value).value);
        if (step.do === 'fail') known.path = undefined;
        else this.forgetCells([step]);
        if (step.do === 'call' && step.variable) this.assign(step.variable);
        return evaluated;
      }
    }
  }

  private forgetCells(steps: Step[]): void {
    const mayChange = this.effects.of(steps);
    for (const cell of this.cells) if (!cell.isFixed && mayChange(cell)) this.known.forget(cell);
  }

  private remember(cell: Cell, base: Term, term: Term): void {
    if (!cell.safe || term.value.kind !== cell.kind) return;
    this.cells.add(cell);
    this.known.learn(cell, base, term);
  }

  private load({ variable, cell, base: written }: StepOf<'load'>): Step {
    const base = this.evaluate(written);
    const held = this.known.about(cell, base.term)?.value;
    const value = held && this.ready(held);
    const term = this.assign(variable, held);
    if (!held) this.remember(cell, base.term, term);
    return value ? { do: 'set', variable, value } : { do: 'load', variable, cell, base: base.value };
  }

  private store({ cell, ...written }: StepOf<'store'>): Step[] {
    const [base, { value, term }] = [this.evaluate(written.base), this.evaluate(written.value)];
    if (this.known.about(cell, base.term)?.value === term) return [];
    const isElsewhere = (other: Term | undefined): boolean =>
      other !== undefined && other !== base.term && isConstant(other) && isConstant(base.term);
    this.known.forget(cell, isElsewhere);
    this.remember(cell, base.term, term);
    if (!cell.safe || this.ready(term)) return [{ do: 'store', cell, base: base.value, value }];
    const variable = { kind: value.kind };
    this.assign(variable, term);
    return [
      { do: 'set', variable, value },
      { do: 'store', cell, base: base.value, value: get(variable) },
    ];
  }

  private bail(step: StepOf<'bail'>): Step | Step[] {
    const { value: condition, term } = this.evaluate(step.condition);
    const truth = this.truthOf(term);
    if (truth === false) return [];
    if (truth) this.known.path = undefined;
    else this.assume(term, false);
    return { do: 'bail', condition: truth ? TRUE : condition };
  }

  private branch(step: StepOf<'if'>): Step | Step[] {
    const { known, assignments } = this;
    const { value, term } = this.evaluate(step.condition);
    const truth = this.truthOf(term);
    if (truth !== undefined) return this.walk(truth ? step.then : step.otherwise);

    // A flag that only says whether something is there need not be worked out.
    const { atom, negated } = testOf(term);
    const tested = atom.value.kind === 'i32' ? this.ready(atom) : undefined;
    const condition = tested ? (negated ? not(tested) : tested) : value;
    const [before, firstAssignment] = [known.path, assignments.length];
    const side = (steps: Step[], isThen: boolean): { steps: Step[]; path: Path; time: number } => {
      known.path = before?.slice();
      this.assume(term, isThen);
      return { steps: this.walk(steps), path: known.path, time: known.time() };
    };
    const [then, otherwise] = [side(step.then, true), side(step.otherwise, false)];
    const assigned = [...new Set(assignments.slice(firstAssignment))];
    const valuesOn = (path: Path): (Term | undefined)[] => {
      known.path = path;
      return assigned.map((variable) => known.about(variable)?.value);
    };
    const [ifSo, ifNot] = [valuesOn(then.path), valuesOn(otherwise.path)];
    known.path = meet(then.path, otherwise.path);
    if (then.path && otherwise.path) {
      known.guard(atom, negated, then.path, then.time);
      assigned.forEach((variable, at) => {
        const [a, b] = [ifSo[at], ifNot[at]];
        if (a && b && a !== b) this.hold(variable, this.terms.apply('select', variable.kind, [term, a, b]));
      });
    }
    return { do: 'if', condition, then: then.steps, otherwise: otherwise.steps, mostly: step.mostly };
  }

  private switch(step: StepOf<'switch'>): Step | Step[] {
    const { known } = this;
    const { value, term } = this.evaluate(step.value);
    const chosen = constantOf(term);
    if (chosen !== undefined) {
      return this.walk(step.cases.find(({ values }) => values.includes(chosen))?.body ?? step.otherwise);
    }
    const before = known.path;
    let after: Path;
    const arm = (body: Step[], [only, second]: number[]): Step[] => {
      known.path = before?.slice();
      if (only !== undefined && second === undefined) this.assumeEqual(term, this.terms.of(int(only)));
      const steps = this.walk(body);
      after = meet(after, known.path);
      return steps;
    };
    const cases = step.cases.map(({ values, body }) => ({ values, body: arm(body, values) }));
    const otherwise = arm(step.otherwise, []);
    known.path = after;
    return { do: 'switch', value, cases, otherwise };
  }

  /** Takes all that is known to stay true from pass to pass, and tries again without whatever does not. */
  private calmLoop(step: Loop): Step {
    const { known, atLabels } = this;
    const labelsBefore = [...atLabels];
    for (let assumed = known.path; ;) {
      known.forgetGuards();
      known.path = assumed?.slice();
      const body = this.walk(step.body);
      const kept = known.withoutDropped(meet(assumed, atLabels.get(step.label)));
      if (String(kept) === String(assumed)) return { ...step, body };
      assumed = kept;
      atLabels.clear();
      for (const [label, path] of labelsBefore) atLabels.set(label, path);
    }
  }

  private loop(step: Loop): Step {
    if (step.isCalm) return this.calmLoop(step);
    this.forgetCells(step.body);
    forEachStep(step.body, (inner) => {
      const variable = assignedBy(inner);
      if (variable) this.known.forget(variable);
    });
    return { ...step, body: this.walk(step.body) };
  }
}

import type { Label, Routine, Step, Value } from '../ir/ir.ts';
import { importedRoutine } from '../ir/imports.ts';
import { convert, known, ZERO } from '../ir/values.ts';
import { instructionFor, ValueWriter } from './expressions.ts';
import type { Instructions } from './instructions.ts';
import { typeOf, type Locals } from './locals.ts';
import { hasVectors } from './vectors.ts';

/** `memory.copy` is a call into V8's runtime, so short copies are written out. */
const WRITTEN_OUT_COPY = 512;
/** A few comparisons predict better than one indirect jump. */
const COMPARED_CASES = 4;
/** V8 allows no longer table of jumps. */
const LONGEST_TABLE = 65_000;

export const FAIL = importedRoutine('fail');

type StepOf<Kind extends Step['do']> = Step & { do: Kind };

export class StepWriter {
  private readonly value: (value: Value) => void;

  constructor(
    private readonly out: Instructions,
    private readonly locals: Locals,
    private readonly indexOf: (routine: Routine) => number,
  ) {
    this.value = new ValueWriter(out, locals).write;
  }

  readonly write = (step: Step): void => {
    const { out, locals, value } = this;
    switch (step.do) {
      case 'set':
        value(step.value);
        return out.write('local.set', locals.of(step.variable));
      case 'load':
        value(step.base);
        out.access(instructionFor(typeOf(step.cell.kind), 'load'), step.cell.offset);
        return out.write('local.set', locals.of(step.variable));
      case 'store':
        value(step.base);
        value(step.value);
        return out.access(instructionFor(typeOf(step.cell.kind), 'store'), step.cell.offset);
      case 'if':
        return this.branch(step);
      case 'block':
      case 'loop':
        out.open(step.do, step.label);
        step.body.forEach(this.write);
        return out.close();
      case 'jump':
        return out.branch('br', step.label);
      case 'call':
        step.args.forEach(value);
        out.call(this.indexOf(step.routine), step.routine.name);
        return step.variable && out.write('local.set', locals.of(step.variable));
      case 'switch':
        return this.holding(step.value, (chosen) => this.switch(step, chosen));
      case 'copy':
        return this.copy(step);
      case 'fail':
        out.integer(step.site);
        for (let at = 0; at < 3; at++) value(convert(step.details[at] ?? ZERO, 'f64'));
        out.call(this.indexOf(FAIL), FAIL.name);
        return out.write('unreachable');
      case 'bail':
        value(step.condition);
        out.open('if');
        out.write('unreachable');
        return out.close();
      default:
        throw new Error(`${step.do} should have been lowered`);
    }
  };

  /** Works out an `i32` once, and gives `use` a way to put it on the stack. */
  private holding(value: Value, use: (push: () => void) => void): void {
    if (!('args' in value)) return use(() => this.value(value));
    this.locals.withSpare('i32', (local) => {
      this.value(value);
      this.out.write('local.set', local);
      use(() => this.out.write('local.get', local));
    });
  }

  private branch({ condition, then, otherwise, mostly }: StepOf<'if'>): void {
    const { out } = this;
    const first = then[0];
    this.value(condition);
    if (mostly !== undefined) out.hint(mostly);
    else if (first?.do === 'jump' && otherwise.length === 0) return out.branch('br_if', first.label);
    out.open('if');
    then.forEach(this.write);
    if (otherwise.length > 0) out.otherwise();
    otherwise.forEach(this.write);
    out.close();
  }

  private copy({ to, from, size }: StepOf<'copy'>): void {
    const { out } = this;
    const bytes = known(size) ?? Infinity;
    if (bytes > WRITTEN_OUT_COPY || !hasVectors()) {
      [to, from, size].forEach(this.value);
      return out.write('memory.copy');
    }
    this.holding(to, (target) =>
      this.holding(from, (source) => {
        for (let at = 0; at < bytes; at += 16) {
          target();
          source();
          out.access('v128.load', at);
          out.access('v128.store', at);
        }
      }),
    );
  }

  private switch({ cases, otherwise }: StepOf<'switch'>, chosen: () => void): void {
    const { out } = this;
    const [end, rest]: [Label, Label] = [{}, {}];
    const arms = cases.map(({ values, body }) => ({ values, body, label: {} }));
    for (const label of [end, rest, ...arms.map((arm) => arm.label).reverse()]) out.open('block', label);
    const targets = arms.flatMap(({ values, label }) => values.map((each) => [each, label] as const));
    this.dispatch(chosen, new Map(targets), rest);
    for (const { body } of arms) {
      out.close();
      body.forEach(this.write);
      out.branch('br', end);
    }
    out.close();
    otherwise.forEach(this.write);
    out.close();
  }

  private dispatch(chosen: () => void, targets: Map<number, Label>, rest: Label): void {
    const { out } = this;
    const keys = [...targets.keys()];
    const least = keys.reduce((lowest, key) => Math.min(lowest, key), Infinity);
    const first = least >= 0 && least < 64 ? 0 : least;
    const span = keys.reduce((highest, key) => Math.max(highest, key + 1 - first), 0);
    if (keys.length <= COMPARED_CASES || span > Math.min(256 + 16 * keys.length, LONGEST_TABLE)) {
      targets.forEach((label, key) => {
        chosen();
        out.integer(key);
        out.write('i32.eq');
        out.branch('br_if', label);
      });
      return out.branch('br', rest);
    }
    chosen();
    if (first !== 0) {
      out.integer(first);
      out.write('i32.sub');
    }
    out.table([...Array.from({ length: span }, (_, at) => targets.get(first + at) ?? rest), rest]);
  }
}

import type { Span } from '@fray/parser';
import { isTruth } from './fold.ts';
import type { Cell, Kind, Label, Loop, Routine, Step, Value, Variable } from './ir.ts';
import { add, ge, get, known, max, not, sub, valueOf, ZERO, type Operand } from './values.ts';

export type LoopOptions = Partial<
  Pick<Loop, 'trips' | 'most' | 'passes' | 'site' | 'releases' | 'isSuspect' | 'isRounds'>
>;

export interface Case {
  values: number[];
  body: () => void;
}

/**
 * Writes steps in the order they run. Every value it hands out keeps its meaning whatever comes after,
 * and a branch on a constant leaves no trace.
 */
export class Builder {
  private steps: Step[] = [];

  emit(step: Step): void {
    this.steps.push(step);
  }

  /** The steps that `write` emits, kept apart. */
  gather(write: () => void): Step[] {
    const outer = this.steps;
    const gathered: Step[] = (this.steps = []);
    write();
    this.steps = outer;
    return gathered;
  }

  /** Works a value out once, for use many times. */
  keep(value: Value): Value {
    if (!('args' in value)) return value;
    const variable = { kind: value.kind, isTruth: isTruth(value) };
    this.set(variable, value);
    return get(variable);
  }

  variable(start: Value): Variable {
    const variable = { kind: start.kind, isTruth: false };
    this.set(variable, start);
    return variable;
  }

  set(variable: Variable, value: Operand): void {
    this.emit({ do: 'set', variable, value: valueOf(value, variable.kind) });
  }

  /** What the variable holds now. */
  read(variable: Variable): Value {
    return get(this.variable(get(variable)));
  }

  load(cell: Cell, base: Value = ZERO): Value {
    const variable = { kind: cell.kind, isTruth: cell.isTruth };
    this.emit({ do: 'load', variable, cell, base });
    return get(variable);
  }

  store(cell: Cell, value: Operand, base: Value = ZERO): void {
    this.emit({ do: 'store', cell, base, value: valueOf(value, cell.kind) });
  }

  /** Adds to a cell, and gives the sum. */
  increase(cell: Cell, by: Operand, base: Value = ZERO): Value {
    const sum = this.keep(add(this.load(cell, base), by));
    this.store(cell, sum, base);
    return sum;
  }

  /** Loads the cells now, and gives a function that stores those values back. */
  remember(...cells: Cell[]): () => void {
    const kept = cells.map((cell) => ({ cell, value: this.load(cell) }));
    return () => kept.forEach(({ cell, value }) => this.store(cell, value));
  }

  copy(to: Value, from: Value, size: Operand, saves = false): void {
    if (size !== 0) this.emit({ do: 'copy', to, from, size: valueOf(size, 'i32'), saves });
  }

  call(routine: Routine, args: Value[], span?: Span): Value {
    const variable = routine.result && { kind: routine.result.kind };
    this.emit({ do: 'call', variable, routine, args, span });
    return variable ? get(variable) : ZERO;
  }

  when(condition: Value, then: () => void, otherwise?: () => void, mostly?: boolean): void {
    const truth = known(condition);
    if (truth !== undefined) return (truth ? then : otherwise)?.();
    const ifSo = this.gather(then);
    const ifNot = otherwise ? this.gather(otherwise) : [];
    if (ifSo.length + ifNot.length > 0)
      this.emit({ do: 'if', condition, then: ifSo, otherwise: ifNot, mostly });
  }

  /** As `when`, for what is rare in any game, such as the end of a battle. */
  seldom(condition: Value, then: () => void): void {
    this.when(condition, then, undefined, false);
  }

  usually(condition: Value, then: () => void): void {
    this.when(condition, then, undefined, true);
  }

  unless(condition: Value, body: () => void): void {
    this.when(not(condition), body);
  }

  /** Like `select`, but only the side taken is run. */
  either(condition: Value, kind: Kind, then: () => Operand, otherwise: () => Operand): Value {
    const truth = known(condition);
    if (truth !== undefined) return valueOf((truth ? then : otherwise)(), kind);
    const result = { kind, isTruth: kind === 'i32' };
    const give = (side: () => Operand) => (): void => {
      const value = valueOf(side(), kind);
      result.isTruth &&= isTruth(value);
      this.set(result, value);
    };
    this.when(condition, give(then), give(otherwise));
    return get(result);
  }

  /** Without `otherwise`, the value is known to match one of the cases. */
  switch(value: Value, cases: Case[], otherwise?: () => void): void {
    const chosen = known(value);
    if (chosen !== undefined)
      return (cases.find((each) => each.values.includes(chosen))?.body ?? otherwise)?.();
    const listed = otherwise ? cases : cases.slice(0, -1);
    const rest = otherwise ?? cases.at(-1)?.body;
    if (listed.length === 0) return rest?.();
    const gathered = listed.map(({ values, body }) => ({ values, body: this.gather(body) }));
    this.emit({ do: 'switch', value, cases: gathered, otherwise: rest ? this.gather(rest) : [] });
  }

  /** Jumping to the label leaves the block. */
  block(write: (end: Label) => void): void {
    const label = {};
    this.emit({ do: 'block', label, body: this.gather(() => write(label)) });
  }

  jump(label: Label): void {
    this.emit({ do: 'jump', label });
  }

  jumpIf(condition: Value, label: Label): void {
    this.when(condition, () => this.jump(label));
  }

  /** Repeats until the body jumps to `end`. */
  loop(options: LoopOptions, write: (end: Label) => void): void {
    this.block((end) => {
      const label = {};
      const body = this.gather(() => {
        write(end);
        this.jump(label);
      });
      this.emit({ do: 'loop', label, body, trips: Infinity, site: undefined, releases: true, ...options });
    });
  }

  /** Counts from `from` up to, but not including, `to`. */
  count(
    from: Value,
    to: Value,
    by: number,
    options: LoopOptions,
    write: (at: Value, end: Label) => void,
  ): void {
    const limit = this.keep(to);
    const next = this.variable(from);
    const most = max(sub(limit, from), 0);
    const span = known(most);
    this.loop({ most, passes: span && Math.ceil(span / by), ...options }, (end) => {
      const at = this.read(next);
      this.jumpIf(ge(at, limit), end);
      this.set(next, add(at, by));
      write(at, end);
    });
  }

  bailIf(condition: Value): void {
    if (known(condition) !== 0) this.emit({ do: 'bail', condition });
  }

  halt(): void {
    this.emit({ do: 'halt' });
  }

  suspend(): void {
    this.emit({ do: 'suspend' });
  }

  catchHalt(write: () => void): void {
    this.emit({ do: 'catch', body: this.gather(write) });
  }
}

export function nothing(): void {}

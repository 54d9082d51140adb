import { isTruth, operation } from '../ir/fold.ts';
import type { Value, Variable } from '../ir/ir.ts';
import { get, int, ZERO } from '../ir/values.ts';
import { ANY_INTEGER, boundsOf, type Bounds } from './bounds.ts';
import { Knowledge } from './knowledge.ts';
import { constantOf, isConstant, Terms, testOf, type Term } from './terms.ts';

/** A value in its cheapest form at some point, with what it is known to be. */
export interface Evaluated {
  value: Value;
  term: Term;
}

/** How far into a condition the walk looks for what follows from it. */
const DEEPEST_INFERENCE = 6;

/** Works out values in the light of what is known at one point of a routine. */
export class Evaluator {
  readonly terms = new Terms();
  readonly known = new Knowledge();
  /** These stand in the place of a base, in the facts that bound a term. */
  private readonly atLeast = this.terms.unknown('i32');
  private readonly atMost = this.terms.unknown('i32');

  constructor(readonly changing: Set<Variable>) {}

  evaluate(value: Value): Evaluated {
    if (value.op === 'get') {
      const term = this.narrow(this.known.about(value.variable)?.value ?? this.hold(value.variable));
      return { value: this.ready(term) ?? value, term };
    }
    if (!('args' in value)) return { value, term: this.terms.of(value) };
    const { op, kind } = value;
    const parts = value.args.map((arg) => this.evaluate(arg));
    const args = parts.map(({ term }) => term);
    const term = this.narrow(this.terms.apply(op, kind, args));
    const asWritten = (): Value =>
      operation(
        op,
        kind,
        parts.map((part) => part.value),
      );
    return { value: this.ready(term) ?? this.shortened(term, parts) ?? asWritten(), term };
  }

  /** A constant or a variable that gives the term here. */
  ready(term: Term): Value | undefined {
    if (isConstant(term)) return term.value;
    const holder = this.known.holderOf(term);
    return holder && get(holder);
  }

  /** Notes that a variable now holds a term, or something unknown. */
  assign(variable: Variable, given?: Term): Term {
    this.known.forget(variable);
    return this.hold(variable, given?.value.kind === variable.kind ? given : undefined);
  }

  /** Notes what a variable has been found to hold. */
  hold(variable: Variable, term = this.terms.unknown(variable.kind, variable.isTruth)): Term {
    // Bounds are worked out for each variable as a whole, so one that changes would pass on wider ones.
    const canStandIn = !isConstant(term) && !(variable.kind === 'number' && this.changing.has(variable));
    this.known.learn(variable, undefined, term, canStandIn);
    return term;
  }

  /** Whether the term is other than zero, if that is known. */
  truthOf(term: Term): boolean | undefined {
    const { atom, negated } = testOf(term);
    const fact = isConstant(atom) ? { value: atom } : this.known.about(atom);
    const isSet = fact ? constantOf(fact.value) !== 0 : this.truthByBounds(atom);
    return isSet === undefined ? undefined : isSet !== negated;
  }

  assume(condition: Term, truth: boolean, depth = 0): void {
    const { atom, negated } = testOf(condition);
    if (depth > DEEPEST_INFERENCE || isConstant(atom)) return;
    const isSet = truth !== negated;
    const value = isSet ? (isTruth(atom.value) ? int(1) : undefined) : ZERO;
    this.known.learn(atom, undefined, value && this.terms.of(value));
    this.known.recall(atom, !isSet);
    const [a, b, c] = atom.args;
    if (!a || !b) return;
    if (isSet ? atom.op === 'and' || (atom.op === 'select' && constantOf(c) === 0) : atom.op === 'or') {
      this.assume(a, isSet, depth + 1);
      this.assume(b, isSet, depth + 1);
    }
    if (a.value.kind !== 'i32') return;
    if (isSet && atom.op === 'eq') this.assumeEqual(a, b);
    if (atom.op === 'lt') this.assumeOrder(isSet ? a : b, isSet ? b : a, Number(isSet));
  }

  assumeEqual(a: Term, b: Term): void {
    if (isConstant(a) !== isConstant(b))
      this.known.learn(isConstant(a) ? b : a, undefined, isConstant(a) ? a : b);
  }

  /** Notes that `high` is at least `gap` above `low`, where one of them is a constant. */
  private assumeOrder(low: Term, high: Term, gap: number): void {
    const [least, most] = [constantOf(low), constantOf(high)];
    if (least !== undefined) this.known.learn(high, this.atLeast, this.terms.of(int(least + gap)));
    if (most !== undefined) this.known.learn(low, this.atMost, this.terms.of(int(most - gap)));
  }

  private readonly shown = (term: Term): Bounds => [
    constantOf(this.known.about(term, this.atLeast)?.value) ?? ANY_INTEGER[0],
    constantOf(this.known.about(term, this.atMost)?.value) ?? ANY_INTEGER[1],
  ];

  private truthByBounds(atom: Term): boolean | undefined {
    const [left, right] = atom.args;
    if (atom.op !== 'lt' || !left || !right) {
      const [low, high] = boundsOf(atom, this.shown);
      return low > 0 || high < 0 ? true : undefined;
    }
    const [a, b] = [boundsOf(left, this.shown), boundsOf(right, this.shown)];
    return left.value.kind !== 'i32' ? undefined : a[1] < b[0] ? true : a[0] >= b[1] ? false : undefined;
  }

  /** What the branches taken so far make of a term. */
  private narrow(term: Term): Term {
    const equal = isConstant(term) ? term : this.known.about(term)?.value;
    if (equal) return equal;
    const [a, b, c] = term.args;
    if (term.op === 'add' && a && b && isTruth(a.value) && isTruth(b.value)) {
      const parts = [this.narrow(a), this.narrow(b)];
      if (parts.every(isConstant)) return this.terms.apply('add', 'i32', parts);
    }
    const floor = term.op === 'max' && term.value.kind === 'i32' ? constantOf(b) : undefined;
    if (a && floor !== undefined && boundsOf(a, this.shown)[0] >= floor) return a;
    const truth = a && (term.op === 'not' || term.op === 'select') ? this.truthOf(a) : undefined;
    if (truth === undefined) return term;
    return b && c ? this.narrow(truth ? b : c) : this.terms.of(int(!truth));
  }

  /** For a term that came out simpler than it was written: one of its parts, or one operation on what is ready. */
  private shortened(term: Term, parts: Evaluated[]): Value | undefined {
    const valueOf = (wanted: Term): Value | undefined =>
      parts.find((part) => part.term === wanted)?.value ?? this.ready(wanted);
    // Unlike a division, a difference of integers is safe to work out anywhere.
    const operandOf = (arg: Term): Value | undefined =>
      arg.op === 'sub' && arg.value.kind === 'i32' && term.op === 'mul'
        ? this.shortened(arg, parts)
        : valueOf(arg);
    const [whole, args] = [valueOf(term), term.args.map(operandOf)];
    if (whole || !term.op || !args.every((arg) => arg !== undefined)) return whole;
    return operation(term.op, term.value.kind, args);
  }
}

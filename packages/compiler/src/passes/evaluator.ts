import { isTruth, operation } from '../ir/fold.ts';
import type { Value, Variable } from '../ir/ir.ts';
import { get, int, ZERO } from '../ir/values.ts';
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
    return fact && (constantOf(fact.value) !== 0) !== negated;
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
    if (isSet && atom.op === 'eq' && a.value.kind === 'i32') this.assumeEqual(a, b);
  }

  assumeEqual(a: Term, b: Term): void {
    if (isConstant(a) !== isConstant(b)) this.known.learn(isConstant(a) ? b : a, undefined, isConstant(a) ? a : b);
  }

  /** What the branches taken so far make of a term. */
  private narrow(term: Term): Term {
    const equal = isConstant(term) ? term : this.known.about(term)?.value;
    if (equal) return equal;
    const [a, b, c] = term.args;
    const truth = a && (term.op === 'not' || term.op === 'select') ? this.truthOf(a) : undefined;
    if (truth === undefined) return term;
    return b && c ? this.narrow(truth ? b : c) : this.terms.of(int(!truth));
  }

  /** For a term that came out simpler than it was written: one of its parts, or one operation on what is ready. */
  private shortened(term: Term, parts: Evaluated[]): Value | undefined {
    const valueOf = (wanted: Term): Value | undefined =>
      parts.find((part) => part.term === wanted)?.value ?? this.ready(wanted);
    const [whole, args] = [valueOf(term), term.args.map(valueOf)];
    if (whole || !term.op || !args.every((arg) => arg !== undefined)) return whole;
    return operation(term.op, term.value.kind, args);
  }
}

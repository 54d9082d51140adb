import { constant, isTruth, operation } from '../ir/fold.ts';
import type { Kind, Operator, Value } from '../ir/ir.ts';

/** A value as far as it is known. Two that are worked out in the same way from the same things are one object. */
export interface Term {
  id: number;
  /** A constant, or a stand-in that `operation` can fold around. */
  value: Value;
  op: Operator | undefined;
  args: Term[];
}

/** What a branch on some term comes down to: whether `atom` is other than zero, or with `negated`, zero. */
export interface Test {
  atom: Term;
  negated: boolean;
}

export function constantOf(term: Term | undefined): number | undefined {
  return term?.value.op === 'const' ? term.value.value : undefined;
}

export function isConstant({ value }: Term): boolean {
  return value.op !== 'get';
}

export function testOf(term: Term): Test {
  let [atom, negated] = [term, false];
  for (;;) {
    const [first, then, otherwise] = [atom.args[0], constantOf(atom.args[1]), constantOf(atom.args[2])];
    const isFlag =
      atom.op === 'select' && then !== undefined && otherwise !== undefined && !then !== !otherwise;
    if (!first || (atom.op !== 'not' && !isFlag)) return { atom, negated };
    [atom, negated] = [first, negated !== (atom.op === 'not' || !then)];
  }
}

function areOpposite(a: Term, b: Term): boolean {
  if (!isTruth(a.value) || !isTruth(b.value)) return false;
  const [one, other] = [testOf(a), testOf(b)];
  return one.atom === other.atom && one.negated !== other.negated;
}

/** The first operand, if the term is this operation with this 64-bit constant. */
function before(term: Term | undefined, op: Operator, operand: bigint): Term | undefined {
  const second = term?.args[1]?.value;
  return term?.op === op && second?.op === 'const64' && second.value === operand ? term.args[0] : undefined;
}

export class Terms {
  private readonly known = new Map<string, Term>();
  private readonly byValue = new Map<Value, Term>();

  /** Equal to no other. */
  unknown(kind: Kind, truth = false): Term {
    return this.add({ op: 'get', kind, variable: { kind, isTruth: truth } }, undefined, []);
  }

  /** For a constant, or an operation on terms' values. */
  of(value: Value): Term {
    if ('args' in value) {
      return this.apply(
        value.op,
        value.kind,
        value.args.map((arg) => this.of(arg)),
      );
    }
    if (value.op === 'get') return this.byValue.get(value) ?? this.unknown(value.kind);
    const key = `${value.kind} ${Object.is(value.value, -0) ? '-0' : value.value}`;
    return this.known.get(key) ?? this.remember(key, this.add(value, undefined, []));
  }

  apply(op: Operator, kind: Kind, args: Term[]): Term {
    const key = `${op} ${kind} ${args[0]?.id} ${args[1]?.id} ${args[2]?.id}`;
    return (
      this.known.get(key) ?? this.remember(key, this.simplified(op, kind, args) ?? this.fold(op, kind, args))
    );
  }

  private fold(op: Operator, kind: Kind, args: Term[]): Term {
    const values = args.map(({ value }) => value);
    const folded = operation(op, kind, values);
    if (!('args' in folded) || folded.args !== values) return this.of(folded);
    const truth = op === 'select' ? values.slice(1).every(isTruth) && kind === 'i32' : isTruth(folded);
    return this.add({ op: 'get', kind, variable: { kind, isTruth: truth } }, op, args);
  }

  /** What needs a look inside the operands, or to know that two are the same. */
  private simplified(op: Operator, kind: Kind, [a, b, c]: Term[]): Term | undefined {
    if (op === 'shrUnsigned' && a?.op === 'mul' && b) return this.topBits(a, b);
    if (a?.value.kind !== 'i32') return undefined;
    if (op === 'not') {
      const { atom, negated } = testOf(a);
      if (negated && isTruth(atom.value)) return atom;
      const plain = negated ? this.apply('not', kind, [atom]) : atom;
      return plain === a ? undefined : this.apply('not', kind, [plain]);
    }
    if (!b) return undefined;
    if (op === 'select' && c) {
      const { atom, negated } = testOf(a);
      if (atom !== a) return this.apply(op, kind, negated ? [atom, c, b] : [atom, b, c]);
      if (kind !== 'i32' || constantOf(b) !== 1 || constantOf(c) !== 0) return undefined;
      return this.apply('not', kind, [this.apply('not', kind, [a])]);
    }
    if (op === 'and' || op === 'or') {
      if (a === b || (b.op === op && b.args.includes(a))) return b;
      if (a.op === op && a.args.includes(b)) return a;
    }
    if (a === b && (op === 'eq' || op === 'lt' || op === 'sub'))
      return this.of(constant(kind, Number(op === 'eq')));
    if (op === 'sub' && a.op === b.op && constantOf(a.args[1]) !== undefined && a.args[1] === b.args[1])
      return this.gap(a, b);
    if (op === 'add' && a.op === 'add') {
      const [first, second] = a.args;
      const rest =
        first && second && (areOpposite(second, b) ? first : areOpposite(first, b) ? second : undefined);
      if (rest) return this.apply(op, kind, [rest, this.of(constant(kind, 1))]);
    }
    // Whether there are two legal actions, where one always is, or both go together.
    const [flag, other] = b.op === 'add' ? b.args : [];
    if (
      op === 'lt' &&
      constantOf(a) === 1 &&
      flag &&
      isTruth(flag.value) &&
      (other === flag || constantOf(other) === 1)
    )
      return flag;
    const isLogic = op === 'and' || op === 'or' || op === 'add';
    return isLogic && areOpposite(a, b) ? this.of(constant(kind, Number(op !== 'and'))) : undefined;
  }

  /** One less the other, where both have the same constant added or as a factor, like two rolls set against each other. */
  private gap({ op, args: [a, shared] }: Term, { args: [b] }: Term): Term | undefined {
    if (!a || !b || !shared || (op !== 'add' && op !== 'mul')) return undefined;
    const bare = this.apply('sub', 'i32', [a, b]);
    return op === 'add' ? bare : this.apply(op, 'i32', [bare, shared]);
  }

  /** A draw below a power of two, as `drawBelow` writes it, is the top bits of the word that was drawn. */
  private topBits({ args: [top, count] }: Term, { value: shift }: Term): Term | undefined {
    const word = before(before(top, 'or', 1n), 'shrUnsigned', 32n);
    if (!word || count?.value.op !== 'const64' || shift.op !== 'const64' || shift.value !== 32n)
      return undefined;
    const bits = Math.log2(Number(count.value.value));
    if (!Number.isInteger(bits) || bits < 1 || bits > 31) return undefined;
    return this.apply('shrUnsigned', 'i64', [word, this.of(constant('i64', 64 - bits))]);
  }

  private add(value: Value, op: Operator | undefined, args: Term[]): Term {
    const term = { id: this.byValue.size, value, op, args };
    this.byValue.set(value, term);
    return term;
  }

  private remember(key: string, term: Term): Term {
    this.known.set(key, term);
    return term;
  }
}

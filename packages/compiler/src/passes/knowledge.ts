import { entryOf } from '@fray/abi';
import type { Cell, Variable } from '../ir/ir.ts';
import type { Term } from './terms.ts';

/** That a variable, a cell at some base, or a term has a value. Without one, that the term is not zero. */
interface Fact {
  bit: number;
  subject: Subject;
  base: Term | undefined;
  value: Term | undefined;
  /** When it was last made untrue, on any path. */
  spoiltAt: number;
}

type Subject = Variable | Cell | Term;

/** The facts that hold at some point, one bit each. Undefined where control cannot be. */
export type Path = number[] | undefined;

/** What held at the end of one side of a branch. It holds again wherever the same test comes out the same way. */
interface Guard {
  bit: number;
  negated: boolean;
  facts: Fact[];
  madeAt: number;
}

/** Older facts about one subject are dropped, which keeps the pass linear. */
const REMEMBERED = 24;

export function meet(a: Path, b: Path): Path {
  return a && b ? a.map((word, at) => word & (b[at] ?? 0)) : (a ?? b)?.slice();
}

/** What is known at one point of a routine, as a pass walks it in written order. */
export class Knowledge {
  path: Path = [];
  private readonly all: (Fact | undefined)[] = [];
  private readonly bySubject = new Map<Subject, Fact[]>();
  private readonly holders = new Map<Term, Fact[]>();
  private readonly guards = new Map<Term, Guard[]>();
  private clock = 0;

  about(subject: Subject, base?: Term): Pick<Fact, 'value'> | undefined {
    return this.bySubject.get(subject)?.findLast((fact) => fact.base === base && this.holds(fact.bit));
  }

  /** The first variable that was given this value and still has it. */
  holderOf(term: Term): Variable | undefined {
    const isCurrent = (fact: Fact): boolean => fact.spoiltAt < Infinity && this.holds(fact.bit);
    return this.holders.get(term)?.find(isCurrent)?.subject as Variable | undefined;
  }

  /** The same fact learnt on two paths is one, so it outlives their meeting. */
  learn(subject: Subject, base: Term | undefined, value: Term | undefined, canHold = false): void {
    const facts = entryOf(this.bySubject, subject, () => []);
    let fact = facts.find((each) => each.base === base && each.value === value);
    if (!fact) {
      fact = { bit: this.all.length, subject, base, value, spoiltAt: -1 };
      this.all.push(fact);
      if (canHold && value)
        keepRecent(
          entryOf(this.holders, value, () => []),
          fact,
        );
      const dropped = keepRecent(facts, fact);
      if (dropped) dropped.spoiltAt = Infinity;
    }
    this.set(fact.bit);
  }

  forget(subject: Subject, isSpared?: (base: Term | undefined) => boolean): void {
    const { path } = this;
    for (const fact of this.bySubject.get(subject) ?? []) {
      if (isSpared?.(fact.base)) continue;
      fact.spoiltAt = this.clock;
      if (path && fact.bit >> 5 < path.length)
        path[fact.bit >> 5] = (path[fact.bit >> 5] ?? 0) & ~(1 << fact.bit);
    }
  }

  /** Once two sides have met, keeps what only one of them knew. `madeAt` is the `time` at that side's end. */
  guard(atom: Term, negated: boolean, side: number[], madeAt: number): void {
    const facts: Fact[] = [];
    side.forEach((word, at) => {
      for (let left = word & ~(this.path?.[at] ?? 0); left !== 0; left &= left - 1) {
        const fact = this.all[32 * at + 31 - Math.clz32(left & -left)];
        if (fact) facts.push(fact);
      }
    });
    const bit = this.all.push(undefined) - 1;
    keepRecent(
      entryOf(this.guards, atom, () => []),
      { bit, negated, facts, madeAt },
    );
    this.set(bit);
  }

  recall(atom: Term, negated: boolean): void {
    for (const guard of this.guards.get(atom) ?? []) {
      if (guard.negated !== negated || !this.holds(guard.bit)) continue;
      for (const fact of guard.facts) if (fact.spoiltAt < guard.madeAt) this.set(fact.bit);
    }
  }

  forgetGuards(): void {
    this.guards.clear();
  }

  /** Without the facts that had to make room, which nothing has kept up to date since. */
  withoutDropped(path: Path): Path {
    this.all.forEach((fact, bit) => {
      if (path && fact?.spoiltAt === Infinity && bit >> 5 < path.length)
        path[bit >> 5] = (path[bit >> 5] ?? 0) & ~(1 << bit);
    });
    return path;
  }

  time(): number {
    return ++this.clock;
  }

  private holds(bit: number): boolean {
    return (((this.path?.[bit >> 5] ?? 0) >> bit) & 1) === 1;
  }

  private set(bit: number): void {
    const { path } = this;
    if (!path) return;
    while (path.length <= bit >> 5) path.push(0);
    path[bit >> 5] = (path[bit >> 5] ?? 0) | (1 << bit);
  }
}

/** Gives the item that had to make room. */
function keepRecent<Item>(list: Item[], item: Item): Item | undefined {
  return list.push(item) > REMEMBERED ? list.shift() : undefined;
}

import { Builder, nothing } from '../ir/builder.ts';
import type { Label, Module, Routine, Step, Variable } from '../ir/ir.ts';
import { get, ZERO } from '../ir/values.ts';
import { labelsIn, rewrite, sizeOf, withBodies } from '../ir/walk.ts';
import type { CallGraph } from './call-graph.ts';
import { shareFrame } from './frames.ts';

/** Sizes in steps. The time and memory that V8 and the later passes take grow faster than a routine does. */
const SIZES = { longest: 5_000, piece: 800 };

type Switch = Step & { do: 'switch' };

/** Runs of neighbours, each about as large as a piece. */
function runsOf<T>(items: T[], piece: number, sizeOfItem: (item: T) => number): T[][] {
  const runs: T[][] = [];
  let size = Infinity;
  for (const item of items) {
    const added = sizeOfItem(item);
    if (size + added > piece) {
      runs.push([]);
      size = 0;
    }
    size += added;
    runs.at(-1)?.push(item);
  }
  return runs;
}

class Splitter {
  readonly pieces: Routine[] = [];
  readonly frame: Variable = { kind: 'i32' };

  constructor(
    private readonly name: string,
    private readonly piece: number,
  ) {}

  /** The same steps, with enough of them moved into pieces to leave no more than a piece's worth. */
  shorten(steps: Step[]): Step[] {
    let shortened = steps.map((step) => {
      const inner = withBodies(step, (body) => this.shorten(body));
      return inner.do === 'switch' ? this.shortenSwitch(inner) : inner;
    });
    for (let before = Infinity, size = sizeOf(shortened); size > this.piece && size < before;) {
      shortened = runsOf(shortened, this.piece, (step) => sizeOf([step])).flatMap((run) => this.outline(run));
      [before, size] = [size, sizeOf(shortened)];
    }
    return shortened;
  }

  private shortenSwitch(step: Switch): Switch {
    if (sizeOf([step]) <= 2 * this.piece) return step;
    const cases = runsOf(step.cases, this.piece, ({ body }) => 1 + sizeOf(body)).map((run) => ({
      values: run.flatMap(({ values }) => values),
      body: this.outline([{ ...step, cases: run.slice(0, -1), otherwise: run.at(-1)?.body ?? [] }]),
    }));
    return cases.length < step.cases.length ? this.shortenSwitch({ ...step, cases }) : { ...step, cases };
  }

  /** Makes a piece of the steps, and gives those that call it. Its result says which way it was left. */
  private outline(steps: Step[]): Step[] {
    const b = new Builder();
    const own = labelsIn(steps);
    const exits: Label[] = [];
    const way: Variable = { kind: 'i32' };
    const body = b.gather(() => {
      b.set(way, ZERO);
      b.block((end) => {
        const leave = (label: Label): void => {
          b.set(way, exits.includes(label) ? exits.indexOf(label) + 1 : exits.push(label));
          b.jump(end);
        };
        const redirect = (step: Step): Step | Step[] =>
          step.do === 'jump' && !own.has(step.label) ? b.gather(() => leave(step.label)) : step;
        for (const step of rewrite(steps, redirect)) b.emit(step);
      });
    });
    const piece: Routine = { name: `${this.name}_piece`, parameters: [this.frame], result: way, body };
    this.pieces.push(piece);
    const cases = exits.map((label, at) => ({ values: [at + 1], body: () => b.jump(label) }));
    return b.gather(() => b.switch(b.call(piece, [get(this.frame)]), cases, nothing));
  }
}

/** Cuts long routines into pieces, whoever wrote them, so that none is ever too long to compile. Says whether it did. */
export function splitLongRoutines(module: Module, { order }: CallGraph, { longest, piece } = SIZES): boolean {
  const long = order.filter(({ body }) => sizeOf(body) > longest);
  for (const routine of long) {
    const splitter = new Splitter(routine.name, piece);
    routine.body = splitter.shorten(routine.body);
    shareFrame(module, routine, splitter.pieces, splitter.frame);
  }
  return long.length > 0;
}

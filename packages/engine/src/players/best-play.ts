import { forEachComponent } from './components.ts';
import { Graph, Unsolvable } from './survey.ts';

/** As shares of the range of the goals: a gain worth changing a choice for, and a change worth another sweep. */
const GAIN = 1e-11;
const SETTLED = 1e-13;
/** Values that are this close are taken as the same. */
const ALIKE = 1e-8;
const MAX_WORK = 3e9;
const MAX_ATTEMPTS = 10;

/** Value iteration. Each side maximises its own goal, and among equals keeps the other's down. */
export class BestPlay {
  /** At each decision. */
  readonly choices: Int32Array;
  /** For each ending, and then each stop, what either side can expect. */
  private readonly values: Float64Array;
  private readonly first: number;
  private readonly range: number;
  /** What play that never ends is worth: 0, or the worst ending if that is less. */
  private readonly floor: number[];
  private work = 0;

  constructor(private readonly graph: Graph) {
    const { endings, sides, count } = graph;
    const goals = [0, 1].map((side) => endings.map((ending) => ending[sides[side] ?? -1] ?? 0));
    this.floor = goals.map((own) => own.reduce((least, goal) => Math.min(least, goal), 0));
    this.range = goals.flat().reduce((most, goal) => Math.max(most, Math.abs(goal)), 0) || 1;
    this.first = endings.length;
    this.choices = new Int32Array(count);
    this.values = new Float64Array(2 * (endings.length + count));
    goals.forEach((own, side) =>
      own.forEach((goal, at) => (this.values[2 * (this.first - 1 - at) + side] = goal)),
    );
    forEachComponent(graph, (nodes) => this.solve(nodes));
  }

  /** What a side can expect at a stop, or an ending. */
  valueOf(node: number, side: number): number {
    return this.values[2 * (this.first + node) + side] ?? 0;
  }

  /** Whether an option at a decision is as good as the best. */
  isBest(node: number, option: number): boolean {
    const { asked, firstMove, moves } = this.graph;
    const side = -1 - (asked[node] ?? 0);
    return (
      this.valueOf(moves[(firstMove[node] ?? 0) + option] ?? 0, side) >=
      this.valueOf(node, side) - ALIKE * this.range
    );
  }

  /**
   * Values rise from the floor, and a choice changes only for a gain, so no choice goes round in a circle for a prize that
   * it never collects. With two sides a value may also fall, so what the choices really give is worked out afresh.
   */
  private solve(nodes: Int32Array): void {
    this.reset(nodes);
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      this.settle(nodes, true);
      if (nodes.length === 1 || this.graph.sides.length < 2) return;
      const hoped = Float64Array.from(nodes, (node) => this.valueOf(node, 0) - this.valueOf(node, 1));
      this.reset(nodes);
      this.settle(nodes, false);
      if (
        nodes.every(
          (node, at) =>
            Math.abs(this.valueOf(node, 0) - this.valueOf(node, 1) - (hoped[at] ?? 0)) <= ALIKE * this.range,
        )
      )
        return;
    }
    throw endless();
  }

  private reset(nodes: Int32Array): void {
    for (const node of nodes) {
      this.values[2 * (this.first + node)] = this.floor[0] ?? 0;
      this.values[2 * (this.first + node) + 1] = this.floor[1] ?? 0;
    }
  }

  private settle(nodes: Int32Array, mayChoose: boolean): void {
    for (let change = Infinity; change > SETTLED * this.range;) {
      change = 0;
      for (const node of nodes) change = Math.max(change, this.update(node, mayChoose));
      if (this.work > MAX_WORK) throw endless();
    }
  }

  /** Gives how far the stop's values moved. */
  private update(node: number, mayChoose: boolean): number {
    const { graph, values } = this;
    const { moves } = graph;
    const [asked, start, count] = [
      graph.asked[node] ?? 0,
      graph.firstMove[node] ?? 0,
      graph.moveCount[node] ?? 0,
    ];
    let [one, other] = [0, 0];
    this.work += count;
    if (asked < 0 && mayChoose) this.choose(node, -1 - asked, start, count);
    for (let answer = 0; answer < count; answer++) {
      const odds =
        asked < 0
          ? Number(answer === this.choices[node])
          : asked > 0 && asked < 1
            ? answer === 1
              ? asked
              : 1 - asked
            : 1 / count;
      one += odds * this.valueOf(moves[start + answer] ?? 0, 0);
      other += odds * this.valueOf(moves[start + answer] ?? 0, 1);
    }
    const change = Math.max(Math.abs(one - this.valueOf(node, 0)), Math.abs(other - this.valueOf(node, 1)));
    values[2 * (this.first + node)] = one;
    values[2 * (this.first + node) + 1] = other;
    return change;
  }

  private choose(node: number, side: number, start: number, count: number): void {
    const { moves } = this.graph;
    const least = GAIN * this.range;
    for (let option = 0; option < count; option++) {
      const [next, chosen] = [moves[start + option] ?? 0, moves[start + (this.choices[node] ?? 0)] ?? 0];
      const gain = this.valueOf(next, side) - this.valueOf(chosen, side);
      if (
        gain > least ||
        (gain >= 0 && this.valueOf(next, 1 - side) < this.valueOf(chosen, 1 - side) - least)
      )
        this.choices[node] = option;
    }
  }
}

function endless(): Unsolvable {
  return new Unsolvable(
    'its play goes round in circles, and the values do not settle',
    'give the scenario a `max_rounds`, or use `search`',
  );
}

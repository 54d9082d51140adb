import { grown } from '@fray/engine';
import { COSTS } from './budget.ts';
import type { Transitions } from './transitions.ts';

/** A chance this unlikely is not followed for now, which is what ends a die that can explode for ever. */
const NEGLIGIBLE = 1e-20;
/** The thinnest tail of a distribution that is followed, for as long as there are chances to spare. */
const FAINT = 1e-100;

/**
 * Expands chances, and puts each after all that it leads to, so that every path into one can arrive before its
 * probability moves on. Chances that lead to each other, as in rolling again on a 1, lie together as a loop. This is
 * Tarjan's algorithm.
 */
export class ChanceOrder {
  /** By rank. */
  chances = new Int32Array(256);
  /** By chance: 0 until it is met, then its rank plus one, or that of the last in its loop. */
  ranks = new Int32Array(256);
  /** By the rank of the last in a loop, how many are in it. Otherwise 0. */
  loops = new Int32Array(256);

  private ranked = 0;
  /** Those with no rank yet. Meanwhile `ranks` has the complement of their place here. */
  private readonly open: number[] = [];
  private readonly path: { chance: number; edge: number; lowest: number; probability: number }[] = [];

  constructor(
    private readonly graph: Transitions,
    /** How many negligible chances to expand all the same. */
    private spare: number,
  ) {}

  has(chance: number): boolean {
    return (this.ranks[chance] ?? 0) !== 0;
  }

  /** Drops the ranks. What has been expanded is ranked again as it is met. */
  forget(): void {
    this.ranks.fill(0, 0, this.graph.chanceCount);
    this.ranked = 0;
  }

  /** Starts from a chance that it does not have. `advance` does the rest. */
  enter(chance: number, probability: number): void {
    const { graph } = this;
    if (!graph.isExpanded(chance)) graph.expand(chance);
    graph.spend(COSTS.rank);
    this.ranks = grown(this.ranks, graph.chanceCount);
    this.ranks[chance] = ~this.open.length;
    this.open.push(chance);
    this.path.push({ chance, edge: graph.starts[chance] ?? 0, lowest: Infinity, probability });
  }

  /** Takes one step, and gives whether any is left. */
  advance(): boolean {
    const { graph, path } = this;
    const top = path[path.length - 1];
    if (!top) return false;
    for (const end = graph.ends[top.chance] ?? 0; top.edge < end;) {
      const edge = top.edge++;
      const target = graph.targets[edge] ?? 0;
      if (target < 0) continue;
      const rank = this.ranks[target] ?? 0;
      if (rank < 0) top.lowest = Math.min(top.lowest, ~rank);
      if (rank !== 0) continue;
      const probability = top.probability * (graph.probabilities[edge] ?? 0);
      if (!graph.isExpanded(target) && !this.isWorthExpanding(probability)) continue;
      this.enter(target, probability);
      return true;
    }
    path.pop();
    const place = ~(this.ranks[top.chance] ?? 0);
    const below = path[path.length - 1];
    if (below && top.lowest < place) below.lowest = Math.min(below.lowest, top.lowest);
    else this.close(place, top.lowest === place);
    return below !== undefined;
  }

  private isWorthExpanding(probability: number): boolean {
    return probability >= NEGLIGIBLE || (probability >= FAINT && this.spare-- > 0);
  }

  private close(place: number, isLoop: boolean): void {
    const { open } = this;
    const size = open.length - place;
    const end = this.ranked + size;
    this.chances = grown(this.chances, end);
    this.loops = grown(this.loops, end);
    while (open.length > place) {
      const chance = open.pop() ?? 0;
      this.ranks[chance] = end;
      this.chances[this.ranked++] = chance;
    }
    this.loops[end - 1] = isLoop ? size : 0;
  }
}

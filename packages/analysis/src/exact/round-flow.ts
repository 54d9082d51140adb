import { grown } from '@fray/engine';
import { COSTS, type Budget } from './budget.ts';
import { ChanceOrder } from './chance-order.ts';
import { addAt } from './sum.ts';
import type { Transitions } from './transitions.ts';

/** So little probability is left over when it goes round a loop again, or comes to a chance that is not expanded. */
const SPENT = 1e-24;
/** How many ranks are gone through between looks at the budget. */
const STRETCH = 50_000;

/** Probability by rest, and the rests that hold any. */
export class Spread {
  mass = new Float64Array(256);
  rests = new Int32Array(256);
  count = 0;
  private excesses = new Float64Array(256);

  add(rest: number, mass: number): void {
    if (rest >= this.mass.length) {
      this.mass = grown(this.mass, rest + 1);
      this.rests = grown(this.rests, this.mass.length);
      this.excesses = grown(this.excesses, this.mass.length);
    }
    if (this.mass[rest] === 0) this.rests[this.count++] = rest;
    addAt(this.mass, this.excesses, rest, mass);
  }
}

/** Moves probability through the chances of one round. Its generators yield when a pause is due. */
export class RoundFlow {
  /** Where the probability has come to rest. */
  arrived = new Spread();
  dropped = 0;

  private readonly order: ChanceOrder;
  /** By chance. */
  private mass = new Float64Array(256);
  /** How many chances that are in the order hold probability, and the others that do. */
  private waiting = 0;
  private unordered: number[] = [];
  /** The highest rank that has been given probability, plus one. */
  private top = 0;
  private work = 0;

  constructor(
    private readonly graph: Transitions,
    private readonly budget: Budget,
    spareChances: number,
  ) {
    this.order = new ChanceOrder(graph, spareChances);
  }

  forget(): void {
    this.order.forget();
    this.graph.forget();
  }

  isExplored(node: number): boolean {
    return node < 0 || this.order.has(node);
  }

  *explore(chance: number, probability: number): Generator<void> {
    this.order.enter(chance, probability);
    while (this.order.advance()) if (this.budget.isPauseDue()) yield;
    this.mass = grown(this.mass, this.graph.chanceCount);
  }

  add(node: number, mass: number): void {
    if (mass === 0) return;
    if (node < 0) return this.arrived.add(~node, mass);
    const held = this.mass[node] ?? 0;
    this.mass[node] = held + mass;
    if (held !== 0) return;
    const rank = this.order.ranks[node] ?? 0;
    if (rank === 0) this.unordered.push(node);
    else this.wait(rank);
  }

  /** Moves on all that was added, until it has come to rest. */
  *drain(): Generator<void> {
    let isInOrder = true;
    for (let least = 0; this.waiting + this.unordered.length > 0; least = SPENT) {
      if (yield* this.orderTheRest()) isInOrder = false;
      let end = this.top;
      this.top = 0;
      while (end > 0 && this.waiting > 0) {
        const from = end;
        end = this.sweep(from, least);
        this.graph.spend(this.work, end === from ? 'a loop with a chance in it keeps going' : undefined);
        this.work = 0;
        if (this.budget.isPauseDue()) yield;
      }
      if (this.waiting === 0) this.top = 0;
    }
    // Chances that were expanded late lie above those that lead to them, which would cost every round more passes.
    if (!isInOrder) this.order.forget();
  }

  private wait(rank: number): void {
    this.waiting++;
    if (rank > this.top) this.top = rank;
  }

  /** A chance that no single path makes likely may be made so by many. Gives whether there was one. */
  private *orderTheRest(): Generator<void, boolean> {
    const { waiting } = this;
    const massOf = (chance: number): number => this.mass[chance] ?? 0;
    const chances = this.unordered.sort((one, other) => massOf(other) - massOf(one));
    this.unordered = [];
    for (const chance of chances) {
      if (!this.order.has(chance) && massOf(chance) >= SPENT) yield* this.explore(chance, massOf(chance));
      if (this.order.has(chance)) this.wait(this.order.ranks[chance] ?? 0);
      else {
        this.dropped += massOf(chance);
        this.mass[chance] = 0;
      }
    }
    return this.waiting > waiting;
  }

  /** Goes down a stretch of the ranks below `from`, and gives where to go on. It stays at a loop until that is empty. */
  private sweep(from: number, least: number): number {
    const { chances, loops } = this.order;
    let end = from;
    for (let looks = 0; looks < STRETCH && end > 0 && this.waiting > 0;) {
      const size = loops[end - 1] ?? 0;
      let hasMoved = false;
      if (size === 0) this.moveOn(chances[--end] ?? 0, least);
      for (let rank = end - 1; rank >= end - size; rank--)
        hasMoved = this.moveOn(chances[rank] ?? 0, SPENT) || hasMoved;
      if (!hasMoved) end -= size;
      looks += size || 1;
      this.work += COSTS.look * (size || 1);
    }
    return end;
  }

  private moveOn(chance: number, least: number): boolean {
    const mass = this.mass[chance] ?? 0;
    if (mass === 0) return false;
    this.mass[chance] = 0;
    this.waiting--;
    if (mass < least) {
      this.dropped += mass;
      return false;
    }
    const { starts, ends, targets, probabilities } = this.graph;
    const start = starts[chance] ?? 0;
    const end = ends[chance] ?? 0;
    for (let edge = start; edge < end; edge++)
      this.add(targets[edge] ?? 0, mass * (probabilities[edge] ?? 0));
    this.work += COSTS.move * (end - start + 1);
    return true;
  }
}

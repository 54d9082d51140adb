import { withCommas } from '@fray/abi';
import { grown, type Ending, type Stepper, type Stop } from '@fray/engine';
import { COSTS, TooLarge, type Budget } from './budget.ts';
import { StateTable } from './state-table.ts';

// A node is where a battle can stop. A chance is its number, from 0 up. A round leads through chances to a rest, which
// is a state before the next round or an ending. The node of a rest is the complement of its number.

/** Up to so many edges from one chance are searched in turn. */
const FEW_EDGES = 24;
/** What the solver's other arrays hold for each chance, state and edge. */
const BYTES = { chance: 40, state: 80, edge: 12 };

export function isEnding(rest: number): boolean {
  return (rest & 1) === 1;
}

/** Its number among the states, or among the endings. */
export function numberOfRest(rest: number): number {
  return rest >> 1;
}

/** Where each chance leads, and how likely that is. Equal stops are one node. */
export class Transitions {
  readonly states = new StateTable();
  /** The edges of a chance run from its `starts` to its `ends`, which is 0 until it has been expanded. */
  starts = new Int32Array(256);
  ends = new Int32Array(256);
  targets = new Int32Array(1024);
  probabilities = new Float64Array(1024);
  /** For saying how far the solver came. */
  round = 0;

  private readonly endings = new StateTable();
  private chances = new StateTable();
  private edges = 0;
  private forgotten = 0;
  /** By state, the node that its round comes to first, and the `era` in which that was found. */
  private entries = new Int32Array(256);
  private eras = new Int32Array(256);
  private era = 1;

  constructor(
    private readonly stepper: Stepper,
    private readonly budget: Budget,
  ) {}

  get chanceCount(): number {
    return this.chances.size;
  }

  /** How many different stops there have been. */
  get seen(): number {
    return this.states.size + this.chances.size + this.forgotten;
  }

  opening(): number {
    return this.nodeAt(this.stepper.begin());
  }

  /** The first node of a state's round. */
  entryOf(state: number, rounds: number): number {
    if (this.eras[state] === this.era) return this.entries[state] ?? 0;
    this.load(this.states, state);
    const node = this.nodeAt(this.stepper.playRound(rounds));
    this.entries = grown(this.entries, state + 1);
    this.eras = grown(this.eras, state + 1);
    this.eras[state] = this.era;
    return (this.entries[state] = node);
  }

  ending(number: number): Ending {
    this.load(this.endings, number);
    return this.stepper.ending();
  }

  /** Drops every chance, for when what was found holds for one round only. */
  forget(): void {
    this.ends.fill(0, 0, this.chances.size);
    this.forgotten += this.chances.size;
    this.chances = new StateTable();
    this.edges = 0;
    this.era++;
    this.budget.spend(10 * COSTS.play);
  }

  isExpanded(chance: number): boolean {
    return chance < this.ends.length && this.ends[chance] !== 0;
  }

  expand(chance: number): void {
    this.load(this.chances, chance);
    const asked = this.stepper.asked();
    const count = asked < 1 ? 2 : asked;
    if (count > FEW_EDGES && !this.budget.allows(count * COSTS.play))
      this.refuse(`a chance can go ${withCommas(count)} ways`);
    const first = this.edges;
    const known = count > FEW_EDGES ? new Map<number, number>() : undefined;
    for (let answer = 0; answer < count; answer++) {
      const node = this.nodeAt(this.stepper.answer(answer));
      const edge = this.edgeTo(node, first, known);
      const weight = asked >= 1 ? 1 : answer === 1 ? asked : 1 - asked;
      this.probabilities[edge] = (this.probabilities[edge] ?? 0) + weight;
    }
    // Counting first and dividing once spares the rounding of 1/6 and the like.
    for (let edge = first; edge < this.edges && asked >= 1; edge++)
      this.probabilities[edge] = (this.probabilities[edge] ?? 0) / count;
    this.starts = grown(this.starts, chance + 1);
    this.ends = grown(this.ends, chance + 1);
    this.starts[chance] = first;
    this.ends[chance] = this.edges;
  }

  /** Counts work, and throws `TooLarge` once there has been too much. */
  spend(work: number, reason?: string): void {
    this.budget.spend(work);
    if (!this.budget.allows(0)) this.refuse(reason);
  }

  private load(table: StateTable, id: number): void {
    table.write(id, this.stepper.memory, this.stepper.loaded);
  }

  private refuse(reason = `it has reached ${withCommas(this.seen)} states`): never {
    const when = this.round === 0 ? 'before the first round' : `in round ${withCommas(this.round)}`;
    throw new TooLarge(`${reason} ${when}`);
  }

  private edgeTo(node: number, first: number, known: Map<number, number> | undefined): number {
    const found = known?.get(node);
    if (found !== undefined) return found;
    if (known) known.set(node, this.edges);
    else for (let edge = first; edge < this.edges; edge++) if (this.targets[edge] === node) return edge;
    const edge = this.edges++;
    if (edge === this.targets.length) {
      this.targets = grown(this.targets, edge + 1);
      this.probabilities = grown(this.probabilities, edge + 1);
    }
    this.targets[edge] = node;
    this.probabilities[edge] = 0;
    return edge;
  }

  private nodeAt(stop: Stop): number {
    const { memory, latest, length, steps } = this.stepper;
    const table = stop === 'chance' ? this.chances : stop === 'round' ? this.states : this.endings;
    const { size } = table;
    const id = table.add(memory, latest, length);
    this.spend(COSTS.play + COSTS.word * length + COSTS.step * steps + (id === size ? COSTS.newStop : 0));
    if (id === size && this.bytes() > this.budget.bytes) this.refuse();
    return stop === 'chance' ? id : ~(2 * id + Number(stop === 'end'));
  }

  private bytes(): number {
    const { chances, states, endings } = this;
    const beside = BYTES.chance * chances.size + BYTES.state * (states.size + endings.size);
    return chances.bytes + states.bytes + endings.bytes + beside + BYTES.edge * this.edges;
  }
}

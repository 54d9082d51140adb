import { MAX_FEATURES, MAX_LIST, ROW_BYTES, type Build } from '@fray/abi';
import { ENTRY_BYTES, Network } from './network.ts';
import type { Weighed } from './racing.ts';
import { softmax } from './softmax.ts';

const ROOM_FOR_A_LIST = MAX_FEATURES * ENTRY_BYTES;

/** A decision of a real battle, with its features in the network's memory. */
export interface Lesson {
  team: number;
  progress: number;
  /** Where the position's entries start, and then where those of each option do, and where the last end. */
  bounds: number[];
  taken: number;
  odds: number;
}

export interface Coach {
  readonly network: Network;
  /** Where features may be written. The coach moves `start` on past those that it keeps. */
  readonly room: { start: number; end: number };
  decided(lesson: Lesson): void;
  ended(team: number, goal: number, progress: number): void;
}

/** Scores each option with its network, and takes one by those scores. */
export class Learned {
  /** Of the options of the last decision. */
  readonly scores: number[] = [];
  readonly odds: number[] = [];
  count = 0;
  readonly network: Network;
  private readonly room: Coach['room'];
  private readonly position: number;
  private readonly hidden: number;
  private positionEnd = 0;
  private top = 0;
  private lesson: Lesson | undefined;

  constructor(
    build: Build,
    private readonly coach?: Coach,
  ) {
    this.network = coach?.network ?? new Network(build, build.players?.learned?.player);
    const room = coach?.room ?? this.network.allocateRest();
    // Its own two rows lie at the far end.
    [this.position, this.hidden] = [room.end - ROW_BYTES, room.end - 2 * ROW_BYTES];
    this.room = room;
  }

  seenPosition(team: number, progress: number, isReal: boolean): void {
    const { network, room } = this;
    this.top = this.positionEnd = network.sums.take(room.start, 1);
    network.sums.sum(this.position, network.nothing, network.tables.policy, room.start, this.top);
    this.count = 0;
    this.lesson =
      this.coach && isReal
        ? { team, progress, bounds: [room.start, this.top], taken: 0, odds: 0 }
        : undefined;
  }

  /** The goal that it expects from the position just seen. */
  worth(): number {
    const { network, hidden } = this;
    network.sums.sum(hidden, network.nothing, network.tables.value, this.room.start, this.positionEnd);
    return network.goalUnit * network.sums.output(hidden, network.outputs.value);
  }

  seenOption(tries: number): void {
    const { network, hidden } = this;
    // What is kept must leave room for another position and an option.
    if (this.top > hidden - 3 * ROOM_FOR_A_LIST || this.count === MAX_LIST) this.lesson = undefined;
    const start = this.lesson ? this.top : this.positionEnd;
    this.top = network.sums.take(start, tries);
    this.lesson?.bounds.push(this.top);
    network.sums.sum(hidden, this.position, network.tables.option, start, this.top);
    this.scores[this.count++] = network.sums.output(hidden, network.outputs.policy);
  }

  choose(luck: number): number {
    const { odds, count, lesson } = this;
    softmax(this.scores, count, this.network.sharpness, odds);
    let taken = 0;
    for (let left = luck - (odds[0] ?? 0); left >= 0 && taken < count - 1;) left -= odds[++taken] ?? 0;
    if (lesson) {
      lesson.taken = taken;
      lesson.odds = odds[taken] ?? 0;
      this.coach?.decided(lesson);
    }
    return taken;
  }

  weighed(): Weighed[] {
    return this.odds
      .slice(0, this.count)
      .map((worth, position) => ({ position, worth, playouts: 0 }))
      .sort((a, b) => b.worth - a.worth);
  }
}

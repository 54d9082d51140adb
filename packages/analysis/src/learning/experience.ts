import { entryOf, MAX_FEATURES, required } from '@fray/abi';
import { ENTRY_BYTES, Network, type Coach, type Lesson } from '@fray/engine';

/** A decision, with what came of it. */
export interface JudgedLesson extends Lesson {
  /** From 1 for an option with a feature that has never been tried, down to 0. */
  novelty: number;
  /** How much better it turned out than its position promised. */
  advantage: number;
  /** What its position turned out to be worth. */
  target: number;
}

interface Trail {
  samples: JudgedLesson[];
  goal: number;
  progress: number;
}

/** How far credit reaches back past the next position's own worth. */
const TRACE = 0.9;
const DISCOUNT = 0.999;
/** As progress. It draws a player to what it has not tried, such as a far gate. */
const WORTH_OF_NOVELTY = 0.1;

/** The decisions of the battles played since the player last changed. */
export class Experience implements Coach {
  readonly room: Coach['room'];
  decisions = 0;
  private readonly firstFree: number;
  private readonly hidden: number;
  private readonly open = new Map<number, JudgedLesson[]>();
  /** How often an option with each feature has been taken. */
  private readonly tried = new Float64Array(MAX_FEATURES);
  private trails: Trail[] = [];

  constructor(readonly network: Network) {
    this.hidden = network.allocate(1);
    this.room = network.allocateRest();
    this.firstFree = this.room.start;
  }

  /** How many values of features it holds. */
  get entries(): number {
    return (this.room.start - this.firstFree) / ENTRY_BYTES;
  }

  get samples(): JudgedLesson[] {
    return this.trails.flatMap(({ samples }) => samples);
  }

  get goals(): number[] {
    return this.trails.map(({ goal }) => goal);
  }

  decided({ team, progress, bounds, taken, odds }: Lesson): void {
    this.room.start = required(bounds.at(-1));
    this.decisions++;
    const novelty = this.countTried(bounds[taken + 1] ?? 0, bounds[taken + 2] ?? 0);
    entryOf(this.open, team, () => []).push({
      team,
      progress,
      bounds,
      taken,
      odds,
      novelty,
      advantage: 0,
      target: 0,
    });
  }

  private countTried(start: number, end: number): number {
    const { tried, network } = this;
    let fewest = Infinity;
    for (let at = start >> 2; at < end >> 2; at += 2) {
      const row = network.words[at] ?? 0;
      fewest = Math.min(fewest, (tried[row] = (tried[row] ?? 0) + 1));
    }
    return 1 / Math.sqrt(fewest);
  }

  ended(team: number, goal: number, progress: number): void {
    const samples = this.open.get(team);
    if (samples) this.trails.push({ samples, goal, progress });
    this.open.delete(team);
  }

  /** Forgets the battle under way. */
  abandon(): void {
    this.open.clear();
  }

  /** Works out what came of each decision. A gain in progress counts `shaping` times, beside the goal. */
  judge(shaping: number): void {
    const { network, hidden } = this;
    const { sums, tables, outputs } = network;
    for (const { samples, goal, progress } of this.trails) {
      let [nextWorth, nextProgress, advantage] = [goal / network.goalUnit, progress, 0];
      for (const sample of samples.toReversed()) {
        sums.sum(hidden, network.nothing, tables.value, sample.bounds[0] ?? 0, sample.bounds[1] ?? 0);
        const worth = sums.output(hidden, outputs.value);
        const surprise =
          shaping * (nextProgress - sample.progress + WORTH_OF_NOVELTY * sample.novelty) +
          DISCOUNT * nextWorth -
          worth;
        sample.advantage = advantage = surprise + DISCOUNT * TRACE * advantage;
        sample.target = worth + advantage;
        [nextWorth, nextProgress] = [worth, sample.progress];
      }
    }
  }

  clear(): void {
    this.trails = [];
    this.decisions = 0;
    this.room.start = this.firstFree;
  }
}

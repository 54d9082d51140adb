import {
  MAX_FEATURES,
  required,
  ROW_BYTES,
  TIMEOUT,
  WEIGHT_TABLES,
  type Build,
  type LearnedPlayer,
} from '@fray/abi';
import { createSimulator, Network, RuleFailure, type Batch, type Simulator } from '@fray/engine';
import { square } from '@fray/stats';
import { Experience } from './experience.ts';
import { Trainer, type Pace } from './trainer.ts';

/** A batch ends with the battle that brings it to either of these. */
const BATCH = { decisions: 4096, entries: 4_000_000 };
/** The work that a player gets unless its battles are counted out. A decision is so much, and a feature's value 1. */
const WORK = { all: 1.5e9, decision: 100 };
/** Unless its battles are counted out, it stops here even if that is little work. */
const ENOUGH_BATTLES = 100_000;

/** In play it leans this much further to its favourite option, unless a trial shows that to do harm. */
const SHARP = 3;
/** The trial plays this share of the battles again with each sharpness, within these bounds. */
const TRIAL = { share: 0.02, least: 20, most: 1000 };

/** How many battles may break a rule before that is an error: so many, and this share. */
const BROKEN = { battles: 5, share: 0.01 };

function paceAt(fraction: number, isContinued: boolean): Pace {
  const left = 1 - fraction;
  return {
    rate: (isContinued ? 0.0015 : 0.003) * Math.max(left, 0.02),
    curiosity: 0.02 * left,
    // Progress shows a beginner the way. By the end only the goal counts.
    shaping: (isContinued ? 0.1 : 0.5) * Math.max(0, 1 - fraction / 0.7),
  };
}

export interface Course {
  /** Compiled for `learning`. */
  build: Build;
  /** The variant of the battle with this number. */
  variantOf(battle: number): number;
  seed: number;
  /** Without it, as many as make a set amount of work. */
  runs: number | undefined;
  earlier: LearnedPlayer | undefined;
}

/** Trains a player, a battle at a time. Nothing in it depends on the clock. */
export class Training {
  battles = 0;
  /** Of the last fifth of the battles. */
  readonly late = { battles: 0, timeouts: 0 };
  /** The battles that broke a rule, and the first such failure. */
  readonly broken: { battles: number; first?: RuleFailure } = { battles: 0 };
  private work = 0;
  private sharpness = 1;
  private isUnitKnown: boolean;
  private readonly network: Network;
  private readonly trainer: Trainer;
  private readonly simulator: Simulator;

  constructor(private readonly course: Course) {
    const { build, earlier, seed } = course;
    this.network = new Network(build, earlier, true);
    this.trainer = new Trainer(this.network, !earlier, seed);
    this.simulator = createSimulator(build, undefined, this.trainer.experience);
    this.isUnitKnown = required(build.players).ownGoals.length === 0 || earlier !== undefined;
  }

  /** How much of the learning is done. One that was interrupted goes on from where it stopped. */
  get fraction(): number {
    const { runs, earlier } = this.course;
    return Math.min(
      1,
      (earlier?.stoppedAt ?? 0) +
        (runs ? this.battles / runs : Math.max(this.work / WORK.all, this.battles / ENOUGH_BATTLES)),
    );
  }

  /** Whether it has met enough decisions to have any weights. */
  get hasLearnt(): boolean {
    return this.trainer.positions.active.length > 0;
  }

  /** Whether it has met more features than it can keep. */
  get isFull(): boolean {
    return this.network.names.length === MAX_FEATURES;
  }

  playBattle(): void {
    const { experience } = this.trainer;
    const number = (this.course.earlier?.runs ?? 0) + ++this.battles;
    const workOf = ({ entries, decisions }: Experience): number => entries + WORK.decision * decisions;
    const before = workOf(experience);
    const batch = this.play(number);
    this.work += workOf(experience) - before + (batch?.rounds[0] ?? 0);
    if (this.fraction > 0.8) {
      this.late.battles++;
      this.late.timeouts += Number(batch?.outcomes[0] === TIMEOUT);
    }
    if (experience.decisions >= BATCH.decisions || experience.entries >= BATCH.entries || this.fraction === 1)
      this.learn();
  }

  /** As it stands. */
  player(circumstances: Pick<LearnedPlayer, 'rules' | 'settings'>): LearnedPlayer {
    const { network } = this;
    const weightsAt = (address: number): number[] => [...network.row(address)];
    const features = network.names.flatMap((name, row) => {
      const tables = WEIGHT_TABLES.map(
        (table) => [table, weightsAt(network.tables[table] + row * ROW_BYTES)] as const,
      ).filter(([, weights]) => weights.some(Boolean));
      return tables.length > 0 ? [{ name, ...Object.fromEntries(tables) }] : [];
    });
    return {
      runs: (this.course.earlier?.runs ?? 0) + this.battles,
      ...(this.fraction < 1 && { stoppedAt: Math.min(this.fraction, 0.99) }),
      ...circumstances,
      sharpness: this.sharpness,
      goalUnit: network.goalUnit,
      outputs: { policy: weightsAt(network.outputs.policy), value: weightsAt(network.outputs.value) },
      features,
    };
  }

  /**
   * Leaning to the favourite spares most players their slips. Some rely on a little chance, as to get out of walking to and
   * fro, so the same battles are played both ways. It yields after each, to let an interruption in.
   */
  *trySharpness(): Generator<void> {
    const { network, trainer } = this;
    const battles = Math.min(Math.max(Math.round(TRIAL.share * this.battles), TRIAL.least), TRIAL.most);
    let [gain, squares] = [0, 0];
    for (let first = 1; first <= battles; first++) {
      const [plain = 0, sharp = 0] = [1, SHARP].map((sharpness) => {
        network.sharpness = sharpness;
        trainer.experience.clear();
        this.play(first);
        return trainer.experience.goals.reduce((sum, goal) => sum + goal, 0);
      });
      gain += sharp - plain;
      squares += square(sharp - plain);
      yield;
    }
    this.sharpness = gain < -Math.sqrt(squares) ? 1 : SHARP;
  }

  /** A beginner may stray where no player would, and past a limit of the rules. A few such battles are left out. */
  private play(number: number): Batch | undefined {
    const { broken, course } = this;
    try {
      return this.simulator.run({
        variant: course.variantOf(number),
        seed: course.seed,
        first: number,
        count: 1,
      });
    } catch (error) {
      if (!(error instanceof RuleFailure) || ++broken.battles > BROKEN.battles + BROKEN.share * this.battles)
        throw error;
      broken.first ??= error;
      this.trainer.experience.abandon();
      return undefined;
    }
  }

  private learn(): void {
    const { goals } = this.trainer.experience;
    if (goals.length === 0) return;
    if (!this.isUnitKnown) {
      const size = Math.sqrt(goals.reduce((sum, goal) => sum + square(goal), 0) / goals.length);
      this.isUnitKnown = size > 0;
      this.network.goalUnit = size || 1;
    }
    const { earlier } = this.course;
    this.trainer.learn(paceAt(this.fraction, earlier !== undefined && earlier.stoppedAt === undefined));
  }
}

import { entryOf, STOP_HEADER, withCommas, type Build } from '@fray/abi';
import { grown } from '../grown.ts';
import { Stepper, type Stop } from '../stepper.ts';
import { Fingerprints, scramble } from './fingerprints.ts';
import { PositionMarks } from './position-marks.ts';

const MAX_POSITIONS = 5_000_000;
const MAX_MOVES = 8 * MAX_POSITIONS;
/** Words of the stops that wait to be gone on from, and of all that are looked at. */
const MAX_WAITING = 50_000_000;
const MAX_WORK = 3e9;
/** How far it first plays at random, to see whether the game is plainly too large. */
const SCOUTING = { stops: 300_000, work: 1e8 };

/** Stops the survey from deep inside. The message completes "`optimal` cannot play this: …". */
export class Unsolvable extends Error {
  constructor(
    message: string,
    readonly hint: string,
  ) {
    super(message);
  }
}

function tooLarge(): Unsolvable {
  return new Unsolvable(
    `it has too many positions; the limit is ${withCommas(MAX_POSITIONS)}, and fewer if each holds much`,
    'use `search` or `learned`, or make the game smaller. A `max_rounds`, or a var that only counts, multiplies the positions.',
  );
}

/** Every stop that a battle can come to, and where each answer leads. A move to an ending is -1 less its position. */
export class Graph {
  count = 0;
  /** As in `STOP_HEADER`. At a decision it is -1 less the side's position in `sides`. */
  asked = new Float64Array(1024);
  firstMove = new Int32Array(1024);
  moveCount = new Int32Array(1024);
  /** Of a decision, the two words of its `PositionMarks`. */
  marks = new Int32Array(2048);
  moves = new Int32Array(1024);
  /** The teams that decide. */
  readonly sides: number[] = [];
  /** The goal of each team. */
  readonly endings: number[][] = [];
}

/** Plays every answer at every stop of a survey build. */
export class Survey {
  private readonly graph = new Graph();
  private readonly stepper: Stepper;
  private readonly known = new Fingerprints();
  private readonly endings = new Map<string, number>();
  private readonly goals: number[] = [];
  private readonly countsRounds: boolean;
  private decision = { team: 0, options: 0 };
  private readonly marks: PositionMarks;
  /** For each stop its words, then the rounds played, its length and its number. */
  private waiting = new Int32Array(1024);
  private waitingEnd = 0;
  private moveCount = 0;
  private work = 0;
  /** The fingerprint of the latest stop. */
  private low = 0;
  private high = 0;

  constructor(build: Build, variant: number, knobs: number[] | undefined) {
    this.countsRounds = build.catalogue.readsRounds;
    const marks = (this.marks = new PositionMarks(build));
    this.stepper = new Stepper(build, variant, knobs, {
      markPart: (part) => marks.beginPart(part),
      mark: (family, first, second, value) => marks.mark(family, first, second, value),
      optimal: (team, options) => {
        marks.finish(team, options, this.rounds());
        this.decision = { team, options };
        return 0;
      },
      ended: (team, goal) => void (this.goals[team] = goal),
    });
  }

  run(): Graph {
    const { graph, stepper } = this;
    this.scout();
    this.work = 0;
    this.nodeAt(stepper.begin());
    while (this.waitingEnd > 0) {
      const { waiting, waitingEnd: end } = this;
      const [rounds, length, node] = [waiting[end - 3] ?? 0, waiting[end - 2] ?? 0, waiting[end - 1] ?? 0];
      this.waitingEnd -= length + 3;
      stepper.memory.set(waiting.subarray(this.waitingEnd, end - 3), stepper.loaded);
      const [first, count, isRound] = [
        graph.firstMove[node] ?? 0,
        graph.moveCount[node] ?? 0,
        graph.asked[node] === 0,
      ];
      for (let answer = 0; answer < count; answer++) {
        const next = this.nodeAt(isRound ? stepper.playRound(rounds) : stepper.answer(answer));
        graph.moves[first + answer] = next;
      }
    }
    return graph;
  }

  private rounds(): number {
    const { machine } = this.stepper;
    return this.countsRounds ? machine.word(machine.build.addresses.rounds) : 0;
  }

  private answersTo(asked: number): number {
    return asked < 0 ? this.decision.options : asked === 0 ? 1 : asked < 1 ? 2 : asked;
  }

  private takeFingerprint(): void {
    const { memory, latest, length, steps } = this.stepper;
    let [low, high] = [this.rounds(), length];
    for (let at = latest; at < latest + length; at++) {
      const word = memory[at] ?? 0;
      low = Math.imul(low ^ word, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high + word, 0x85ebca6b);
      high ^= high >>> 13;
    }
    this.low = scramble(low);
    this.high = scramble(high);
    if ((this.work += length + steps) > MAX_WORK) throw tooLarge();
  }

  /** Chao's estimate, from how many stops random play meets once and twice, errs on the low side. */
  private scout(): void {
    const { stepper } = this;
    const visits = new Fingerprints();
    let [once, twice] = [0, 0];
    for (
      let [stop, step] = [stepper.begin(), 0];
      step < SCOUTING.stops && this.work < SCOUTING.work;
      step++
    ) {
      // A small game is soon seen to be so.
      if (step > 20 * visits.count + 100) return;
      if (stop === 'end') {
        stop = stepper.begin();
        continue;
      }
      this.takeFingerprint();
      const earlier = Math.max(0, visits.get(this.low, this.high));
      visits.set(this.low, this.high, earlier + 1);
      once += Number(earlier === 0) - Number(earlier === 1);
      twice += Number(earlier === 1) - Number(earlier === 2);
      stepper.memory.copyWithin(stepper.loaded, stepper.latest, stepper.latest + stepper.length);
      stop =
        stop === 'round'
          ? stepper.playRound(this.rounds())
          : stepper.answer((scramble(step) >>> 0) % this.answersTo(stepper.asked()));
    }
    if (visits.count + (once * (once - 1)) / (2 * twice + 2) > MAX_POSITIONS) throw tooLarge();
  }

  private nodeAt(stop: Stop): number {
    if (stop === 'end')
      return (
        -1 - entryOf(this.endings, this.goals.join(), () => this.graph.endings.push([...this.goals]) - 1)
      );
    this.takeFingerprint();
    const known = this.known.get(this.low, this.high);
    return known < 0 ? this.add() : known;
  }

  private add(): number {
    const { graph, stepper } = this;
    const { memory, latest, length, machine } = stepper;
    const node = graph.count++;
    const asked = machine.floats[(4 * latest + STOP_HEADER.asked) / 8] ?? 0;
    const [moves, end] = [this.answersTo(asked), this.waitingEnd + length + 3];
    if (node >= MAX_POSITIONS || this.moveCount + moves > MAX_MOVES || end > MAX_WAITING) throw tooLarge();
    this.known.set(this.low, this.high, node);
    (graph.asked = grown(graph.asked, node + 1))[node] =
      asked < 0 ? -1 - this.sideOf(this.decision.team) : asked;
    (graph.firstMove = grown(graph.firstMove, node + 1))[node] = this.moveCount;
    (graph.moveCount = grown(graph.moveCount, node + 1))[node] = moves;
    (graph.marks = grown(graph.marks, 2 * node + 2))[2 * node] = this.marks.low;
    graph.marks[2 * node + 1] = this.marks.high;
    graph.moves = grown(graph.moves, (this.moveCount += moves));
    const waiting = (this.waiting = grown(this.waiting, end));
    waiting.set(memory.subarray(latest, latest + length), this.waitingEnd);
    waiting[end - 3] = this.rounds();
    waiting[end - 2] = length;
    waiting[end - 1] = node;
    this.waitingEnd = end;
    return node;
  }

  private sideOf(team: number): number {
    const { sides } = this.graph;
    if (!sides.includes(team) && sides.push(team) > 2)
      throw new Unsolvable('more than two sides use it', 'give the others a policy, or use `search` for all');
    return sides.indexOf(team);
  }
}

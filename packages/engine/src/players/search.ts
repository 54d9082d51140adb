import { ADVICE, required, type SuspensionLayout } from '@fray/abi';
import { Fault } from '../failures.ts';
import { Machine } from '../machine.ts';
import { loadStopParts, saveStopParts } from '../stop-parts.ts';
import { Learned } from './learned.ts';
import { race, type Weighed } from './racing.ts';
import { Tree } from './tree.ts';

/**
 * Random playouts seldom win, and how they lose says more. So a search without a policy also counts progress, and a win
 * that comes soon or a loss that comes late. Beside a goal of the designer's, these only settle ties.
 */
const HINTS = { progress: 0.15, haste: 0.8 };
const IN_TIES = 1e-4;
/** How far below the best an option of `learned` may score and be tried. It knows little of where worse ones lead. */
const PLAUSIBLE = 3;

interface Request {
  team: number;
  count: number;
  playouts: number;
  advice: number;
  basis: number;
  pass: number;
}

/** Makes the decisions that a battle stops at for `search`, by going on from there again and again. */
export class Search {
  /** What the code asks for as it goes on: the playout's number, or 0 for the battle itself, and the option. */
  playout = 0;
  option = 0;
  private ranking: Weighed[] = [];
  private request: Request | undefined;
  private team = 0;
  /** Of the latest playout, by team. */
  private readonly scores: number[] = [];
  private goal = 0;
  private tree: Tree | undefined;
  private firstRound = 0;
  /** How long the first playout took. */
  private usualRounds = 0;
  /** The round from which `learned` is asked what the position is worth, in place of playing on. */
  private lastRound = Infinity;
  private readonly layout: SuspensionLayout;

  constructor(
    private readonly machine: Machine,
    private readonly learned: Learned | undefined,
  ) {
    this.layout = required(machine.build.addresses.suspension);
  }

  ask(request: Request): void {
    this.request = request;
  }

  /** Calls an export, and again after each stop that it makes for a search. */
  drive(call: () => void): void {
    this.playout = 0;
    this.request = undefined;
    for (call(); this.request; call()) {
      const request: Request = this.request;
      this.request = undefined;
      this.decide(request, call);
    }
  }

  ended(team: number, goal: number, progress: number): void {
    const rounds = this.rounds() - this.firstRound + 1;
    this.usualRounds ||= rounds;
    // Advice is not overruled for haste, which would come to taking risks.
    const isOwnGoal = this.machine.build.players?.ownGoals.includes(team);
    const haste = this.tree
      ? (isOwnGoal ? 1 : 2 * goal - 1) * (0.5 - rounds / (rounds + this.usualRounds))
      : 0;
    const weight = this.tree && !isOwnGoal ? 1 : IN_TIES;
    this.scores[team] = goal + weight * (HINTS.progress * progress + HINTS.haste * haste);
    if (team === this.team) this.goal = goal;
  }

  /** At a later decision of a side that searches: the option to take, or -1 to play on by policy. */
  steer(team: number, count: number, advice: number, basis: number): number {
    if (!this.tree) return -1;
    return basis === ADVICE.chance ? this.tree.steer(team, count, advice) : advice;
  }

  /** At a decision of `learned`: whether the playout stops here. */
  cuts(team: number): boolean {
    if (this.playout === 0 || team !== this.team || this.rounds() < this.lastRound) return false;
    this.goal = this.scores[team] = required(this.learned).worth();
    return true;
  }

  weighed(): Weighed[] {
    return this.ranking;
  }

  private rounds(): number {
    return this.machine.word(this.machine.build.addresses.rounds);
  }

  private decide(request: Request, goOn: () => void): void {
    const { team, playouts, basis } = request;
    const back = this.keepStop();
    const scores = basis === ADVICE.learned ? this.learned?.scores.slice(0, request.count) : undefined;
    this.team = team;
    this.firstRound = this.rounds();
    this.usualRounds = 0;
    this.lastRound = basis === ADVICE.learned ? this.firstRound + 1 : Infinity;
    const tree = (this.tree = basis === ADVICE.chance ? new Tree() : undefined);
    const goals = new Map<number, number>();
    const ranking = race({
      candidates: scores ? byScore(scores, request.advice) : inTurn(request),
      playouts,
      isAdviceTrusted: basis !== ADVICE.chance,
      pass: request.pass,
      play: (option, playout) => {
        this.option = option;
        this.playout = playout;
        tree?.begin(option);
        inPlayout(goOn);
        back();
        tree?.end(this.scores);
        goals.set(option, (goals.get(option) ?? 0) + this.goal);
        return this.scores[team] ?? 0;
      },
    });
    this.ranking = ranking.map((each) => ({
      ...each,
      worth: (goals.get(each.position) ?? 0) / Math.max(1, each.playouts),
    }));
    this.playout = 0;
    this.option = required(this.ranking[0]).position;
  }

  /** Gives a function that puts the battle back as it has stopped. */
  private keepStop(): () => void {
    const { machine, layout } = this;
    const parts = saveStopParts(machine, layout);
    const size = machine.bareExports.save();
    return () => {
      machine.bareExports.load(size);
      loadStopParts(machine, parts);
    };
  }
}

/** Of options with the very same score, such as two copies of a card, one is enough. */
function byScore(scores: number[], advice: number): number[] {
  const least = scores.reduce((best, score) => Math.max(best, score)) - PLAUSIBLE;
  const options = new Map(
    scores.flatMap((score, option) => (score >= least && score !== scores[advice] ? [[score, option]] : [])),
  );
  return [advice, ...[...options].sort(([a], [b]) => b - a).map(([, option]) => option)];
}

/** From the advice on, in strides, so that the first few are spread over all the options. */
function inTurn({ count, advice }: Request): number[] {
  const sharesFactor = (a: number, b: number): boolean => (b === 0 ? a > 1 : sharesFactor(b, a % b));
  let stride = Math.max(1, Math.round(0.382 * count));
  while (sharesFactor(count, stride)) stride++;
  return Array.from({ length: count }, (_, at) => (advice + at * stride) % count);
}

function inPlayout(play: () => void): void {
  try {
    play();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const hint = [
      error.diagnostic.hint,
      'this happened in a playout of `search`, so a replay stops at the decision before it',
    ];
    throw new Fault({ ...error.diagnostic, hint: hint.filter(Boolean).join('\n') });
  }
}

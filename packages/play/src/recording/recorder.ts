import type { BattleEvent } from '@fray/abi';
import type { BattleView, BoardView } from '@fray/engine';
import type { Sources } from '@fray/parser';
import { logLine, type LogLine } from '../log/line.ts';
import { shownFacts } from '../log/shown.ts';
import { createStory, type Story } from '../log/story.ts';
import { groundOf, teamCard, unitCards } from './cards.ts';
import type { Step } from './recording.ts';

/** With more units, a step is a round and not a turn. */
const MOST_UNITS_BY_TURN = 60;
/** Past either, a recording skips to the end. The work counts lines, and the units and tiles that were read. */
const MOST_STEPS = 5000;
const MOST_WORK = 400_000;
const TILES_PER_UNIT = 20;

type Kind = BattleEvent['kind'];
const DICE = new Set<Kind>(['roll', 'chance', 'branch']);
const ENDS_STEP = new Set<Kind>([
  'round-end',
  'stage',
  'stage-end',
  'mission',
  'mission-end',
  'retry',
  'restart',
]);
const CHANGES_GROUND = new Set<Kind>(['stage', 'mission', 'mission-end', 'retry', 'restart', 'terrain']);
/** On a board, turns with only these and a single move are shown together. */
const QUIET = new Set<Kind>([...DICE, 'round', 'turn', 'turn-end', 'action', 'pass', 'move', 'change']);

/** Whether `Step.heard` counts it. A policy's dice are told before the decision that they lead to. */
export function isCounted({ kind }: BattleEvent): boolean {
  return !DICE.has(kind);
}

/** Cuts the events of a battle into steps. */
export class Recorder {
  private readonly steps: Step[] = [];
  private readonly story: Story;
  private readonly lines: LogLine[] = [];
  private heard = 0;
  private round = 0;
  private actor: string | undefined;
  private opens: string | undefined;
  private turn = { moves: 0, isEventful: false, hasActed: false };
  private board: BoardView | undefined;
  private isGroundStale = true;
  private readonly last = { units: new Array<string>(), teams: '', facts: '[]' };
  private readonly spent = { steps: 0, work: 0 };
  private isSkipping = false;

  constructor(sources: Sources, explain = false) {
    const options = { sources, explain, boards: 'none', hidesCast: true } as const;
    this.story = createStory(options, (line) => line.text && this.lines.push(line));
  }

  hear(event: BattleEvent, view: BattleView): void {
    const { kind } = event;
    this.isGroundStale ||= CHANGES_GROUND.has(kind);
    if (this.isSkipping) return;
    this.story.tell(event, view);
    // What came before an action, such as drawing a hand, is a step of its own.
    if (kind === 'action' && this.isWorthAStep(this.turn.hasActed)) this.cut(view);
    this.heard += Number(isCounted(event));
    this.spent.work += 1 / TILES_PER_UNIT;
    if (kind === 'turn') this.turn = { ...this.turn, moves: 0, hasActed: false };
    if (kind === 'action' || kind === 'pass' || kind === 'skip') {
      this.actor = event.unit;
      this.turn.hasActed = true;
    }
    if (kind === 'stage') [this.opens, this.round] = [event.name, 0];
    if (kind === 'round') this.round = event.round;
    this.turn.moves += Number(kind === 'move');
    this.turn.isEventful ||= !QUIET.has(kind);
    if (ENDS_STEP.has(kind) || (kind === 'turn-end' && this.isWorthAStep(true))) this.cut(view);
    if (this.spent.steps < MOST_STEPS && this.spent.work < MOST_WORK) return;
    this.isSkipping = true;
    this.story.flush();
    this.lines.push(logLine('The rest is too long to show, so this skips ahead.', 'speech'));
  }

  /** Ends a step as the battle now stands, and gives the steps since the last call. The limits then start afresh. */
  take(view: BattleView | undefined, closing: LogLine[] = [], actor?: string): Step[] {
    this.story.flush();
    if (view && this.lines.length > 0 && (closing.length > 0 || actor !== undefined)) this.cut(view);
    this.lines.push(...closing);
    this.actor = actor;
    if (view) this.cut(view, true);
    else this.steps.push(this.bareStep());
    Object.assign(this.spent, { steps: 0, work: 0 });
    this.isSkipping = false;
    return this.steps.splice(0);
  }

  private isWorthAStep(hasActed: boolean): boolean {
    if (this.last.units.length > MOST_UNITS_BY_TURN) return false;
    return this.turn.isEventful || (hasActed && (!this.board || this.turn.moves > 1));
  }

  private bareStep(): Step {
    const { round, actor, opens, heard } = this;
    this.actor = this.opens = undefined;
    this.turn = { moves: 0, isEventful: false, hasActed: false };
    return {
      lines: this.lines.splice(0),
      round,
      actor,
      opens,
      heard,
      unitCount: this.last.units.length,
      units: [],
    };
  }

  private cut(view: BattleView, isForced = false): void {
    const { last, spent } = this;
    if (this.lines.length === 0 && this.opens === undefined && !isForced) return;
    const step = this.bareStep();
    if (this.isGroundStale) {
      this.board = view.board();
      step.ground = this.board ? groundOf(this.board) : null;
      spent.work += (this.board?.floor.length ?? 0) / TILES_PER_UNIT;
      this.isGroundStale = false;
    }
    const cards = unitCards(view.units(), this.board);
    const texts = cards.map((card) => JSON.stringify(card));
    step.units = [...cards.entries()].filter(([at]) => texts[at] !== last.units[at]);
    step.unitCount = cards.length;
    const [teams, facts] = [view.teams().map(teamCard), shownFacts(view.shown())];
    const now = { units: texts, teams: JSON.stringify(teams), facts: JSON.stringify(facts) };
    if (now.teams !== last.teams) step.teams = teams;
    if (now.facts !== last.facts) step.facts = facts;
    Object.assign(last, now);
    this.steps.push(step);
    spent.steps++;
    spent.work += cards.length + step.lines.length;
  }
}

import { required, type BattleEvent } from '@fray/abi';
import type { BattleView } from '@fray/engine';
import type { Sources } from '@fray/parser';
import { createBoardTeller } from './board-teller.ts';
import { castLines, withoutShown } from './cast.ts';
import { blankLine, logLine, type LogLine, type Tone } from './line.ts';
import { isTactical } from './marks.ts';
import { addChange, addSentence, emptyPassage, settleDice } from './passage.ts';
import { reasonText } from './reasons.ts';
import {
  actionSentence,
  diceInFull,
  pickSentence,
  sentenceFor,
  walkSentence,
  type ActionEvent,
  type Walk,
} from './sentences.ts';
import { createShownTeller } from './shown.ts';

/** When to draw the board: after each round that changed it, only as a level begins and ends, or never. */
export type BoardFrequency = 'rounds' | 'levels' | 'none';

export interface StoryOptions {
  sources: Sources;
  /** Give each roll a line with its range and place, and show working state and decisions. */
  explain?: boolean;
  boards?: BoardFrequency;
  /** For someone who sees the board: leave out round numbers, line-ups, and turns spent walking or waiting. */
  highlights?: boolean;
  /** For someone who sees the units: leave out line-ups. */
  hidesCast?: boolean;
  /** Whether the reader already knows the team that sets out on a mission. */
  introduced?: boolean;
  /** Whether to tell what `show` names as each turn begins. */
  tellsShown?: boolean;
}

export interface Story {
  tell(event: BattleEvent, view: BattleView): void;
  /** Writes what is held back. Call it when the events stop. */
  flush(): void;
  /** `flush`, and the board as the battle left it. */
  finish(view: BattleView): void;
}

const routine = new Set<BattleEvent['kind']>(['impossible', 'weighed', 'modifier', 'record']);

/** Turns a battle's events into lines that read as a story. */
export function createStory(options: StoryOptions, write: (line: LogLine) => void): Story {
  const { explain = false, boards = 'rounds', highlights = false } = options;
  const unitNames = new Set<string>();
  const isUnit = (name: string): boolean => unitNames.has(name);
  let passage = emptyPassage();
  let action: ActionEvent | undefined;
  let depth = 0;
  const boardLines = createBoardTeller();
  const shown = options.tellsShown ? createShownTeller(explain) : undefined;
  /** Whose shown values are due before the next action. By then the hand is drawn and the intents are set. */
  let due: 'all' | 'actor' | undefined;
  let grid = { isHex: false, joinsSteps: false };
  let introduced = options.introduced ?? false;
  /** What the stage under way is called at its end. A lone battle ends with its winner instead. */
  let stageTitle: string | undefined;
  let inTask = false;
  /** Those under way, the outermost first. */
  const missions: string[] = [];

  /** Whether the action has been announced and nothing more, apart from changes such as its cost. */
  const isBare = (event: ActionEvent): boolean =>
    passage.lines.length === 1 + passage.changeLines &&
    passage.lines[0]?.text === actionSentence(event, isUnit);

  const flush = (): void => {
    settleDice(passage, depth);
    if (passage.eventful || !highlights) passage.lines.forEach((line) => write(line));
    passage = emptyPassage();
    action = undefined;
  };

  const announce = (text: string, tone: Tone, gap = true): void => {
    flush();
    if (gap && !highlights) write(blankLine);
    write(logLine(text, tone));
  };

  const showBoard = (view: BattleView, begins = false): void => {
    if (boards !== 'none') boardLines(view, begins).forEach((line) => write(line));
  };

  const tellShown = (view: BattleView, actor: string): void => {
    const news = due && shown?.news(view, due === 'actor' ? actor : undefined);
    for (const text of news ?? []) write(logLine(text, 'aside', 1));
    due = undefined;
  };

  const showCast = (view: BattleView, teams = Infinity): void => {
    const units = view.units();
    for (const unit of units) unitNames.add(unit.name);
    // Nothing has been dealt or planned yet.
    const lines = castLines(view.teams().map(withoutShown), units.map(withoutShown), 'full', teams);
    if (!highlights && !options.hidesCast) lines.forEach((line) => write(line));
    introduced = true;
  };

  /** What units rolled and put on as they entered is plain from the line-up that follows. */
  const dropEntering = (): void => {
    if (!introduced) passage = emptyPassage();
    else if (passage.lines.length === 0) passage.dice = [];
  };

  const beginStage = (event: BattleEvent & { kind: 'stage' }, view: BattleView): void => {
    inTask = event.stage === 'task';

    if (inTask) {
      flush();
      write(logLine(`Task: ${event.name}`, 'plain', 1));
      depth = 2;
      return;
    }
    dropEntering();
    const noun = event.stage === 'level' ? 'Level' : 'Battle';
    stageTitle = missions.length > 0 || event.stage === 'level' ? `The ${noun.toLowerCase()}` : undefined;
    if (stageTitle) announce(`${noun}: ${event.name}`, 'heading');
    else if (!highlights) write(blankLine);
    showCast(view, event.stage === 'level' ? 1 : Infinity);
    showBoard(view, true);
    const board = view.board();
    grid = { isHex: board?.isHex ?? false, joinsSteps: board !== undefined && isTactical(board) };
    shown?.forget();
    depth = 1;
  };

  const endStage = (event: BattleEvent & { kind: 'stage-end' }, view: BattleView): void => {
    flush();
    depth = 1;
    if (inTask) {
      if (event.result !== 'cleared')
        write(
          logLine(
            `It cannot be done: ${reasonText(event.reason ?? 'nobody is able', options.sources)}.`,
            'death',
            2,
          ),
        );
      return;
    }
    showBoard(view);
    const reason = event.reason ? `: ${event.reason}` : '';
    const verdict = {
      cleared: stageTitle === 'The level' ? 'cleared' : 'won',
      lost: 'lost',
      timeout: 'out of time',
    }[event.result];
    if (stageTitle)
      announce(`${stageTitle} is ${verdict}${reason}.`, event.result === 'cleared' ? 'help' : 'death', false);
  };

  /** An action that begins with a step is told with it, which halves the log of a dungeon. */
  const tellMove = ({ unit, from, to }: BattleEvent & { kind: 'move' }): void => {
    const { walked, lines } = passage;
    const goesOn = grid.joinsSteps && walked?.walk.unit === unit && walked.lines === lines.length;
    const walk: Walk = goesOn
      ? { ...walked.walk, to, moves: walked.walk.moves + 1 }
      : { unit, from, to, moves: 1, isHex: grid.isHex };
    const opens = action?.unit === unit && (goesOn ? walked.line === lines[0] : isBare(action));
    if (!goesOn && !opens) addSentence(passage, { text: '', tone: 'plain' }, depth);
    const line = goesOn ? walked.line : required(lines.at(opens ? 0 : -1));
    line.text = action && opens ? actionSentence(action, isUnit, walk) : walkSentence(walk);
    settleDice(passage, depth);
    passage.walked = { walk, line, lines: lines.length };
  };

  const tell = (event: BattleEvent, view: BattleView): void => {
    switch (event.kind) {
      case 'stage':
        return beginStage(event, view);
      case 'stage-end':
        return endStage(event, view);
      case 'mission':
        dropEntering();
        flush();
        if (!introduced && !highlights) write(blankLine);
        if (!introduced) showCast(view, 1);
        announce(`Mission: ${[...missions, event.mission].join(' > ')}`, 'heading');
        missions.push(event.mission);
        depth = 1;
        return;
      case 'mission-end':
        missions.pop();
        depth = 1;
        if (event.success) return announce(`${event.mission} succeeds.`, 'help', false);
        if (missions.length > 0) return announce(`${event.mission} fails.`, 'death', false);
        return announce(`${event.mission} fails, and the team returns as it set out.`, 'death', false);
      case 'no-mission':
        return announce('No open mission can be done.', 'death');
      case 'retry':
        return announce(`Attempt ${event.attempt}: all is as it was before that step.`, 'heading');
      case 'restart':
        return announce('The battle restarts from its beginning.', 'heading');
      case 'round':
        if (highlights) flush();
        else announce(`Round ${event.round}`, 'heading');
        depth = 1;
        due = 'all';
        return;
      case 'round-end':
        flush();
        if (boards === 'rounds') showBoard(view);
        return;
      case 'turn':
      case 'turn-end':
        due ??= 'actor';
        flush();
        depth = 1;
        return;
      case 'action':
        flush();
        tellShown(view, event.unit);
        action = event;
        addSentence(passage, { text: actionSentence(event, isUnit), tone: 'plain' }, 1);
        passage.eventful = event.shown !== undefined;
        depth = 2;
        return;
      case 'move':
        return tellMove(event);
      case 'pass':
        return addSentence(passage, { text: `${event.unit} does nothing.`, tone: 'aside' }, depth);
      case 'skip':
        passage.eventful = true;
        return addSentence(
          passage,
          { text: `${event.unit} loses the turn to ${event.status}.`, tone: 'plain' },
          depth,
        );
      case 'pick': {
        // Who was picked to act is plain from the action that follows.
        if (!explain && isUnit(event.choice)) return;
        return addSentence(passage, { text: pickSentence(event), tone: 'aside' }, depth);
      }
      case 'roll':
      case 'chance':
      case 'branch':
        if (explain) addSentence(passage, { text: diceInFull(event, options.sources), tone: 'aside' }, depth);
        else if (event.kind === 'roll' || (event.probability > 0 && event.probability < 1))
          passage.dice.push(event);
        return;
      case 'change':
        // Outside an action, a var is the rules' bookkeeping, such as a gauge that fills every round.
        if (explain || event.role !== 'var' || action) addChange(passage, event, depth);
        return;
      default: {
        if ((event.kind === 'impossible' || event.kind === 'weighed') && action) {
          // It opens the next decision of the turn, so the action before it is over.
          flush();
          depth = 1;
        }
        if (event.kind === 'enter') unitNames.add(event.unit);
        const sentence = sentenceFor(event, action?.unit, options.sources);
        if (!sentence) return;
        // A stat that is read twice in a row is modified the same way twice.
        if (event.kind === 'modifier' && passage.lines.some((line) => line.text === sentence.text)) return;
        addSentence(passage, sentence, event.kind === 'status-end' && event.how === 'expired' ? 1 : depth);
        passage.eventful ||= !routine.has(event.kind);
      }
    }
  };

  const finish = (view: BattleView): void => {
    flush();
    showBoard(view);
  };

  return { tell, flush, finish };
}

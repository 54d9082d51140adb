import type { BattleEvent, BattleView } from '@fray/engine';
import type { Sources } from '@fray/parser';
import { boardLegend, drawBoard } from './board.ts';
import { castLines } from './cast.ts';
import { blankLine, logLine, type LogLine, type Tone } from './line.ts';
import { addChange, addSentence, emptyPassage, settleDice } from './passage.ts';
import { actionSentence, diceInFull, sentenceFor } from './sentences.ts';
import { spoken } from './wording.ts';

/** When to draw the board: after each round that changed it, only as a level begins and ends, or never. */
export type BoardFrequency = 'rounds' | 'levels' | 'none';

export interface StoryOptions {
  sources: Sources;
  /** Give each roll a line with its range and place, and show working state and decisions. */
  explain?: boolean;
  boards?: BoardFrequency;
  /** For someone who sees the board: leave out round numbers, line-ups, and turns spent walking or waiting. */
  highlights?: boolean;
  /** Whether the reader already knows the team that sets out on a mission. */
  introduced?: boolean;
}

export interface Story {
  tell(event: BattleEvent, view: BattleView): void;
  /** Writes what is held back. Call it when the events stop. */
  flush(): void;
  /** `flush`, and the board as the battle left it. */
  finish(view: BattleView): void;
}

const routine = new Set<BattleEvent['kind']>(['move', 'impossible', 'modifier', 'record']);

/** Turns a battle's events into lines that read as a story. */
export function createStory(options: StoryOptions, write: (line: LogLine) => void): Story {
  const { explain = false, boards = 'rounds', highlights = false } = options;
  const unitNames = new Set<string>();
  let passage = emptyPassage();
  let actor: string | undefined;
  let depth = 0;
  let lastBoard = '';
  let introduced = options.introduced ?? false;
  /** Whether the stage under way has a heading, which a lone battle has not. */
  let staged = false;
  let inMission = false;

  const flush = (): void => {
    settleDice(passage, depth);
    if (passage.eventful || !highlights) passage.lines.forEach((line) => write(line));
    passage = emptyPassage();
    actor = undefined;
  };

  const announce = (text: string, tone: Tone, gap = true): void => {
    flush();
    if (gap && !highlights) write(blankLine);
    write(logLine(text, tone));
  };

  const showBoard = (view: BattleView, withLegend = false): void => {
    const board = boards === 'none' ? undefined : view.board();
    if (!board) return;
    const units = view.units();
    const rows = drawBoard(board, units);
    const drawn = rows.join('\n');
    if (drawn === lastBoard && !withLegend) return;
    lastBoard = drawn;
    for (const row of rows) write(logLine(row, 'plain', 1));
    if (withLegend) write(logLine(boardLegend(units).join(', '), 'aside', 1));
  };

  const showCast = (view: BattleView, teams = Infinity): void => {
    const units = view.units();
    for (const unit of units) unitNames.add(unit.name);
    if (!highlights) castLines(view.teams(), units, 'full', teams).forEach((line) => write(line));
    introduced = true;
  };

  /** Dice rolled as units enter are already plain from the stats that the line-up shows. */
  const dropEntryDice = (): void => {
    if (passage.lines.length === 0) passage.dice = [];
  };

  const beginStage = (event: BattleEvent & { kind: 'stage' }, view: BattleView): void => {
    dropEntryDice();
    if (event.stage === 'task') {
      announce(`Task: ${event.name}`, 'heading', false);
    } else {
      if (event.stage === 'level') announce(`Level: ${event.name}`, 'heading');
      else if (inMission) announce(`Battle: ${event.name}`, 'heading');
      else flush();
      if (event.stage === 'battle' && !inMission && !highlights) write(blankLine);
      showCast(view, event.stage === 'level' ? 1 : Infinity);
      showBoard(view, true);
    }
    depth = 1;
  };

  const endStage = (event: BattleEvent & { kind: 'stage-end' }, view: BattleView): void => {
    flush();
    const onBoard = view.board() !== undefined;
    showBoard(view);
    const reason = event.reason ? `: ${event.reason}` : '';
    const verdict = { cleared: onBoard ? 'cleared' : 'done', lost: 'lost', timeout: 'out of time' }[
      event.result
    ];
    if (staged)
      announce(`${event.name}: ${verdict}${reason}.`, event.result === 'cleared' ? 'help' : 'death', false);
    depth = inMission ? 1 : 0;
  };

  const tell = (event: BattleEvent, view: BattleView): void => {
    switch (event.kind) {
      case 'stage':
        staged = inMission || event.stage !== 'battle';
        return beginStage(event, view);
      case 'stage-end':
        return endStage(event, view);
      case 'mission':
        dropEntryDice();
        flush();
        if (!introduced && !highlights) write(blankLine);
        if (!introduced) showCast(view, 1);
        announce(`Mission: ${event.mission}`, 'heading');
        inMission = true;
        depth = 1;
        return;
      case 'mission-end':
        inMission = false;
        depth = 1;
        if (event.success) return announce(`${event.mission} succeeds.`, 'help', false);
        return announce(`${event.mission} fails, and the team returns as it set out.`, 'death', false);
      case 'no-mission':
        return announce('No open mission can be done.', 'death');
      case 'restart':
        return announce('The battle restarts from its beginning.', 'heading');
      case 'round':
        if (highlights) flush();
        else announce(`Round ${event.round}`, 'heading');
        depth = 1;
        return;
      case 'round-end':
        flush();
        if (boards === 'rounds') showBoard(view);
        return;
      case 'turn':
      case 'turn-end':
        flush();
        depth = 1;
        return;
      case 'action':
        flush();
        actor = event.unit;
        addSentence(
          passage,
          { text: actionSentence(event, (name) => unitNames.has(name)), tone: 'plain' },
          1,
        );
        passage.eventful = event.shown !== undefined;
        depth = 2;
        return;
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
        if (!explain && unitNames.has(event.choice)) return;
        const text = `${event.team} picks ${spoken(event.name)}: ${event.choice}.`;
        return addSentence(passage, { text, tone: 'aside' }, depth);
      }
      case 'roll':
      case 'chance':
      case 'branch':
        if (explain) addSentence(passage, { text: diceInFull(event, options.sources), tone: 'aside' }, depth);
        else passage.dice.push(event);
        return;
      case 'change':
        if (explain || event.role !== 'var') addChange(passage, event, depth);
        return;
      default: {
        if (event.kind === 'enter') unitNames.add(event.unit);
        const sentence = sentenceFor(event, actor);
        if (!sentence) return;
        // A stat that is read twice in a row is modified the same way twice.
        if (event.kind === 'modifier' && passage.lines.some((line) => line.text === sentence.text)) return;
        addSentence(passage, sentence, depth);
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

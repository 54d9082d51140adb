import { actionsOf } from '@fray/checker';
import { programOf } from '@fray/game';
import {
  blankLine,
  drawBoard,
  endingLines,
  handBattle,
  logLine,
  rowNotesOf,
  tellBattle,
  type ChosenBattle,
  type LogLine,
} from '@fray/play';
import { streamLines } from '../replay/stream-lines.ts';
import { createBoardScreen } from './board-screen.ts';
import { decideByMenu, type Decision } from './decisions.ts';
import { createHandOver } from './hand-over.ts';
import { decideByKey, hasKeys } from './keys.ts';
import type { Sitting } from './sitting.ts';
import { situationReporter } from './situation.ts';

export async function watchMatch({ dialogue, explain }: Sitting, match: ChosenBattle): Promise<void> {
  await streamLines(dialogue.terminal, (write) => tellBattle(match, { explain }, write));
}

/** Plays a battle in which a person decides for the teams at these positions. */
export async function playMatch(sitting: Sitting, match: ChosenBattle, humans: number[]): Promise<void> {
  if (humans.length === 0) return watchMatch(sitting, match);
  const { dialogue, explain } = sitting;
  const { input, terminal } = dialogue;
  const steered = programOf(match.game)
    .classes.map(actionsOf)
    .some((actions) => actions.length > 0 && actions.every(({ keys }) => keys.length > 0));
  const highlights = steered && match.build.catalogue.levels.length > 0 && !explain;
  const battle = handBattle(match, humans, { explain, highlights, boards: 'none' });
  const rowNotes = rowNotesOf(match);
  const screen = createBoardScreen(terminal, input.isKeyboard);
  const leaveKeys = (): void => {
    screen.close();
    input.endKeys();
  };

  let news: LogLine[] = [];
  let situation = situationReporter();
  const handOver = createHandOver(dialogue, battle.needsPrivacy);
  try {
    for (;;) {
      const moment = battle.advance((line) => news.push(line));
      const { view } = moment;
      const latest = news;
      news = [];
      if ('question' in moment && handOver.isDue(moment.question)) {
        leaveKeys();
        situation = situationReporter();
      }
      const told = 'question' in moment ? await handOver.to(moment.question, latest) : latest;
      let decision: Decision;
      if ('ending' in moment) {
        leaveKeys();
        const board = view.board();
        const rows = board ? [blankLine, ...drawBoard(board, view.units()).map((row) => logLine(row))] : [];
        return await dialogue.show([...told, ...rows, ...endingLines(moment.ending, view)]);
      } else if (hasKeys(moment.question)) {
        await screen.draw({ view, question: moment.question, news: told });
        decision = await decideByKey(input, screen, moment.question);
      } else {
        leaveKeys();
        await dialogue.show([...told, ...situation(view, moment.question)]);
        decision = await decideByMenu(dialogue, moment.question, view, rowNotes);
      }
      if (decision === 'leave') break;
      if (decision !== 'undo') battle.decide(decision);
      else news.push(logLine(battle.undo() ? 'Taken back.' : 'There is nothing to take back.', 'speech'));
    }
    leaveKeys();
    await dialogue.say('You leave the battle.');
  } finally {
    leaveKeys();
    // What led up to a rule's failure.
    if (news.length > 0) await dialogue.show(news);
  }
}

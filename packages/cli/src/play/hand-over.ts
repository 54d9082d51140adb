import type { Question } from '@fray/engine';
import type { LogLine } from '@fray/play';
import { isInteractive } from '../terminal/io.ts';
import type { Dialogue } from './dialogue.ts';

/** The scrollback goes too, or the next player could read the last one's hand there. */
const wipeScreen = '\u001b[H\u001b[2J\u001b[3J';

export interface HandOver {
  /** Whether the screen is to be wiped before this question. */
  isDue(question: Question): boolean;
  /** Waits for the right person if need be, and gives the news that they have yet to read. */
  to(question: Question, news: LogLine[]): Promise<LogLine[]>;
}

/** For people with private vars who share a terminal. A script has nobody to hide from. */
export function createHandOver(dialogue: Dialogue, needsPrivacy: boolean): HandOver {
  const { input, terminal } = dialogue;
  const isNeeded = needsPrivacy && input.isKeyboard && isInteractive(terminal.io.stdout, terminal.io);
  const log: LogLine[] = [];
  const linesRead = new Map<number, number>();
  let seated: number | undefined;
  const isDue = ({ team }: Question): boolean => isNeeded && team !== seated;
  return {
    isDue,
    async to(question, news) {
      if (!isNeeded) return news;
      log.push(...news);
      if (isDue(question)) {
        if (seated !== undefined) await terminal.write(wipeScreen);
        await dialogue.ask(`${question.teamName} is next. Press Enter when nobody else is looking.`);
        seated = question.team;
      }
      const unread = log.slice(linesRead.get(question.team));
      linesRead.set(question.team, log.length);
      return unread;
    },
  };
}

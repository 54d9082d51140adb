import { logLine, type LogLine } from './line.ts';
import { changePhrase, diceInBrief, type ChangeEvent, type DiceEvent, type Sentence } from './sentences.ts';

/**
 * The lines of one turn or action, held back until it ends: dice are rolled before what they decide is
 * known, and several changes to one unit read better as one line.
 */
export interface Passage {
  lines: LogLine[];
  dice: DiceEvent[];
  /** Whose changes the last line lists. */
  changing: string | undefined;
  /** Whether anything happened beyond walking and bookkeeping. */
  eventful: boolean;
}

export function emptyPassage(): Passage {
  return { lines: [], dice: [], changing: undefined, eventful: false };
}

/** Gives the waiting dice to the last line. */
export function settleDice(passage: Passage, depth: number): void {
  if (passage.dice.length === 0) return;
  const dice = passage.dice
    .map(diceInBrief)
    .map((text, at, all) => (all[at - 1]?.startsWith('rolled ') ? text.replace('rolled ', '') : text))
    .join(', ');
  passage.dice = [];
  const last = passage.lines.at(-1);
  if (last) last.dice = last.dice ? `${last.dice}; ${dice}` : dice;
  else passage.lines.push(logLine(`[${dice}]`, 'aside', depth));
}

export function addSentence(passage: Passage, { text, tone }: Sentence, depth: number): void {
  passage.lines.push(logLine(text, tone, depth));
  passage.changing = undefined;
  settleDice(passage, depth);
}

export function addChange(passage: Passage, change: ChangeEvent, depth: number): void {
  const last = passage.lines.at(-1);
  if (last && passage.changing === change.owner && passage.dice.length === 0) {
    last.text += `, ${changePhrase(change)}`;
    return;
  }
  addSentence(passage, { text: `${change.owner}: ${changePhrase(change)}`, tone: 'aside' }, depth);
  passage.changing = change.owner;
}

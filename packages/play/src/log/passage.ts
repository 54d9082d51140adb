import { logLine, type LogLine } from './line.ts';
import {
  changePhrase,
  diceInBrief,
  type ChangeEvent,
  type DiceEvent,
  type Sentence,
  type Walk,
} from './sentences.ts';

/**
 * The lines of one turn or action, held back until it ends: dice are rolled before what they decide is
 * known, and several changes to one unit read better as one line.
 */
export interface Passage {
  lines: LogLine[];
  dice: DiceEvent[];
  /** What the last line lists, if it is a list of changes. */
  changes: ChangeEvent[];
  /** How many of the lines are such lists. */
  changeLines: number;
  /** Whether anything happened beyond walking and bookkeeping. */
  eventful: boolean;
  /** The walk that was told last, its line, and how many lines there were then. */
  walked?: { walk: Walk; line: LogLine; lines: number };
}

export function emptyPassage(): Passage {
  return { lines: [], dice: [], changes: [], changeLines: 0, eventful: false };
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
  passage.changes = [];
  settleDice(passage, depth);
}

/** Changes in a row to one owner share a line, which gives each field's first and last value. */
export function addChange(passage: Passage, change: ChangeEvent, depth: number): void {
  if (passage.changes[0]?.owner !== change.owner || passage.dice.length > 0) {
    addSentence(passage, { text: '', tone: 'aside' }, depth);
    passage.changeLines++;
  }
  const earlier = passage.changes.find(({ field }) => field === change.field);
  if (earlier) earlier.to = change.to;
  else passage.changes.push({ ...change });
  const line = passage.lines.at(-1);
  if (line) line.text = `${change.owner}: ${passage.changes.map(changePhrase).join(', ')}`;
}

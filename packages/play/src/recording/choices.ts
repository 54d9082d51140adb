import type { Coordinates } from '@fray/abi';
import { directionsOn, stepFrom, type Grid, type Program } from '@fray/checker';
import type { BattleView, Question } from '@fray/engine';
import { withPiecesToldApart } from '../hand/namesakes.ts';
import type { RowNotes } from '../hand/row-notes.ts';
import { reasonText } from '../log/reasons.ts';
import { actionTitle, place, spoken } from '../log/wording.ts';

/** One click on the way to a move: an action, or a target. */
export interface Click {
  text: string;
  tile?: Coordinates;
  /** What a card or other row of a table does. */
  note?: string;
}

/** A decision as a person makes it. A move's position among `moves` is the answer. */
export interface Choices {
  title: string;
  moves: Click[][];
  refused: { text: string; reason: string }[];
}

/** By direction, the tiles next to a unit. */
function neighboursOf(name: string, view: BattleView, grid: Grid): Map<string, Coordinates> {
  const from = view.units().find((unit) => unit.name === name)?.position;
  return new Map(from && directionsOn(grid).map((direction) => [direction, stepFrom(from, direction, grid)]));
}

export function choicesOf(
  asked: Question,
  view: BattleView,
  rowNotes: RowNotes,
  { sources, rules }: Program,
): Choices {
  const question = withPiecesToldApart(asked);
  const notes = new Map<string, string>();
  const noteOn = (text: string, action?: string): string => {
    const key = JSON.stringify([text, action]);
    const note = notes.get(key) ?? rowNotes(text, action).join(', ');
    notes.set(key, note);
    return note;
  };
  if (question.kind === 'pick') {
    const { teamName, name, options, mayPass } = question;
    const moves = options.map(({ text, tile }, at): Click[] => [
      mayPass && at === options.length - 1 ? { text: 'Take none' } : { text, tile, note: noteOn(text) },
    ]);
    return { title: `${teamName}: which ${spoken(name)}?`, moves, refused: [] };
  }
  const neighbours = neighboursOf(question.unit, view, rules.grid);
  const moves = question.options.map((option): Click[] => [
    { text: actionTitle(option) },
    ...option.targets.map((text) => {
      const tile = option.tiles.find((each) => place(each) === text) ?? neighbours.get(text);
      return tile ? { text, tile } : { text, note: noteOn(text, option.action) };
    }),
  ]);
  return {
    title: `${question.unit}'s turn`,
    moves: [...moves, [{ text: 'Do nothing' }]],
    refused: question.refused.map((each) => ({
      text: actionTitle(each),
      reason: reasonText(each.reason, sources),
    })),
  };
}

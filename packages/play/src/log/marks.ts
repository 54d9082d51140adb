import type { BoardView, UnitView } from '@fray/engine';
import { terrainGlyphs } from '@fray/tables';

/** Whether the board has terrain or hexes. Its units are then always drawn with their numbers. */
export function isTactical({ isHex, terrain }: BoardView): boolean {
  return isHex || terrain !== undefined;
}

export function isInSight({ alive, hidden, benched, position }: UnitView): boolean {
  return alive && !hidden && !benched && position !== undefined;
}

/** The 2 of `Rat 2`, where that is what tells it from the other rats. */
export function numberOf({ name, template }: UnitView): string {
  return name.startsWith(`${template} `) ? (/^\d+$/.exec(name.slice(template.length + 1))?.[0] ?? '') : '';
}

/** Capitals on the first team. */
function lettersOf(unit: UnitView): string[] {
  const [initial = '?', ...rest] = unit.name;
  const others = [...rest.filter((letter) => /\p{L}/u.test(letter)), ...'abcdefghijklmnopqrstuvwxyz'];
  return [initial, ...others].map((letter) =>
    unit.team === 0 ? letter.toUpperCase() : letter.toLowerCase(),
  );
}

/**
 * What each unit is drawn as: its glyph, or else its initial. With `numbered` its number follows, and an initial that
 * stands for something else gives way to a later letter.
 */
export function marksOn(board: BoardView, units: UnitView[], numbered: boolean): (unit: UnitView) => string {
  if (!numbered) return (unit) => unit.glyph ?? lettersOf(unit)[0] ?? '?';
  const taken = new Set([
    ...(board.terrain ? terrainGlyphs(board.terrain) : []),
    ...units.map(({ glyph }) => glyph),
  ]);
  const kindOf = ({ team, template }: UnitView): string => `${team === 0} ${template}`;
  const letters = new Map<string, string>();
  for (const unit of units) {
    if (unit.glyph !== undefined || letters.has(kindOf(unit))) continue;
    const letter = lettersOf(unit).find((each) => !taken.has(each)) ?? '?';
    letters.set(kindOf(unit), letter);
    taken.add(letter);
  }
  return (unit) => (unit.glyph ?? letters.get(kindOf(unit)) ?? '?') + numberOf(unit);
}

import type { Coordinates } from '@fray/abi';
import { GLYPH, mapLines } from '@fray/checker';

/** A level in glyphs. Painting changes those glyphs and nothing else of its text. */
export interface DrawnMap {
  width: number;
  rows: string[][];
  painted(tile: Coordinates, glyph: string): string;
}

const WALL = '#';

export function drawnMap(text: string, isStaggered: boolean): DrawnMap {
  const lines = mapLines(text, { file: '', start: 0, end: text.length });
  const stagger = (lines[0]?.text.search(/\S/) ?? 0) % 2;
  const columnOf = ({ x, y }: Coordinates): number => (isStaggered ? 2 * x - stagger + (y & 1) : x);
  const glyphs = lines.map((line) => line.text.match(GLYPH) ?? []);
  const rows = glyphs.map((own, y) =>
    Array.from(
      { length: isStaggered ? Math.ceil((own.length + stagger - (y & 1)) / 2) : own.length },
      (_, x) => {
        const glyph = own[columnOf({ x, y })];
        return glyph === undefined || (isStaggered && glyph === ' ') ? WALL : glyph.normalize('NFC');
      },
    ),
  );
  return {
    width: Math.max(0, ...rows.map(({ length }) => length)),
    rows,
    painted(tile, glyph) {
      const [line, own, column] = [lines[tile.y], [...(glyphs[tile.y] ?? [])], columnOf(tile)];
      if (!line || column < 0) return text;
      // What a short row lacks is wall.
      while (own.length < column) own.push(isStaggered && (column - own.length) % 2 === 1 ? ' ' : WALL);
      own[column] = glyph;
      return text.slice(0, line.span.start) + own.join('') + text.slice(line.span.end);
    },
  };
}

import type { Coordinates } from '@fray/abi';
import type { BoardView, UnitView } from '@fray/engine';
import { terrainGlyphs } from '@fray/tables';
import stringWidth from 'string-width';
import { isInSight, isTactical, marksOn, numberOf } from './marks.ts';

/** The part of a board that fits a screen, kept around a tile. */
interface Viewport {
  around: Coordinates;
  columns: number;
  rows: number;
}

export interface BoardStyle {
  viewport?: Viewport;
  paint?: (glyph: string, unit: UnitView | undefined) => string;
  /** Whether like units have their numbers, tiles a gap between them, and hexes a stagger. Unless given, `isTactical`. */
  detailed?: boolean;
  /** On a detailed board, tiles to put in brackets. */
  range?: readonly Coordinates[];
  /** Adds x along the top and y down the side. */
  ruled?: boolean;
}

type Marks = Map<number, { glyph: string; unit: UnitView }>;

/** Hidden units look like floor, and the dead leave their remains if they have any. */
function placeMarks(board: BoardView, units: UnitView[], detailed: boolean): Marks {
  const marks: Marks = new Map();
  const mark = (unit: UnitView, glyph: string | undefined): void => {
    if (unit.position && glyph) marks.set(unit.position.y * board.width + unit.position.x, { glyph, unit });
  };
  const markOf = marksOn(board, units, detailed);
  for (const unit of units) if (!unit.alive) mark(unit, unit.remains);
  for (const unit of units) if (isInSight(unit)) mark(unit, markOf(unit));
  // A fallen visitor's remains stay in sight even if its killer steps onto them.
  if (!units.some((unit) => unit.team === 0 && unit.alive)) {
    for (const unit of units) if (unit.team === 0) mark(unit, unit.remains);
  }
  return marks;
}

/** The board as rows of text. */
export function drawBoard(board: BoardView, units: UnitView[], style: BoardStyle = {}): string[] {
  const { viewport, paint = (glyph) => glyph, detailed = isTactical(board), range = [], ruled } = style;
  const marks = placeMarks(board, units, detailed);
  const ground = board.terrain ? terrainGlyphs(board.terrain) : [];
  const groundAt = (at: number): string =>
    board.floor[at] ? (ground[board.terrain?.tiles[at] ?? 0] ?? '.') : '#';

  // One wide glyph, such as an emoji, widens every tile so that the columns stay straight.
  const glyphs = [...ground, ...[...marks.values()].map(({ glyph }) => glyph)];
  const widest = glyphs.reduce((most, glyph) => Math.max(most, stringWidth(glyph)), detailed ? 2 : 1);
  const isStaggered = detailed && board.isHex;
  const tile = widest + Number(isStaggered && widest % 2 === 0);
  const pitch = tile + Number(detailed);
  const columns = Math.floor((viewport?.columns ?? Infinity) / pitch) - Number(detailed);
  const [left, right] = span(board.width, columns, viewport?.around.x ?? 0);
  const [top, bottom] = span(board.height, viewport?.rows ?? Infinity, viewport?.around.y ?? 0);

  const inRange = new Set(range.map(({ x, y }) => `${x} ${y}`));
  const gapBefore = (x: number, y: number): string => {
    const [before, here] = [inRange.has(`${x - 1} ${y}`), inRange.has(`${x} ${y}`)];
    return !detailed ? '' : before === here ? ' ' : here ? '[' : ']';
  };
  const margin = String(board.height - 1).length;
  const rows: string[] = [];
  for (let y = top; y < bottom; y++) {
    let row = isStaggered && y % 2 === 1 ? ' '.repeat(pitch / 2) : '';
    for (let x = left; x < right; x++) {
      const at = y * board.width + x;
      const marked = marks.get(at);
      const glyph = marked?.glyph ?? groundAt(at);
      row +=
        gapBefore(x, y) +
        paint(glyph, marked?.unit) +
        (tile === 1 ? '' : ' '.repeat(tile - stringWidth(glyph)));
    }
    row += gapBefore(right, y);
    rows.push((ruled ? `${String(y).padStart(margin)} ${row}` : row).trimEnd());
  }
  if (!ruled) return rows;
  const ruler = Array.from({ length: right - left }, (_, at) =>
    String((left + at) % (detailed ? 100 : 10)).padEnd(pitch),
  );
  return [(' '.repeat(margin + 1 + Number(detailed)) + ruler.join('')).trimEnd(), ...rows];
}

function span(size: number, room: number, centre: number): [number, number] {
  if (room >= size) return [0, size];
  const start = Math.min(size - room, Math.max(0, centre - Math.floor(room / 2)));
  return [start, start + room];
}

/** What the units' glyphs stand for: `s Soldier x 3`, or on a detailed board `s1 s2 s3 Soldier`. */
export function unitsLegend(board: BoardView, units: UnitView[], detailed = isTactical(board)): string[] {
  const markOf = marksOn(board, units, detailed);
  const kinds = new Map<string, { name: string; marks: string[] }>();
  for (const unit of units.filter(isInSight)) {
    const mark = markOf(unit);
    const key = `${detailed ? mark.slice(0, mark.length - numberOf(unit).length) : mark} ${unit.template}`;
    const kind = kinds.get(key) ?? { name: unit.template, marks: [] };
    kinds.set(key, kind);
    kind.marks.push(mark);
  }
  return [...kinds].map(([key, { name, marks }]) => {
    if (detailed) return `${marks.join(' ')} ${name}`;
    return marks.length === 1 ? key : `${key} x ${marks.length}`;
  });
}

/** The same for each terrain that the board has. */
export function terrainLegend({ terrain, floor }: BoardView): string[] {
  if (!terrain) return [];
  const present = new Set(terrain.tiles.filter((_, at) => floor[at]));
  return terrainGlyphs(terrain).flatMap((glyph, at) =>
    present.has(at) ? `${glyph} ${terrain.kinds[at]?.name}` : [],
  );
}

/** A line for the units, and one for the terrain if there is any. */
export function boardKey(board: BoardView, units: UnitView[], detailed?: boolean): string[] {
  // A terrain's glyph may be a comma.
  return [
    unitsLegend(board, units, detailed).join(', '),
    ...(board.terrain ? [terrainLegend(board).join('   ')] : []),
  ];
}

/** The name of a tile's terrain, unless it is the usual one. */
export function unusualTerrainAt({ terrain, width }: BoardView, { x, y }: Coordinates): string | undefined {
  const kind = terrain?.tiles[y * width + x];
  return kind === undefined || kind === terrain?.usual ? undefined : terrain?.kinds[kind]?.name;
}

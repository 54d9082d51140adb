import type { Span } from '@fray/parser';
import { listed, quote, warn, type Context } from '../../context/context.ts';
import type { Level, Member, Named, Spot } from '../../program/index.ts';
import { Unreadable } from '../formats/unreadable.ts';
import type { Legend } from '../levels/legend.ts';
import { emptyLevel, finishLevel, MAX_SIDE, place } from '../levels/map.ts';
import { paint } from './paint.ts';
import type { TileLegend } from './tile-legend.ts';
import { describeSpot, type TileMap } from './tile-map.ts';
import { swapped } from './tiled-geometry.ts';

const SPARE_GLYPHS = [...'~^%&*+=:;,!$'];

/** Undefined after a mistake. */
export function levelOfTiles(
  context: Context,
  named: Named,
  map: TileMap,
  legend: TileLegend,
): Level | undefined {
  refuseShape(context, named, map);
  const { grounds, figures } = paint(context, map, legend);

  // A level's hexes lie in rows, of which the odd ones are shifted.
  const stagger = typeof map.shape === 'object' ? map.shape : undefined;
  const turn = stagger?.axis === 'x' ? swapped : (spot: Spot): Spot => spot;
  const size = turn({ x: map.width, y: map.height });
  const margin = stagger?.shifted === 'even' ? 1 : 0;
  const level = emptyLevel(named, size.x, size.y + margin);
  const drawnAt = new Map<Spot, Span>();
  for (let y = 0; y < size.y; y++) {
    for (let x = 0; x < size.x; x++) {
      const [source, spot] = [turn({ x, y }), { x, y: y + margin }];
      const at = source.y * map.width + source.x;
      const [ground, figure] = [grounds[at], figures.get(at)];
      if (ground) place(level, ground, spot);
      if (ground?.terrain) giveGlyph(level, ground.terrain, legend.glyphs);
      if (!figure) continue;
      const { meaning, span } = figure;
      if (ground?.kind === 'wall')
        throw new Unreadable(`a unit or start is in a wall, at ${describeSpot(map, source)}`, { span });
      if (!place(level, meaning, spot) && meaning.kind === 'unit') {
        const names = listed(meaning.templates.map(({ name }) => name));
        throw new Unreadable(`this is the glyph of ${names}`, {
          span,
          hint: 'Say in the legend which is meant.',
        });
      }
      const occupant = meaning.kind === 'unit' ? level.occupants.at(-1) : undefined;
      if (occupant) drawnAt.set(occupant, span);
    }
  }
  if (level.entrances.length + level.starts.size > 0) return finishLevel(context, level, map.span, drawnAt);
  // An editor's map is often only ground. Whatever is then played on it says what it lacks.
  warn(context, named.span, `the level ${quote(named.name)} has no place to start`, {
    hint: 'Give one in its legend, as in `at 2, 3 = "1"` for the first side of a battle, or `"Player" = "@"` for a crawl.',
  });
  return level;
}

function refuseShape(context: Context, { name }: Named, { width, height, shape, span }: TileMap): void {
  const hasMargin = typeof shape === 'object' && shape.shifted === 'even';
  const [across, down] = typeof shape === 'object' && shape.axis === 'x' ? [height, width] : [width, height];
  if (across > MAX_SIDE || down + Number(hasMargin) > MAX_SIDE) {
    throw new Unreadable(`the level ${quote(name)} is ${across} × ${down + Number(hasMargin)} tiles`, {
      span,
      label: `the limit is ${MAX_SIDE} × ${MAX_SIDE}`,
    });
  }
  const hasHexes = context.program.rules.grid === 6;
  if (shape === 'square' && hasHexes)
    throw new Unreadable('this map has square tiles, but the rules have hexes', { span });
  if (typeof shape === 'object' && !hasHexes)
    throw new Unreadable('this is a map of hexes, but the rules have square tiles', {
      span,
      hint: 'Add `rules { grid hex }`.',
    });
}

/** A board is drawn in glyphs, so a terrain takes the one that a legend gives it, or else one that is free. */
function giveGlyph(level: Level, terrain: Member, glyphs: Legend): void {
  const given = (level.terrainGlyphs ??= new Map());
  if (given.has(terrain)) return;
  const [own] =
    [...glyphs].find(([, meaning]) => meaning.kind === 'floor' && meaning.terrain === terrain) ?? [];
  const spare = SPARE_GLYPHS.filter((glyph) => !glyphs.has(glyph));
  given.set(terrain, own ?? spare[terrain.index % spare.length] ?? '?');
}

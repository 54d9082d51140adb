import { listed, quote, warn, type Context } from '../../context/context.ts';
import type { Level, Named, Spot } from '../../program/index.ts';
import type { Span } from '@fray/parser';
import { Unreadable } from '../formats/unreadable.ts';
import { emptyLevel, finishLevel, MAX_SIDE, place } from '../levels/map.ts';
import { paint } from './paint.ts';
import type { TileLegend } from './tile-legend.ts';
import { describeSpot, type TileMap } from './tile-map.ts';

/** Undefined after a mistake. */
export function levelOfTiles(
  context: Context,
  named: Named,
  map: TileMap,
  legend: TileLegend,
): Level | undefined {
  const { width, height, shape, span } = map;
  if (width > MAX_SIDE || height > MAX_SIDE)
    throw new Unreadable(`the level ${quote(named.name)} is ${width} × ${height} tiles`, {
      span,
      label: `the limit is ${MAX_SIDE} × ${MAX_SIDE}`,
    });
  const stagger = typeof shape === 'object' ? shape : undefined;
  if (stagger) throw new Unreadable('this is a map of hexes, but the rules have square tiles', { span });
  const { grounds, figures } = paint(context, map, legend);

  const level = emptyLevel(named, width, height);
  const drawnAt = new Map<Spot, Span>();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = y * width + x;
      const [ground, figure] = [grounds[at], figures.get(at)];
      if (ground) place(level, ground, { x, y });
      if (!figure) continue;
      const { meaning } = figure;
      if (ground?.kind === 'wall')
        throw new Unreadable(`a unit or start is in a wall, at ${describeSpot(map, { x, y })}`, {
          span: figure.span,
        });
      if (!place(level, meaning, { x, y }) && meaning.kind === 'unit')
        throw new Unreadable(`this is the glyph of ${listed(meaning.templates.map(({ name }) => name))}`, {
          span: figure.span,
          hint: 'Say in the legend which is meant.',
        });
      const occupant = meaning.kind === 'unit' ? level.occupants.at(-1) : undefined;
      if (occupant) drawnAt.set(occupant, figure.span);
    }
  }
  if (level.entrances.length + level.starts.size > 0) return finishLevel(context, level, span, drawnAt);
  // An editor's map is often only ground. Whatever is then played on it says what it lacks.
  warn(context, named.span, `the level ${quote(named.name)} has no place to start`, {
    hint: 'Give one in its legend, as in `at 2, 3 = "1"` for the first side of a battle, or `"Player" = "@"` for a crawl.',
  });
  return level;
}

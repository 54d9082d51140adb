import { entryOf } from '@fray/abi';
import { writeText, type LegendEntry } from '@fray/parser';
import { quote, report, reportDuplicate, type Context } from '../../context/context.ts';
import { isNothing, meaningOfEntry, type Legend, type Meaning } from '../levels/legend.ts';
import { fold } from '../sheet.ts';
import type { LayerUse, MapLayer, TileKey } from './tile-map.ts';

export interface TileRule {
  entry: LegendEntry;
  meaning: Meaning | 'nothing';
}

/** A legend as it applies to numbers, names and layers. */
export interface TileLegend {
  /** A level's own come before those that all levels share. */
  rules: TileRule[];
  glyphs: Legend;
  /** The entries that some map has had a use for. */
  used: Set<LegendEntry>;
}

export function tileRules(context: Context, glyphs: Legend, entries: LegendEntry[]): TileRule[] {
  const seen = new Map<string, LegendEntry>();
  return entries.map((entry) => {
    const { tiles, meaning, glyph } = entry;
    const first = entryOf(seen, describeKey(entry), () => entry);
    if (first !== entry)
      reportDuplicate(
        context,
        `${quote(describeKey(entry))} is in the legend twice`,
        glyph.span,
        first.glyph.span,
      );
    if (typeof tiles === 'object' && !Object.values(tiles).every(Number.isInteger))
      report(context, glyph.span, 'tiles and places have whole numbers');
    else if (typeof tiles === 'object' && 'to' in tiles && tiles.from > tiles.to)
      report(context, glyph.span, 'a range of tiles runs upwards');
    const meant = isNothing(context, entry) ? 'nothing' : meaningOfEntry(context, glyphs, entry);
    if (tiles === 'else' && (meant === 'nothing' || !['wall', 'floor', 'broken'].includes(meant.kind)))
      report(
        context,
        meaning.span,
        '`else` is the ground where nothing says otherwise, such as `floor` or `wall`',
      );
    return { entry, meaning: meant };
  });
}

export function describeKey({ glyph, tiles, layer }: LegendEntry): string {
  if (typeof tiles === 'string') return layer ? `layer ${writeText(layer.text)}` : tiles;
  if (tiles && 'x' in tiles) return `at ${tiles.x}, ${tiles.y}`;
  const key = !tiles
    ? glyph.text
    : tiles.from === tiles.to
      ? String(tiles.from)
      : `${tiles.from}..${tiles.to}`;
  return layer ? `${key} in ${writeText(layer.text)}` : key;
}

export function layerUse({ rules }: TileLegend): LayerUse {
  return (name) => {
    const own = rules.filter(({ entry }) => entry.layer && fold(entry.layer.text) === fold(name));
    if (own.length === 0) return undefined;
    return own.every(({ entry, meaning }) => entry.tiles === 'layer' && meaning === 'nothing')
      ? 'nothing'
      : 'named';
  };
}

/**
 * The most particular rule for a tile: by its number, its names, a range, and last its whole layer. A rule with `in`
 * comes before any without, and so does a layer that is `nothing`.
 */
export function ruleFor(
  { rules }: TileLegend,
  key: TileKey,
  layer: MapLayer | undefined,
): TileRule | undefined {
  const layers = layer?.names.map(fold) ?? [];
  const rankOf = ({ entry: { glyph, tiles, layer: only }, meaning }: TileRule): number => {
    const depth = only ? layers.indexOf(fold(only.text)) : 0;
    if (depth < 0 || tiles === 'else') return Infinity;
    if (tiles === 'layer') return (meaning === 'nothing' ? 1e6 : 3e6) + depth;
    const within = only ? 0 : 2e6;
    if (tiles) {
      if ('x' in tiles) return Infinity;
      const isIn = key.number !== undefined && key.number >= tiles.from && key.number <= tiles.to;
      return !isIn ? Infinity : within + (tiles.from === tiles.to ? 0 : 5e5);
    }
    if (glyph.text === String(key.number)) return within;
    // `o` and `O` are two glyphs, but a class is the same in any case.
    const at = key.names.findIndex(
      (name) => name === glyph.text || (name.length > 1 && fold(name) === fold(glyph.text)),
    );
    return at < 0 ? Infinity : within + 1 + at;
  };
  let best: { rule?: TileRule; rank: number } = { rank: Infinity };
  for (const rule of rules) {
    const rank = rankOf(rule);
    if (rank < best.rank) best = { rule, rank };
  }
  return best.rule;
}

/** An entry for a whole layer is of use even if the layer is empty. */
export function noteLayer({ rules, used }: TileLegend, { names }: MapLayer): void {
  for (const { entry } of rules)
    if (entry.tiles === 'layer' && names.some((name) => fold(name) === fold(entry.layer?.text ?? '')))
      used.add(entry);
}

import { entryOf, withCommas } from '@fray/abi';
import { writeText, type LegendEntry, type Span } from '@fray/parser';
import { listed, quote, type Context } from '../../context/context.ts';
import type { Spot } from '../../program/index.ts';
import { Reported, Unreadable } from '../formats/unreadable.ts';
import type { Meaning } from '../levels/legend.ts';
import { MAX_CELLS } from '../sheet.ts';
import { plainMeanings } from './plain-meanings.ts';
import { describeKey, noteLayer, ruleFor, type TileLegend } from './tile-legend.ts';
import { describeSpot, type MapLayer, type Mark, type TileKey, type TileMap } from './tile-map.ts';

/** Row by row, what a map's layers come to. */
export interface Painted {
  grounds: (Meaning | undefined)[];
  /** The units and starts. */
  figures: Map<number, { meaning: Meaning; span: Span }>;
}

/** Lays the layers over one another, so that the highest tile with a meaning decides each place. */
export function paint(context: Context, map: TileMap, legend: TileLegend): Painted {
  const painted: Painted = { grounds: Array.from({ length: map.width * map.height }), figures: new Map() };
  const meaningOf = meaningFinder(context, map, legend);
  const otherwise = legend.rules.find(({ entry }) => entry.tiles === 'else');
  const hasTile = new Uint8Array(painted.grounds.length);
  const unknown = new Map<string, Span>();

  let covered = 0;
  for (const layer of map.layers) {
    noteLayer(legend, layer);
    const known = new Map<TileKey, ReturnType<typeof meaningOf>>();
    for (const mark of layer.marks()) {
      if (!known.has(mark.key)) known.set(mark.key, meaningOf(mark.key, layer, mark.span));
      const meaning = known.get(mark.key);
      if (meaning === 'nothing') continue;
      if (!mark.area) hasTile[indexOf(map, mark)] = 1;
      // `else` is for ground. An object that it swallowed might be a misspelt enemy.
      if (!meaning && (mark.area || !otherwise))
        entryOf(unknown, keyToWrite(mark.key, layer), () => mark.span);
      if (meaning) covered += put(painted, map, mark, meaning);
      if (covered > 2 * MAX_CELLS)
        throw new Unreadable(
          `this map's objects cover more tiles than the limit of ${withCommas(MAX_CELLS)}`,
        );
    }
  }
  putByPlace(painted, map, legend);

  const isBare = (at: number): boolean => !hasTile[at] && !painted.grounds[at];
  const empty = painted.grounds.some((_, at) => isBare(at))
    ? meaningOf(map.empty, undefined, map.span)
    : undefined;
  for (const [at, ground] of painted.grounds.entries()) {
    if (ground) continue;
    const usual = (hasTile[at] ? undefined : empty) ?? otherwise?.meaning;
    // What stands on a place shows that it is no wall.
    if (typeof usual === 'object' && !(usual.kind === 'wall' && painted.figures.has(at)))
      painted.grounds[at] = usual;
    else if (!hasTile[at] && !painted.figures.has(at))
      entryOf(unknown, keyToWrite(map.empty, undefined), () => map.span);
  }
  refuseUnknown(context, unknown, keyToWrite(map.empty, undefined));
  return painted;
}

function meaningFinder(
  context: Context,
  map: TileMap,
  legend: TileLegend,
): (key: TileKey, layer: MapLayer | undefined, span: Span) => Meaning | 'nothing' | undefined {
  const plainly = plainMeanings(context, legend.glyphs, map.shape === undefined);
  const layersByEntry = new Map<LegendEntry, MapLayer>();
  return (key, layer, span) => {
    const rule = ruleFor(legend, key, layer);
    const meaning = rule?.meaning ?? plainly(key, span);
    if (typeof meaning === 'object' && meaning.kind === 'broken') throw new Reported();
    if (!rule) return meaning;
    const { entry } = rule;
    legend.used.add(entry);
    const isBareNumber =
      !entry.layer && (entry.tiles !== undefined || entry.glyph.text === String(key.number));
    const first = isBareNumber && layer?.hasOwnNumbers ? entryOf(layersByEntry, entry, () => layer) : layer;
    if (first === layer) return meaning;
    const [one = '', other = ''] = [first, layer].map((each) => each?.names[0]);
    throw new Unreadable(
      `the layers ${quote(one)} and ${quote(other)} each have a ${describeKey(entry)} of their own`,
      {
        span: entry.glyph.span,
        hint: `Say which is meant, as in ${quote(`${describeKey(entry)} in ${writeText(one)}`)}.`,
      },
    );
  };
}

function areaOf(mark: Mark): Spot[] {
  const area = mark.area ? mark.area() : [mark];
  if (area) return area;
  throw new Unreadable('it is not clear which tiles this object covers', {
    span: mark.span,
    hint: 'Ground is drawn with tiles, or on square tiles with upright rectangles.',
  });
}

function isGround({ kind }: Meaning): boolean {
  return kind === 'wall' || kind === 'floor';
}

/** -1 outside the map. */
function indexOf({ width, height }: TileMap, { x, y }: Spot): number {
  return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
}

/** Gives the number of tiles that it covers. */
function put({ grounds, figures }: Painted, map: TileMap, mark: Mark, meaning: Meaning): number {
  if (isGround(meaning)) {
    const area = areaOf(mark);
    for (const spot of area) if (indexOf(map, spot) >= 0) grounds[indexOf(map, spot)] = meaning;
    return area.length;
  }
  const [at, { span }] = [indexOf(map, mark), mark];
  const other = figures.get(at);
  if (at < 0) throw new Unreadable(`this lies outside the map, at ${describeSpot(map, mark)}`, { span });
  if (other) {
    throw new Unreadable(`two units or starts are on the tile at ${describeSpot(map, mark)}`, {
      span,
      related: [{ span: other.span, label: 'the other is here' }],
    });
  }
  figures.set(at, { meaning, span });
  return 1;
}

/** `at 3, 4` has the last word. A level's own is put over one that all levels share. */
function putByPlace(painted: Painted, map: TileMap, { rules, used }: TileLegend): void {
  for (const { entry, meaning } of rules.toReversed()) {
    if (typeof entry.tiles !== 'object' || !('x' in entry.tiles)) continue;
    if (meaning !== 'nothing' && meaning.kind === 'broken') throw new Reported();
    const spot = { x: entry.tiles.x - (map.origin?.x ?? 0), y: entry.tiles.y - (map.origin?.y ?? 0) };
    if (indexOf(map, spot) < 0) continue;
    used.add(entry);
    if (meaning === 'nothing' || !isGround(meaning)) painted.figures.delete(indexOf(map, spot));
    if (meaning !== 'nothing')
      put(painted, map, { ...spot, key: map.empty, span: entry.glyph.span }, meaning);
  }
}

/** As a legend would write it. */
export function keyToWrite({ names: [name], number }: TileKey, layer: MapLayer | undefined): string {
  if (name !== undefined) return writeText(name);
  const within = writeText(layer?.names[0] ?? '');
  return number === undefined
    ? `layer ${within}`
    : layer?.hasOwnNumbers
      ? `${number} in ${within}`
      : String(number);
}

function refuseUnknown(context: Context, unknown: Map<string, Span>, empty: string): void {
  const [first] = unknown;
  if (!first) return;
  if (context.incomplete) throw new Reported();
  const keys = [...unknown.keys()].map((key) => (key === empty ? `${quote(key)} (no tile)` : quote(key)));
  throw new Unreadable(`the legend does not say what ${listed(keys)} ${keys.length > 1 ? 'are' : 'is'}`, {
    span: first[1],
    hint: `Write ${quote(`legend { ${first[0]} = floor }`)}, with \`wall\`, \`floor\`, a unit, a start such as \`"1"\`, or \`nothing\`. \`fray import\` lists all that a map holds.`,
  });
}

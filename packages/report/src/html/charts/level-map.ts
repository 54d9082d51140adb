import { counted, type Coordinates } from '@fray/abi';
import type { LevelMap, StageDetail } from '@fray/tables';
import * as Plot from '@observablehq/plot';
import { markup, type Markup } from '../markup.ts';
import { chart, chartWidth, legend, seriesColour } from './plot.ts';

type Death = StageDetail['deaths'][number];

type Shape = { type: 'MultiPolygon'; coordinates: number[][][][] };

const mostMarks = 1_500;
/** How far a hex's top and bottom corners reach into the next rows. */
const peak = 1 / 6;
/** Deaths have the series that is left out. */
const terrainSeries = [4, 0, 3, 5, 2];

function terrainColour(position: number): string {
  return seriesColour(terrainSeries[position % terrainSeries.length] ?? 0);
}

function shiftOf({ isHex }: LevelMap, y: number): number {
  return isHex ? (y % 2) / 2 : 0;
}

/** Units that have no glyph are all stored as `?`. Each kind gets a letter of its name that is free. */
function withLetters({ units, terrain = [] }: LevelMap): LevelMap['units'] {
  const taken = new Set([...units, ...terrain].map(({ glyph }) => glyph));
  const letters = new Map<string, string>();
  for (const { glyph, unit } of units) {
    if (glyph !== '?' || letters.has(unit)) continue;
    const letter = (unit + unit.toUpperCase()).match(/\p{L}/gu)?.find((each) => !taken.has(each)) ?? '?';
    letters.set(unit, letter);
    taken.add(letter);
  }
  return units.map((each) => ({ ...each, glyph: letters.get(each.unit) ?? each.glyph }));
}

/** The level from above, with a disc for the deaths on each tile. A disc's area is in step with their number. */
export function deathMap(level: LevelMap, deaths: readonly Death[]): Markup {
  const { rows, isHex, terrain = [] } = level;
  const columns = Math.max(...rows.map((row) => row.length));
  const [width, height] = isHex ? [columns + 0.5, rows.length + 2 * peak] : [columns, rows.length];
  const top = isHex ? -peak : 0;
  const tile = Math.min(chartWidth / width, chartWidth / height, 30);
  const margin = (chartWidth - width * tile) / 2;
  const centre = {
    x: ({ x, y }: Coordinates) => x + 0.5 + shiftOf(level, y),
    y: ({ y }: Coordinates) => y + 0.5,
  };
  const entrances = level.entrances.map((place) => ({ ...place, glyph: '@', unit: 'start' }));
  const isDetailed = tile >= 7;
  const glyphs = isDetailed ? [...entrances, ...withLetters(level)] : [];
  const shape = (tiles: number[]): Shape => shapeOf(level, columns, tiles, isDetailed);
  const tilesDrawnAs = (glyph: string): number[] =>
    rows.flatMap((row, y) => [...row].flatMap((each, x) => (each === glyph ? y * columns + x : [])));
  const occupied = new Set(glyphs.map(({ x, y }) => y * columns + x));
  const ground = terrain.flatMap(({ name, glyph, tiles }) =>
    (isDetailed ? tiles : [])
      .filter((at) => !occupied.has(at))
      .map((at) => ({ x: at % columns, y: Math.floor(at / columns), glyph, name })),
  );

  const svg = chart(`A map of ${level.name} that shows where its visitors die`, {
    height: height * tile * (isHex ? Math.sqrt(3) / 2 : 1),
    margin: 0,
    marginLeft: margin,
    marginRight: margin,
    x: { domain: [0, width], axis: null },
    y: { domain: [top + height, top], axis: null },
    r: {
      range: [0, Math.max(4, 0.8 * tile)],
      domain: [0, deaths.reduce((most, { count }) => Math.max(most, count), 1)],
    },
    marks: [
      Plot.geo([shape(tilesDrawnAs('#'))], { fill: 'var(--wall)' }),
      ...terrain.map(({ tiles }, at) =>
        Plot.geo([shape(tiles)], { fill: terrainColour(at), fillOpacity: 0.25 }),
      ),
      isHex && isDetailed ? Plot.geo([shape(tilesDrawnAs('.'))], { stroke: 'var(--line)' }) : undefined,
      ground.length > 0 && ground.length <= mostMarks
        ? Plot.text(ground, {
            ...centre,
            text: 'glyph',
            title: 'name',
            fill: 'var(--faint)',
            fontSize: 0.55 * tile,
            monospace: true,
          })
        : undefined,
      Plot.dot(deaths.slice(0, mostMarks), {
        ...centre,
        r: 'count',
        fill: seriesColour(1),
        fillOpacity: 0.55,
        stroke: seriesColour(1),
        strokeWidth: 1,
        title: ({ x, y, count }: Death) => `${counted(count, 'death')} at (${x}, ${y})`,
      }),
      Plot.text(glyphs, {
        ...centre,
        text: 'glyph',
        title: 'unit',
        fontSize: 0.8 * tile,
        fontWeight: 600,
        monospace: true,
      }),
    ],
  });
  const names = new Map(glyphs.map(({ glyph, unit }) => [glyph, unit]));
  const keys = [...names].map(([glyph, label]) => ({ glyph, label, colour: 'var(--text)' }));
  const kinds = terrain.map(({ name, glyph }, at) => ({
    glyph: '■',
    label: `${glyph} ${name}`,
    colour: terrainColour(at),
  }));
  return markup`${svg}${legend([{ glyph: '●', label: 'deaths', colour: seriesColour(1) }, ...keys, ...kinds])}`;
}

/** Tiles in reading order as one shape, in which each run along a row is one box. That keeps a 500 × 500 level small. */
function shapeOf(level: LevelMap, columns: number, tiles: number[], isDetailed: boolean): Shape {
  const hasCorners = level.isHex && isDetailed;
  const runs: { first: number; length: number }[] = [];
  for (const at of tiles) {
    const last = runs.at(-1);
    if (last && !hasCorners && at % columns > 0 && last.first + last.length === at) last.length++;
    else runs.push({ first: at, length: 1 });
  }
  const coordinates = runs.map(({ first, length }) => {
    const y = Math.floor(first / columns);
    const left = (first % columns) + shiftOf(level, y);
    const right = left + length;
    const corners = hasCorners
      ? [
          [left, y + peak],
          [left + 0.5, y - peak],
          [right, y + peak],
          [right, y + 1 - peak],
          [left + 0.5, y + 1 + peak],
          [left, y + 1 - peak],
        ]
      : [
          [left, y],
          [right, y],
          [right, y + 1],
          [left, y + 1],
        ];
    return [[...corners, ...corners.slice(0, 1)]];
  });
  return { type: 'MultiPolygon', coordinates };
}

import { required, type Catalogue, type TerrainMap } from '@fray/abi';
import { detailsOf, type VariantResult } from '@fray/runner';
import type { Distribution } from '@fray/stats';
import type { LevelMap, VariantDetail } from '../columns/manifest.ts';
import { terrainGlyphs } from '../text/terrain-glyphs.ts';
import { causesOf, mostFrequentFirst } from './stage-rows.ts';
import type { TabulatedScenario } from './tabulated-scenario.ts';

const mostBins = 60;

export function variantDetail(
  tabulated: TabulatedScenario,
  { variant, tally }: VariantResult,
  typical: { battle: number; rounds: number },
): VariantDetail {
  const { min, minBattle, max, maxBattle } = tally.rounds;
  const replays = [
    { kind: 'typical', ...typical },
    { kind: 'shortest', battle: minBattle, rounds: min },
    { kind: 'longest', battle: maxBattle, rounds: max },
  ] as const;
  return {
    number: variant.index + 1,
    variant: variant.label,
    teams: variant.teams,
    rounds: histogram(tally.rounds),
    replays: replays.map((replay) => ({
      ...replay,
      command: tabulated.replayCommand(variant, replay.battle),
    })),
    stages: detailsOf(tally).stages.map((stage, index) => {
      const { level, performers, deaths } = stage;
      const width = tabulated.catalogue.levels[level ?? -1]?.width ?? 1;
      return {
        stage: index + 1,
        level,
        performers: mostFrequentFirst(performers),
        causes: mostFrequentFirst(causesOf(stage)),
        deaths: [...deaths]
          .sort(([tileA, countA], [tileB, countB]) => countB - countA || tileA - tileB)
          .map(([tile, count]) => ({ x: tile % width, y: Math.floor(tile / width), count })),
      };
    }),
  };
}

function histogram({ min, max, values, counts }: Distribution): VariantDetail['rounds'] {
  const width = Math.ceil((max - min + 1) / mostBins);
  const bins = Array.from({ length: Math.floor((max - min) / width) + 1 }, (_, bin) => {
    const from = min + bin * width;
    return { from, to: from + width - 1, count: 0 };
  });
  values.forEach((value, index) => {
    const bin = bins[Math.floor((Math.min(Math.max(value, min), max) - min) / width)];
    if (bin) bin.count += required(counts[index]);
  });
  return bins;
}

export function levelMaps({ levels }: Catalogue): LevelMap[] {
  return levels.map(({ name, width, height, floor, glyphs, entrances, isHex, terrain }) => ({
    name,
    rows: Array.from({ length: height }, (_, y) =>
      Array.from(floor.subarray(y * width, (y + 1) * width), (isFloor) => (isFloor ? '.' : '#')).join(''),
    ),
    units: glyphs.map(({ x, y, glyph, unit }) => ({ x, y, glyph, unit })),
    entrances: entrances.map(({ x, y }) => ({ x, y })),
    ...(isHex && { isHex }),
    ...(terrain && { terrain: unusualTerrain(terrain, floor) }),
  }));
}

function unusualTerrain(terrain: TerrainMap, floor: Uint8Array): LevelMap['terrain'] {
  const glyphs = terrainGlyphs(terrain);
  const kinds = terrain.kinds.map(({ name }, at) => ({
    name,
    glyph: required(glyphs[at]),
    tiles: new Array<number>(),
  }));
  terrain.tiles.forEach((kind, tile) => {
    if (floor[tile] && kind !== terrain.usual) kinds[kind]?.tiles.push(tile);
  });
  return kinds.filter(({ tiles }) => tiles.length > 0);
}

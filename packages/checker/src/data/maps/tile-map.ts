import type { Span } from '@fray/parser';
import type { Spot } from '../../program/index.ts';

/** What a legend can know a tile or an object by. Tiles that are alike share one. */
export interface TileKey {
  number?: number;
  /** The most telling first. */
  names: string[];
}

/** A tile or an object on a map. */
export interface Mark extends Spot {
  key: TileKey;
  span: Span;
  /** For an object, the tiles that it covers, or undefined if it is not an upright rectangle. */
  area?: () => Spot[] | undefined;
}

export interface MapLayer {
  /** Its own name, then those of the groups that it lies in. */
  names: string[];
  /** Its numbers mean nothing in other layers. */
  hasOwnNumbers?: boolean;
  marks(): Iterable<Mark>;
}

/** Every map editor's format is turned into this. */
export interface TileMap {
  /** Where the file has several maps. */
  name?: string;
  span: Span;
  width: number;
  height: number;
  /** What the editor calls its top left tile, if that is not 0, 0. */
  origin?: Spot;
  /** A grid of cells does not say. */
  shape?: 'square' | Stagger;
  /** The lowest first. */
  layers: MapLayer[];
  /** What stands for a place that no layer has a tile on. */
  empty: TileKey;
}

/** Along `y` it is rows of hexes that are shifted, and along `x` columns. */
export interface Stagger {
  axis: 'x' | 'y';
  shifted: 'odd' | 'even';
}

/** What the legend says of a layer, by its name. */
export type LayerUse = (name: string) => 'named' | 'nothing' | undefined;

export function describeSpot({ origin }: TileMap, { x, y }: Spot): string {
  return `${x + (origin?.x ?? 0)}, ${y + (origin?.y ?? 0)}`;
}

export interface Box extends Spot {
  width: number;
  height: number;
}

/** The tiles of a map whose centres lie in a box, which is measured in tiles. */
export function tilesUnder(box: Box, map: { width: number; height: number }): Spot[] {
  const spots: Spot[] = [];
  const first = (edge: number): number => Math.max(0, Math.ceil(edge - 0.5));
  for (let y = first(box.y); y < map.height && y + 0.5 < box.y + box.height; y++)
    for (let x = first(box.x); x < map.width && x + 0.5 < box.x + box.width; x++) spots.push({ x, y });
  return spots;
}

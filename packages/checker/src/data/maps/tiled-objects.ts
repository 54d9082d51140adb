import type { Context } from '../../context/context.ts';
import type { Spot } from '../../program/index.ts';
import { member, type Json } from '../formats/json.ts';
import { listAt, numberAt, textAt } from './fields.ts';
import { openLinked } from './linked-file.ts';
import type { Box, TileKey } from './tile-map.ts';
import { WITHOUT_FLIPS } from './tiled-data.ts';
import type { Geometry } from './tiled-geometry.ts';
import { namesOf, tileFinder, type TilesetTile } from './tilesets.ts';

export interface TiledObject {
  key: TileKey;
  /** The tile that it stands on. */
  spot: Spot;
  /** What it covers, in tiles: `spot` alone, a box, or neither if it has another shape. */
  covers: 'spot' | Box | undefined;
}

/** `offset` is that of its layer, in pixels. */
export function readObject(
  context: Context,
  own: Json,
  geometry: Geometry,
  findTile: (number: number) => TilesetTile,
  offset: Spot,
): TiledObject {
  const link = member(own, 'template');
  const template = link && openLinked(context, link);
  const base = member(template, 'object')?.keys ? member(template, 'object') : listAt(template, 'objects')[0];
  const holder = (key: string): Json => (base && !member(own, key)?.text ? base : own);
  const number = (key: string): number => numberAt(holder(key), key, 0);

  const gid = number('gid') & WITHOUT_FLIPS;
  // A template numbers its tiles by its own tileset.
  const isOwnTile = holder('gid') === own || !template;
  const tile = gid === 0 ? undefined : (isOwnTile ? findTile : tileFinder(context, template))(gid);
  const kind = textAt(own, 'class') || textAt(own, 'type') || textAt(base, 'class') || textAt(base, 'type');
  const inherited = namesOf(base).filter(
    (name) => ![textAt(base, 'name'), textAt(base, 'class'), textAt(base, 'type')].includes(name),
  );
  const names = [
    textAt(holder('name'), 'name'),
    kind,
    ...namesOf(own),
    ...inherited,
    ...(kind ? [] : (tile?.names ?? [])),
  ];
  // One that has a name or class of its own is not taken for the tile that it is drawn with.
  const key = {
    number: isOwnTile && !kind && !textAt(holder('name'), 'name') ? tile?.number : undefined,
    names: [...new Set(names)].filter((name) => name !== ''),
  };

  const [width, height] = [
    number('width') || (tile ? geometry.width : 0),
    number('height') || (tile ? geometry.height : 0),
  ];
  const alignment = tile ? tile.alignment || (geometry.isIsometric ? 'bottom' : 'bottomleft') : 'topleft';
  const left = -width * (alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5);
  const top = -height * (alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5);
  // A tall picture stands on the tile at its feet.
  const centre =
    tile && geometry.isIsometric
      ? { x: -geometry.width / 2, y: -geometry.height / 2 }
      : {
          x: left + width / 2,
          y: tile ? top + height - Math.min(height, geometry.height) / 2 : top + height / 2,
        };
  const origin = { x: number('x') + offset.x, y: number('y') + offset.y };
  const rotation = number('rotation') % 360;
  const turned = rotated(centre, rotation);
  const spot = geometry.tileAt({ x: origin.x + turned.x, y: origin.y + turned.y });

  const isOutline = ['polygon', 'polyline', 'ellipse', 'capsule'].some(
    (shape) => !['', 'false'].includes(textAt(holder(shape), shape)),
  );
  if (!isOutline && width <= geometry.width && height <= geometry.height)
    return { key, spot, covers: 'spot' };
  if (isOutline || rotation !== 0 || geometry.shape !== 'square' || (tile && geometry.isIsometric))
    return { key, spot, covers: undefined };
  const [x, y] = [(origin.x + left) / geometry.width, (origin.y + top) / geometry.height];
  return { key, spot, covers: { x, y, width: width / geometry.width, height: height / geometry.height } };
}

/** Clockwise. It is rounded, since engines differ in the last digits of a sine. */
function rotated({ x, y }: Spot, degrees: number): Spot {
  const round = (value: number): number => Math.round(value * 1e6) / 1e6;
  const [sin, cos] = [round(Math.sin((degrees * Math.PI) / 180)), round(Math.cos((degrees * Math.PI) / 180))];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

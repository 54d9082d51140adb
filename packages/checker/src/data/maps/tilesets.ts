import { entryOf } from '@fray/abi';
import type { Context } from '../../context/context.ts';
import { member, type Json } from '../formats/json.ts';
import { listAt, numberAt, textAt } from './fields.ts';
import { openLinked } from './linked-file.ts';
import type { TileKey } from './tile-map.ts';

export interface TilesetTile extends TileKey {
  /** Which point of it an object's place is, such as `bottomleft`. Empty for the map's usual one. */
  alignment: string;
}

/** Finds a tile by its number in the map or template that lists these tilesets. */
export function tileFinder(context: Context, owner: Json): (number: number) => TilesetTile {
  const single = member(owner, 'tileset');
  const tilesets = (single ? [single] : listAt(owner, 'tilesets'))
    .map((entry) => ({
      first: numberAt(entry, 'firstgid'),
      entry,
      tiles: undefined as Map<number, Json> | undefined,
    }))
    .sort((a, b) => b.first - a.first);
  const known = new Map<number, TilesetTile>();
  return (number) =>
    entryOf(known, number, () => {
      const found = tilesets.find(({ first }) => first <= number);
      const source = member(found?.entry, 'source');
      // A path that starts with a colon is inside Tiled itself.
      const tileset = source && !source.text.startsWith(':') ? openLinked(context, source) : found?.entry;
      const tile = found && (found.tiles ??= tilesOf(tileset)).get(number - found.first);
      return {
        number,
        names: namesOf(tile),
        alignment: textAt(tileset, 'objectalignment').replace('unspecified', ''),
      };
    });
}

/** Before Tiled 1.2, JSON held them in an object, by their ids. */
function tilesOf(tileset: Json | undefined): Map<number, Json> {
  const { keys, items = [] } = member(tileset, 'tiles') ?? {};
  return new Map(items.map((tile, at) => [keys ? Number(keys[at]) : numberAt(tile, 'id'), tile]));
}

/** Its name, its class, which all versions but 1.9 save as `type`, and its properties that are true. */
export function namesOf(thing: Json | undefined): string[] {
  const flags = listAt(thing, 'properties').filter((property) => textAt(property, 'value') === 'true');
  return [
    textAt(thing, 'name'),
    textAt(thing, 'class'),
    textAt(thing, 'type'),
    ...flags.map((flag) => textAt(flag, 'name')),
  ].filter((name) => name !== '');
}

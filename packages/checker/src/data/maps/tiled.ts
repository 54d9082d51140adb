import { withCommas } from '@fray/abi';
import type { Context } from '../../context/context.ts';
import type { Spot } from '../../program/index.ts';
import { member, type Json } from '../formats/json.ts';
import { Unreadable } from '../formats/unreadable.ts';
import { MAX_CELLS } from '../sheet.ts';
import { listAt, numberAt, sizeAt, textAt } from './fields.ts';
import { tilesUnder, type Box, type LayerUse, type MapLayer, type Mark, type TileMap } from './tile-map.ts';
import { tileNumbers } from './tiled-data.ts';
import { geometryOf } from './tiled-geometry.ts';
import { readObject } from './tiled-objects.ts';
import { tileFinder } from './tilesets.ts';

interface Layer {
  json: Json;
  names: string[];
  offset: Spot;
}

interface Chunk extends Box {
  numbers: Uint32Array;
}

export function isTiledMap(root: Json): boolean {
  return textAt(root, 'type') === 'map' || (!!member(root, 'orientation') && !!member(root, 'layers'));
}

/** Hidden layers are read too, since that is how walls are often kept. */
export function readTiled(context: Context, root: Json, useOf: LayerUse): TileMap {
  const geometry = geometryOf(root);
  const findTile = tileFinder(context, root);
  const layers = layersIn(root, [], { x: 0, y: 0 });
  const isUsed = ({ names }: Layer): boolean => !names.some((name) => useOf(name) === 'nothing');
  const chunks = readChunks(
    layers.filter((layer) => isUsed(layer) && textAt(layer.json, 'type') === 'tilelayer'),
  );
  const bounds = /^(1|true)$/.test(textAt(root, 'infinite'))
    ? boundsOf([...chunks.values()].flat(), geometry.shape === 'square' ? 1 : 2)
    : { x: 0, y: 0, width: sizeAt(root, 'width'), height: sizeAt(root, 'height') };
  const onMap = <Place extends Spot>(place: Place): Place => ({
    ...place,
    x: place.x - bounds.x,
    y: place.y - bounds.y,
  });

  function* marksOf(layer: Layer): Iterable<Mark> {
    const { span } = member(layer.json, 'name') ?? layer.json;
    for (const chunk of chunks.get(layer) ?? []) {
      for (let at = 0; at < chunk.numbers.length; at++) {
        const number = chunk.numbers[at];
        const [x, y] = [
          chunk.x - bounds.x + (at % chunk.width),
          chunk.y - bounds.y + Math.floor(at / chunk.width),
        ];
        if (number) yield { x, y, key: findTile(number), span };
      }
    }
    for (const object of listAt(layer.json, 'objects')) {
      if (member(object, 'text')) continue;
      const { key, spot, covers } = readObject(context, object, geometry, findTile, layer.offset);
      const area = (): Spot[] | undefined =>
        covers === 'spot' ? [onMap(spot)] : covers && tilesUnder(onMap(covers), bounds);
      yield {
        ...onMap(spot),
        key,
        span: { ...object.span, end: Math.min(object.span.end, object.span.start + 6) },
        area,
      };
    }
  }
  return {
    span: { ...root.span, end: Math.min(root.span.end, root.span.start + 3) },
    width: bounds.width,
    height: bounds.height,
    origin: { x: bounds.x, y: bounds.y },
    shape: geometry.shape,
    layers: layers.map((layer): MapLayer => ({
      names: layer.names,
      marks: () => (isUsed(layer) ? marksOf(layer) : []),
    })),
    empty: { number: 0, names: [] },
  };
}

function layersIn(parent: Json, outer: string[], { x, y }: Spot): Layer[] {
  return listAt(parent, 'layers').flatMap((json) => {
    const names = [textAt(json, 'name'), ...outer];
    const offset = { x: x + numberAt(json, 'offsetx', 0), y: y + numberAt(json, 'offsety', 0) };
    return textAt(json, 'type') === 'group' ? layersIn(json, names, offset) : [{ json, names, offset }];
  });
}

/** A layer of a finite map is one chunk. */
function readChunks(layers: Layer[]): Map<Layer, Chunk[]> {
  const boxesOf = ({ json }: Layer): (Box & { holder: Json })[] => {
    const isEmpty = !['data', 'tiles', 'chunks'].some((key) => member(json, key));
    return (member(json, 'chunks') || isEmpty ? listAt(json, 'chunks') : [json]).map((holder) => ({
      holder,
      x: Math.trunc(numberAt(holder, 'x', 0)),
      y: Math.trunc(numberAt(holder, 'y', 0)),
      width: sizeAt(holder, 'width'),
      height: sizeAt(holder, 'height'),
    }));
  };
  if (layers.flatMap(boxesOf).reduce((sum, { width, height }) => sum + width * height, 0) > MAX_CELLS)
    throw new Unreadable(`this map's layers hold more tiles than the limit of ${withCommas(MAX_CELLS)}`);
  return new Map(
    layers.map((layer) => [
      layer,
      boxesOf(layer).map((box) => ({
        ...box,
        numbers: tileNumbers(layer.json, box.holder, box.width * box.height),
      })),
    ]),
  );
}

/** What an infinite map has drawn. It starts at a multiple of `step`, so that the same rows of hexes are shifted. */
function boundsOf(chunks: Chunk[], step: number): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const chunk of chunks) {
    chunk.numbers.forEach((number, at) => {
      if (number === 0) return;
      const [x, y] = [chunk.x + (at % chunk.width), chunk.y + Math.floor(at / chunk.width)];
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x),
        Math.max(bottom, y),
      ];
    });
  }
  if (left > right) throw new Unreadable('this infinite map has no tiles');
  const [x, y] = [Math.floor(left / step) * step, Math.floor(top / step) * step];
  return { x, y, width: right + 1 - x, height: bottom + 1 - y };
}

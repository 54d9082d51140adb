import { entryOf } from '@fray/abi';
import { writeText, type Span } from '@fray/parser';
import { quote, type Context } from '../../context/context.ts';
import type { Spot } from '../../program/index.ts';
import { member, type Json } from '../formats/json.ts';
import { Unreadable } from '../formats/unreadable.ts';
import { damagedAt, listAt, numberAt, pairAt, sizeAt, textAt } from './fields.ts';
import { openLinked } from './linked-file.ts';
import { tilesUnder, type LayerUse, type Mark, type TileKey, type TileMap } from './tile-map.ts';

/** A project, or one of the files that it keeps its levels in. */
export function isLdtk(root: Json): boolean {
  return !!member(root, 'layerInstances') || (!!member(root, 'defs') && !!member(root, 'levels'));
}

export function ldtkLevels(root: Json): { name: string; json: Json }[] {
  const levels = member(root, 'layerInstances')
    ? [root]
    : [root, ...listAt(root, 'worlds')].flatMap((world) => listAt(world, 'levels'));
  return levels.map((json) => ({ name: textAt(json, 'identifier'), json }));
}

export function readLdtkLevel(context: Context, project: Json, listed: Json, useOf: LayerUse): TileMap {
  const link = member(listed, 'externalRelPath');
  const level = link?.text && !member(listed, 'layerInstances')?.items ? openLinked(context, link) : listed;
  const span = placeOf(level, 'identifier');
  // LDtk lists the top layer first.
  const all = listAt(level, 'layerInstances').toReversed();
  const wanted = all.filter((layer) => useOf(nameOf(layer)) !== 'nothing');
  const ofType = (type: string): Set<Json> =>
    new Set(wanted.filter((layer) => textAt(layer, '__type') === type));
  const [values, entities] = [ofType('IntGrid'), ofType('Entities')];
  // Beside a grid of values, painted tiles are only how the level looks.
  const painted = [...ofType('Tiles')].filter(
    (layer) => values.size === 0 || useOf(nameOf(layer)) === 'named',
  );
  const grids = [...values, ...painted];
  const [base] = [...grids, ...entities];
  if (!base) throw new Unreadable('this level has no layer of values, tiles or entities', { span });
  const size = sizeAt(base, '__gridSize');
  const odd = grids.find((layer) => sizeAt(layer, '__gridSize') !== size);
  if (odd) {
    throw new Unreadable(
      `the layers ${quote(nameOf(base))} and ${quote(nameOf(odd))} have tiles of different sizes`,
      {
        span: placeOf(odd, '__identifier'),
        hint: `Leave one out in the legend, as in ${quote(`layer ${writeText(nameOf(odd))} = nothing`)}.`,
      },
    );
  }
  const bounds = { width: sizeAt(base, '__cWid'), height: sizeAt(base, '__cHei') };
  const marksOf = (layer: Json): Iterable<Mark> => {
    if (entities.has(layer)) return entityMarks(layer, base, bounds);
    return !grids.includes(layer)
      ? []
      : painted.includes(layer)
        ? paintedMarks(project, layer)
        : valueMarks(project, layer);
  };
  return {
    name: textAt(level, 'identifier'),
    span,
    ...bounds,
    shape: 'square',
    layers: all.map((layer) => ({
      names: [nameOf(layer)],
      hasOwnNumbers: true,
      marks: () => marksOf(layer),
    })),
    empty: { number: 0, names: [] },
  };
}

function nameOf(layer: Json): string {
  return textAt(layer, '__identifier');
}

function placeOf(object: Json, key: string): Span {
  return (member(object, key) ?? object).span;
}

function definitionOf(project: Json, kind: string, uid: string): Json | undefined {
  return listAt(member(project, 'defs'), kind).find((each) => textAt(each, 'uid') === uid);
}

function* valueMarks(project: Json, layer: Json): Iterable<Mark> {
  const [width, height] = [sizeAt(layer, '__cWid'), sizeAt(layer, '__cHei')];
  const values = member(layer, 'intGridCsv')?.items;
  const span = placeOf(layer, '__identifier');
  if (!values)
    throw new Unreadable('this was saved by an LDtk older than 0.8', {
      span,
      hint: 'Open it and save it again.',
    });
  if (values.length !== width * height)
    throw damagedAt({ span }, `this layer should hold ${width * height} values, and holds ${values.length}`);
  const defined = listAt(definitionOf(project, 'layers', textAt(layer, 'layerDefUid')), 'intGridValues');
  const keys = new Map<number, TileKey>();
  for (const [at, value] of values.entries()) {
    const { number } = value;
    if (number === undefined) throw damagedAt(value, 'this should be a number');
    if (number === 0) continue;
    const key = entryOf(keys, number, () => {
      const name = textAt(
        defined.find((each, index) => numberAt(each, 'value', index + 1) === number),
        'identifier',
      );
      return { number, names: name ? [name] : [] };
    });
    yield { x: at % width, y: Math.floor(at / width), key, span: value.span };
  }
}

/** A tile goes by its id, counted from 1 so that 0 is no tile, and by the values of an enum that it is tagged with. */
function* paintedMarks(project: Json, layer: Json): Iterable<Mark> {
  const size = sizeAt(layer, '__gridSize');
  const tags = listAt(definitionOf(project, 'tilesets', textAt(layer, '__tilesetDefUid')), 'enumTags');
  const keys = new Map<number, TileKey>();
  for (const tile of listAt(layer, 'gridTiles')) {
    const [[x, y], id] = [pairAt(tile, 'px'), numberAt(tile, 't')];
    const key = entryOf(keys, id, () => ({
      number: id + 1,
      names: tags
        .filter((tag) => listAt(tag, 'tileIds').some(({ number }) => number === id))
        .map((tag) => textAt(tag, 'enumValueId')),
    }));
    yield { x: Math.floor(x / size), y: Math.floor(y / size), key, span: tile.span };
  }
}

/** An entity goes by its identifier, and by the values of its fields that come from an enum. */
function* entityMarks(layer: Json, base: Json, bounds: { width: number; height: number }): Iterable<Mark> {
  const [own, size] = [sizeAt(layer, '__gridSize'), sizeAt(base, '__gridSize')];
  const shift = (key: string): number => numberAt(layer, key, 0) - numberAt(base, key, 0);
  const inTiles = (x: number, y: number): Spot => ({
    x: (x + shift('__pxTotalOffsetX')) / size,
    y: (y + shift('__pxTotalOffsetY')) / size,
  });
  for (const entity of listAt(layer, 'entityInstances')) {
    const [column, row] = pairAt(entity, '__grid');
    const centre = inTiles((column + 0.5) * own, (row + 0.5) * own);
    const spot = { x: Math.floor(centre.x), y: Math.floor(centre.y) };
    const area = (): Spot[] => {
      const [width, height] = [numberAt(entity, 'width', own), numberAt(entity, 'height', own)];
      if (width <= size && height <= size) return [spot];
      const [[x, y], [pivotX, pivotY]] = [pairAt(entity, 'px'), pairAt(entity, '__pivot', [0, 0])];
      return tilesUnder(
        { ...inTiles(x - pivotX * width, y - pivotY * height), width: width / size, height: height / size },
        bounds,
      );
    };
    const choices = listAt(entity, 'fieldInstances').filter((field) =>
      /^(Local|Extern)Enum\./.test(textAt(field, '__type')),
    );
    const names = [...choices.map((field) => textAt(field, '__value')), nameOf(entity)].filter(
      (name) => name !== '',
    );
    yield { ...spot, key: { names }, span: placeOf(entity, '__identifier'), area };
  }
}

import { writeText, type Text } from '@fray/parser';
import { didYouMean, listed, quote, type Context } from '../../context/context.ts';
import { jsonSheet } from '../formats/json-sheet.ts';
import { parseJson, type Json } from '../formats/json.ts';
import { refuseStrayClauses, sheetOf, type SheetChoice } from '../formats/open-sheet.ts';
import { READ_FORMATS, type Opened } from '../formats/open.ts';
import { Unreadable } from '../formats/unreadable.ts';
import { looseLookup } from '../sheet.ts';
import { cellMap } from './cell-map.ts';
import { isLdtk, ldtkLevels, readLdtkLevel } from './ldtk.ts';
import type { LayerUse, TileMap } from './tile-map.ts';
import { isTiledMap, readTiled } from './tiled.ts';
import { tmxAsJson } from './tmx.ts';

/** The maps in a file that is not drawn in glyphs. With `wanted` as `one`, a file of several needs `at`. */
export function mapsIn(
  context: Context,
  opened: Opened,
  choice: SheetChoice,
  useOf: LayerUse,
  wanted: 'one' | 'all',
): TileMap[] {
  const { file } = opened;
  if (opened.format !== 'xml' && opened.format !== 'json') return [cellMap(sheetOf(context, opened, choice))];
  refuseStrayClauses(opened, choice);
  const root = opened.format === 'xml' ? tmxAsJson(file, opened.text) : parseJson(file, opened.text);
  if (isLdtk(root)) {
    const levels = ldtkLevels(root);
    if (levels.length === 0) throw new Unreadable(`${quote(file)} has no levels`);
    const chosen = wanted === 'all' ? levels : [chooseLevel(context, file, levels, choice.at)];
    return chosen.map(({ json }) => readLdtkLevel(context, root, json, useOf));
  }
  if (isTiledMap(root) && !choice.at) return [readTiled(context, root, useOf)];
  if (opened.format === 'json') return [cellMap(jsonSheet(context, root, choice.at))];
  throw new Unreadable(`${quote(file)} is XML, but not a Tiled map`, { hint: READ_FORMATS });
}

function chooseLevel<Level extends { name: string; json: Json }>(
  context: Context,
  file: string,
  levels: Level[],
  at: Text | undefined,
): Level {
  if (at && levels.filter(({ name }) => name === at.text).length > 1)
    throw new Unreadable(`several worlds of ${quote(file)} have a level ${quote(at.text)}`, {
      span: at.span,
    });
  const chosen = at ? looseLookup(levels)(at.text) : levels.length === 1 ? levels[0] : undefined;
  if (chosen) return chosen;
  const choices = levels.map(({ name }) => quote(`at ${writeText(name)}`));
  throw new Unreadable(
    `${quote(file)} has ${at ? `no level ${quote(at.text)}` : `${levels.length} levels`}`,
    {
      span: at?.span,
      label: at && didYouMean(context, at.text, () => levels.map(({ name }) => name)),
      hint: `Say which, after the file's path: ${listed(choices, 'or')}. \`levels\` reads them all.`,
    },
  );
}

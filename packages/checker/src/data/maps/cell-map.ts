import { entryOf } from '@fray/abi';
import { Unreadable } from '../formats/unreadable.ts';
import { widthOf, type Sheet } from '../sheet.ts';
import type { Mark, TileKey, TileMap } from './tile-map.ts';

/** A map with a cell for each tile, which holds its number, name or glyph. */
export function cellMap({ rows, header, format }: Sheet): TileMap {
  const [first, last] = [rows[0], rows.at(-1)];
  if (header)
    throw new Unreadable('this JSON is not a map', {
      hint: 'A map is a list of rows, each a list of tiles, or comes from Tiled or LDtk.',
    });
  if (!first || !last) throw new Unreadable('this map is empty');
  const width = widthOf(rows);
  const short = format === 'workbook' ? undefined : rows.find((row) => row.width < width);
  if (short)
    throw new Unreadable(`row ${short.number} has ${short.width} tiles, but another has ${width}`, {
      span: short.span,
    });

  const afterGap = format === 'text' && rows.find(({ number }, at) => number !== first.number + at);
  if (afterGap)
    throw new Unreadable('there is an empty line inside this map, above this row', { span: afterGap.span });

  const keys = new Map<string, TileKey>();
  function* marks(): Iterable<Mark> {
    for (const row of rows) {
      for (const [x, { text, span, fault, items }] of row.cells.entries()) {
        if (fault ?? items)
          throw new Unreadable(fault?.message ?? 'a tile is one number or name', { span, hint: fault?.hint });
        const key = entryOf(keys, text, () =>
          /^-?\d+$/.test(text) ? { number: Number(text), names: [] } : { names: [text] },
        );
        if (text !== '') yield { x, y: row.number - (first?.number ?? 0), key, span };
      }
    }
  }
  return {
    span: first.span,
    width,
    height: last.number + 1 - first.number,
    layers: [{ names: [], marks }],
    empty: { names: [''] },
  };
}

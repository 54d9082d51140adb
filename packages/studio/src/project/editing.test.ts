import fc from 'fast-check';
import { csvSheet, pastedCells } from './csv-sheet.ts';
import { drawnMap } from './drawn-map.ts';

describe('a sheet', () => {
  const text = 'sep=;\r\n"name";hp\r\n"Ox\r\nthe ""Big""";1,5\r\n\r\nYak; 2';

  test('changing a cell leaves every other row as it was written', () => {
    expect(csvSheet(text).withCells(3, 1, [['a;b']])).toBe(text.replace(' 2', '"a;b"'));
    expect(csvSheet(text).withoutRow(1)).toBe('sep=;\r\n"name";hp\r\n\r\nYak; 2');
  });

  test('it grows to hold a paste from a spreadsheet', () => {
    const block = pastedCells('3\t"two\nlines"\r\n4\t5" nail\r\n');
    expect(csvSheet('name,hp\nOx,1').withCells(1, 1, block)).toBe(
      'name,hp\nOx,3,"two\nlines"\n,4,"5"" nail"\n',
    );
  });

  test('whatever is written in a cell is read back, and no other cell changes', () => {
    const cell = fc.string({
      unit: fc.constantFrom('a', '1', ' ', '"', ';', ',', '\n', '\r\n'),
      maxLength: 5,
    });
    fc.assert(
      fc.property(fc.constantFrom(0, 1, 3), fc.nat(1), cell, (row, column, value) => {
        const { rows, withCells } = csvSheet(text);
        expect(csvSheet(withCells(row, column, [[value]])).rows).toEqual(
          rows.with(row, rows[row].with(column, value)),
        );
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('a map', () => {
  test('painting keeps its indent and line endings, and fills a short row with wall', () => {
    const map = drawnMap('\r\n  #@.🌲\r\n  #\r\n', false);
    expect([map.width, map.painted({ x: 3, y: 0 }, 's'), map.painted({ x: 2, y: 1 }, '.')]).toEqual([
      4,
      '\r\n  #@.s\r\n  #\r\n',
      '\r\n  #@.🌲\r\n  ##.\r\n',
    ]);
  });

  test('hexes that are drawn apart stay in line', () => {
    const map = drawnMap('1 . .\n . 2', true);
    expect(map.rows).toEqual([
      ['1', '.', '.'],
      ['.', '2'],
    ]);
    expect(map.painted({ x: 3, y: 1 }, 's')).toBe('1 . .\n . 2 # s');
  });
});

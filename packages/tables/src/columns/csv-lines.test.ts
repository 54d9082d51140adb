import fc from 'fast-check';
import { CsvLines } from './csv-lines.ts';
import { csvText } from './csv.ts';

const cell = fc.oneof(
  fc.constantFrom(undefined, 0, -0, 1, 'Ana', '', 0.000001, 1e-7, 999_999_999.999999, 1e9, 1e21),
  fc.integer(),
  fc
    .tuple(fc.maxSafeNat(), fc.nat(16), fc.nat(8))
    .map(([n, size, places]) => (n % 10 ** size) / 10 ** places),
  fc.double(),
  fc.string({ unit: fc.constantFrom(...'=-\'",;\n a1é\ufeff😀'), maxLength: 600 }),
);
const dialect = fc.record({ delimiter: fc.constantFrom(';', '\t', '|'), decimal: fc.constantFrom('.', ',') });
const layout = ['a', 'b', 'c'].map((key) => ({ name: key, key, source: 'field' }));

test('rows come out as whole files have them, wherever the lines are taken', () => {
  const line = fc.tuple(fc.tuple(cell, cell, cell), fc.nat(7), fc.nat(4));
  const property = fc.property(fc.array(line), dialect, (drawn, how) => {
    const lines = new CsvLines(layout, how);
    const records = [];
    let text = '';
    for (const [fresh, repeats, take] of drawn) {
      const [a, b, c] = fresh.map((each, at) => (repeats & (1 << at) ? records.at(-1)?.[at] : each));
      records.push([a, b, c]);
      lines.add({ a, b, c });
      if (take === 0) text += lines.take();
    }
    expect(text + lines.take()).toBe(csvText(records, how));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

import fc from 'fast-check';
import { ResultPacker, unpackResults } from './packed-results.ts';

const number = fc.oneof(fc.nat(), fc.double());
const exact = fc.oneof(number, fc.record({ digits: fc.bigInt(), exponent: fc.integer() }));
const name = fc.constantFrom('', 'Ana', 'Zoë 😀', '1');
const list = (item) => fc.array(item, { maxLength: 3 });
const maybe = (value) => fc.option(value, { nil: undefined });
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const all = (arbitrary, ...keys) => Object.fromEntries(keys.map((key) => [key, arbitrary]));

const distribution = record({
  ...all(number, 'count', 'min', 'minBattle', 'max', 'maxBattle'),
  ...all(list(number), 'values', 'counts'),
  sums: maybe(record(all(exact, 'values', 'squares'))),
  clusters: maybe(record({ battles: number })),
});
const effect = all(exact, 'damage', 'healing');
const unit = record({
  ...all(name, 'team', 'unit', 'class'),
  ...all(number, 'entered', 'survived', 'kills', 'turns', 'turnsLost'),
  ...all(exact, 'lifeLeft', 'damageDealt', 'damageTaken', 'healingDone', 'healingReceived'),
  mortal: fc.boolean(),
  actions: list(record({ action: name, uses: number, ...effect })),
  statuses: list(record({ status: name, applied: number, turnsHeld: number, ...effect })),
  reactions: record(effect),
});
const result = record({
  kind: fc.constant('result'),
  ...all(number, 'variant', 'looks'),
  settled: fc.boolean(),
  tally: record({
    ...all(number, 'battles', 'draws', 'timeouts'),
    wins: list(number),
    rounds: distribution,
    measures: list(distribution),
    picks: list(record({ name })),
    figures: maybe(list(record({ name }))),
    details: maybe(record({ units: list(unit), stages: list(record({ name })) })),
  }),
});

test.each([
  [2 ** 24, 4],
  [2 ** 24 + 1, 8],
  [0.1, 8],
])('a result that holds %d is packed at %d bytes a number, and comes back', (battles, bytes) => {
  const rounds = { count: 1, min: 3, minBattle: 1, max: 3, maxBattle: 1, values: [3], counts: [1] };
  const tally = { battles, draws: 0, timeouts: 0, wins: [1, 0], rounds, measures: [], picks: [] };
  const entry = { kind: 'result', variant: 0, looks: 1, settled: true, tally };
  const packer = new ResultPacker();
  packer.add(entry);
  const packed = packer.take();
  expect(packed.numbers.BYTES_PER_ELEMENT).toBe(bytes);
  expect(unpackResults(packed)).toEqual([entry]);
});

test('results come back exactly, from each take of one packer', () => {
  const packer = new ResultPacker();
  fc.assert(
    fc.property(fc.array(result, { maxLength: 20 }), (results) => {
      for (const each of results) packer.add(each);
      expect(unpackResults(packer.take())).toStrictEqual(results);
      expect(packer.weight).toBe(0);
    }),
    { seed: 1, numRuns: 60 },
  );
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../testing/folders.ts';
import { firstLine, frameOf, openFrames } from './frames.ts';
import { Journal } from './journal.ts';

function framesIn(path, kind) {
  const frames = openFrames(path, kind, 'make it again');
  const values = [];
  for (let value = frames.next(); value; value = frames.next()) values.push(value);
  frames.close();
  return values;
}

function stored(...values) {
  const bytes = Buffer.concat([firstLine('shard'), ...values.map((value) => frameOf(value))]);
  return framesIn(join(folderWith({ file: bytes }), 'file'), 'shard');
}

const numbers = [0, -0, 1, -1, 0.1, 2 ** 32, -(2 ** 53), 5e-324, Number.MAX_VALUE, NaN, Infinity, -Infinity];

test.each([
  ['numbers', numbers],
  ['bigints', [0n, 1n, -1n, 2n ** 63n, 2n ** 64n, -(2n ** 64n), 7n ** 900n, -(7n ** 900n)]],
  ['what is absent', [undefined, null, { details: undefined }, {}]],
  ['text', ['', 'Zoë 😀', '\ufeffmarked', 'é'.repeat(300)]],
  [
    'maps',
    [
      new Map(),
      new Map([
        [3, 1],
        [1, 2],
      ]),
      new Map([
        ['__proto__', { count: 1 }],
        ['1', []],
      ]),
    ],
  ],
  [
    'typed arrays',
    [
      new Float64Array(numbers),
      new Float32Array(numbers),
      new Int32Array([1, -2, 3]).subarray(1),
      new Float64Array(),
    ],
  ],
])('%s come back exactly', (_, value) => {
  // Texts of each length put what follows at every alignment.
  const frames = Array.from({ length: 8 }, (_, length) => ({ pad: 'x'.repeat(length), value }));
  expect(stored(...frames)).toStrictEqual(frames);
});

test('a frame does not depend on those written before it', () => {
  const entry = { kind: 'result', tally: { battles: 1 } };
  const first = frameOf(entry);
  frameOf([{ other: 1 }, entry]);
  expect(frameOf(entry)).toEqual(first);
});

test('a checkpoint of format 1 goes on in format 1, so it can be resumed twice', () => {
  const path = join(folderWith(), '.checkpoint');
  writeFileSync(path, Buffer.concat([Buffer.from('fray checkpoint 1\n'), frameOf('header', 1)]));
  const journal = new Journal(path, { keep: readFileSync(path).length, format: 1 });
  journal.add({ kind: 'end' });
  journal.save();
  journal.close();
  expect(framesIn(path, 'checkpoint')).toEqual(['header', [{ kind: 'end' }]]);
});

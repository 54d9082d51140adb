import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@fray/node/testing';
import { cacheFolder, folderCache } from './code-cache.ts';

const codeOf = (byte) => ({
  wasm: new Uint8Array(1000).fill(byte),
  data: Uint8Array.of(byte),
  narrowInputs: [true],
});
const pathsIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

test('an entry is found again by its contents and its compiler, and by nothing else', () => {
  const folder = join(folderWith({}), 'not', 'yet');
  folderCache(folder, 'one').entry(['ab', 'c']).write(codeOf(1));
  expect(folderCache(folder, 'one').entry(['ab', 'c']).read()).toEqual(codeOf(1));
  expect(folderCache(folder, 'one').entry(['a', 'bc']).read()).toBeUndefined();
  expect(folderCache(folder, 'two').entry(['ab', 'c']).read()).toBeUndefined();
});

test.each([
  ['empty', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, -1)],
  ['wrong in one bit', (bytes) => bytes.with(500, bytes[500] ^ 1)],
])('an entry that is %s is not used, and can be written again', (_, damage) => {
  const folder = folderWith({});
  const entry = folderCache(folder, '').entry(['a']);
  entry.write(codeOf(1));
  const [path] = pathsIn(folder);
  writeFileSync(path, damage(readFileSync(path)));
  expect(entry.read()).toBeUndefined();
  entry.write(codeOf(1));
  expect(entry.read()).toEqual(codeOf(1));
});

test("an entry under another's name is not used", () => {
  const folder = folderWith({});
  const entries = ['a', 'b'].map((key) => folderCache(folder, '').entry([key]));
  entries.forEach((entry, at) => entry.write(codeOf(at)));
  const paths = pathsIn(folder);
  paths.map((path) => readFileSync(path)).forEach((bytes, at) => writeFileSync(paths[1 - at], bytes));
  expect(entries.map((entry) => entry.read())).toEqual([undefined, undefined]);
});

test('past its size it drops what was used longest ago, and no file of anyone else', () => {
  const folder = folderWith({ 'notes.txt': 'x'.repeat(9000) });
  const [a, b, c] = ['a', 'b', 'c'].map((key) => folderCache(folder, '', 2500).entry([key]));
  a.write(codeOf(1));
  b.write(codeOf(2));
  for (const path of pathsIn(folder)) utimesSync(path, 1, 1);
  a.read();
  c.write(codeOf(3));
  expect([a, b, c].map((entry) => entry.read())).toEqual([codeOf(1), undefined, codeOf(3)]);
  expect(statSync(join(folder, 'notes.txt')).size).toBe(9000);
});

test('however small they are, it keeps at most 400 entries', () => {
  const folder = folderWith(
    Object.fromEntries(Array.from({ length: 450 }, (_, at) => [`${String(at).padStart(64, '0')}.code`, ''])),
  );
  for (const path of pathsIn(folder)) utimesSync(path, 1, 1);
  const entry = folderCache(folder, '').entry(['a']);
  entry.write(codeOf(1));
  expect(pathsIn(folder)).toHaveLength(400);
  expect(entry.read()).toEqual(codeOf(1));
});

test('a folder that cannot be made is no fault', () => {
  const entry = folderCache(join(folderWith({ file: '' }), 'file', 'cache'), '').entry(['a']);
  entry.write(codeOf(1));
  expect(entry.read()).toBeUndefined();
});

test.each([
  [undefined, '/home/ana/.cache/fray', '/home/ana/.cache/fray'],
  ['', '/home/ana/.cache/fray', '/home/ana/.cache/fray'],
  ['builds', '/home/ana/.cache/fray', 'builds'],
  ['off', '/home/ana/.cache/fray', undefined],
  ['OFF', '/home/ana/.cache/fray', undefined],
  [undefined, 'relative/fray', undefined],
])('with FRAY_CACHE=%s and %s as the usual folder, the cache is in %s', (named, usual, folder) => {
  expect(cacheFolder(named, usual)).toBe(folder);
});

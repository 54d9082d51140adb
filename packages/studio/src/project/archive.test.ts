import { toBase64url } from '@exodus/bytes/base64.js';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { packProject, unpackProject } from './archive.ts';
import { fragmentOf, projectInLink } from './link.ts';

const bytes = (text) => new TextEncoder().encode(text);
const project = {
  name: 'Épée',
  opens: { file: 'a.fray', scenario: 'Duel' },
  files: new Map([
    ['a.fray', bytes('use arena')],
    ['Data/Bêtes.csv', bytes('name\r\nOx')],
  ]),
};
const link = `https://example.org/studio/#${fragmentOf(project)}`;

test('a zip and a link hold a project whole, even once a mail program has wrapped the link', () => {
  expect(unpackProject('a.zip', packProject(project))).toEqual(project);
  expect(projectInLink(link.replace(/.{70}/g, '$&\r\n '))).toEqual(project);
});

test('a link of format 1 opens', () => {
  expect(
    projectInLink(
      '#fray1.d625357f.UEsDBBQAAAAIAABgIShANF3JRQAAAEgAAAARAAAALmZyYXktc3R1ZGlvLmpzb26rVkrLL8pNLFGyMtRRykvMTVWyUjrcWXB4ZaqSjlJ-QWpesZIVUE1mDkgiUS-tKLESKFGcnJqXWJSZDxRzKU3NUaqtBQBQSwMEFAAAAAgAAGAhKPVKc0oLAAAACQAAAAYAAABhLmZyYXkrLU5VSCxKzUsEAFBLAwQUAAAICAAAYCEoxzn4vgoAAAAIAAAADwAAAERhdGEvQsOqdGVzLmNzdstLzE3l5fKvAABQSwECFAAUAAAACAAAYCEoQDRdyUUAAABIAAAAEQAAAAAAAAAAAAAAAAAAAAAALmZyYXktc3R1ZGlvLmpzb25QSwECFAAUAAAACAAAYCEo9UpzSgsAAAAJAAAABgAAAAAAAAAAAAAAAAB0AAAAYS5mcmF5UEsBAhQAFAAACAgAAGAhKMc5-L4KAAAACAAAAA8AAAAAAAAAAAAAAAAAowAAAERhdGEvQsOqdGVzLmNzdlBLBQYAAAAAAwADALAAAADaAAAAAAA',
    ),
  ).toEqual(project);
});

test('the zip of a folder is a project, without what systems hide in it', () => {
  const files = {
    'game/a.fray': bytes('use arena'),
    'game/.git/HEAD': bytes(''),
    '__MACOSX/game/._a.fray': bytes(''),
    'game/maps/': bytes(''),
  };
  expect(unpackProject('b.zip', zipSync(files))).toEqual({
    name: 'game',
    files: new Map([['a.fray', files['game/a.fray']]]),
  });
});

test.each([
  ['text', bytes('hello'), '`a.zip` is damaged'],
  ['half a zip', packProject(project).subarray(0, 100), '`a.zip` is damaged: it breaks off'],
  ['no rules', zipSync({ 'a.csv': bytes('') }), 'has no .fray file'],
  ['a path out of its folder', zipSync({ '../a.fray': bytes('') }), 'lies outside its own folder'],
  [
    'a later format',
    zipSync({ '.fray-studio.json': bytes('{"format":2}'), 'a.fray': bytes('') }),
    'made by a newer Fray (format 2)',
  ],
  [
    'too many files',
    zipSync(Object.fromEntries(Array.from({ length: 5001 }, (_, at) => [`${at}.fray`, bytes('')])), {
      level: 0,
    }),
    'limit of 5,000 files',
  ],
])('%s is refused with the cause', (_, zip, message) => {
  expect(() => unpackProject('a.zip', zip)).toThrow(message);
});

test('a zip is refused by the size that it states, and cannot unpack to more', () => {
  const stating = (size) => {
    const zip = Buffer.from(zipSync({ 'a.fray': new Uint8Array(100_000) }));
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };
  expect(() => unpackProject('a.zip', stating(2e9))).toThrow('more than the limit of 128 MB');
  expect(() => unpackProject('a.zip', stating(10))).toThrow('does not unpack to what was saved');
});

test('a large project has no link, and a long link is refused', () => {
  const noise = Uint8Array.from(fc.sample(fc.noBias(fc.nat(255)), { seed: 1, numRuns: 30_000 }));
  const large = { name: 'Large', files: new Map([['a.fray', noise]]) };
  expect(fragmentOf(large)).toBeUndefined();
  expect(() => projectInLink(`#fray1.0.${toBase64url(packProject(large))}`)).toThrow(
    'longer than the limit of 32,000',
  );
  expect(() => projectInLink('#fray2.abc')).toThrow('made by a newer Fray');
  expect(() => projectInLink('https://example.org')).toThrow('not a link to a Fray project');
});

test('a link that is cut or changed gives a message, or the very contents', () => {
  const damage = fc.tuple(
    fc.integer({ min: link.indexOf('#') + 7, max: link.length - 1 }),
    fc.constantFrom('A', 'z', '%', '', undefined),
  );
  fc.assert(
    fc.property(damage, ([at, mark]) => {
      let opened;
      try {
        opened = projectInLink(link.slice(0, at) + (mark === undefined ? '' : mark + link.slice(at + 1)));
      } catch (error) {
        return expect([error.name, error.message]).toEqual([
          'InputError',
          expect.stringContaining('this link'),
        ]);
      }
      expect(opened).toEqual(project);
    }),
    { seed: 1, numRuns: 300 },
  );
});

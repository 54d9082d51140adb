import { expect, test } from '@jest/globals';
import { decodeText } from './decode.ts';

const text = 'name;Zoë “5 €”';
const utf16 = (content) => Buffer.from(content, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(text)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
  ['UTF-16', utf16(`\ufeff${text}`)],
  ['UTF-16, big end first', utf16(`\ufeff${text}`).swap16()],
  ['UTF-16 without a mark', utf16(text)],
  ['Windows-1252', Buffer.from('name;Zo\xeb \x935 \x80\x94', 'latin1')],
])('%s is read', (_, bytes) => {
  expect(decodeText(bytes)).toBe(text);
});

test('a short file in Windows-1252 is not taken for another encoding', () => {
  expect(decodeText(Buffer.from('name,hp\nPi\xf1a,3\n', 'latin1'))).toBe('name,hp\nPiña,3\n');
});

test('an empty file is empty text', () => {
  expect(decodeText(new Uint8Array())).toBe('');
});

test.each(['name;hp\nIsolé;3\n', 'name;hp\nNúñez;3\nÉowyn;4\n½ Orc;5\n'])(
  'accents are not taken for another alphabet in %j',
  (names) => {
    expect(decodeText(Buffer.from(names, 'latin1'))).toBe(names);
  },
);

test.each(['latin1', 'utf8'] as const)(
  'an accent in the last row of a long file is read in %s',
  (encoding) => {
    const long = `${'Orc,3\n'.repeat(60_000)}Isolé,4\n`;
    expect(decodeText(Buffer.from(long, encoding)).slice(-8)).toBe('Isolé,4\n');
  },
);

test('a byte-order mark decides when there are no Latin letters', () => {
  expect(decodeText(utf16('\ufeff勇者魔王').swap16())).toBe('勇者魔王');
});

test.each(['#####\n#@..#\n#####\n', 'a,b\n1,2'])('%j is read in UTF-16 with no mark', (content) => {
  expect(decodeText(utf16(content))).toBe(content);
});

test('a roster that starts as a font does is text', () => {
  expect(decodeText(Buffer.from('OTTO,10,3\nZoë,3,4\n'))).toBe('OTTO,10,3\nZoë,3,4\n');
});

test.each(['name\nA\u001b[2J\n', 'name,hp\nOrc,3\n\u001a'])(
  '%j is UTF-8 for all its control character',
  (content) => {
    expect(decodeText(Buffer.from(content))).toBe(content);
  },
);

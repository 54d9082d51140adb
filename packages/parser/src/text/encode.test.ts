import { decodeText } from './decode.ts';
import { encoderFor } from './encode.ts';

const text = 'name,hp\r\nIsolé,4\r\nRenée,5\r\n';
const saved = {
  'UTF-8': (own) => Buffer.from(own),
  'UTF-8 with a mark': (own) => Buffer.from(`\ufeff${own}`),
  'Windows-1252': (own) => Buffer.from(own, 'latin1'),
  'UTF-16': (own) => Buffer.from(`\ufeff${own}`, 'utf16le'),
  'big-endian UTF-16': (own) => Buffer.from(`\ufeff${own}`, 'utf16le').swap16(),
};

test.each(Object.entries(saved))('an edit to a file in %s changes no other byte', (_, save) => {
  const edited = decodeText(save(text)).replace('4', '41');
  expect(Buffer.from(encoderFor(save(text))(edited))).toEqual(save(text.replace('4', '41')));
});

test('a character that Windows-1252 lacks is not lost', () => {
  expect(decodeText(encoderFor(saved['Windows-1252'](text))(`${text}竜,9`))).toBe(`${text}竜,9`);
});

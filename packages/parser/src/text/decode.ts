import { analyse } from 'chardet';

/** What spreadsheets save text in, by chardet's names. Its guesses among the Latin encodings are too often wrong. */
const NOT_LATIN = /^(UTF-8|UTF-16.E|windows-125[1356]|Shift_JIS|GB18030|Big5|EUC-KR)$/;
const LATIN = /^(windows-125[024]|ISO-8859-[129])$/;
/** chardet gives this much to any encoding that the bytes do not rule out. */
const BARELY_POSSIBLE = 10;
const SAMPLE_BYTES = 100_000;

/** Reads a file as people save them. chardet is loaded only for one that is not UTF-8. */
export function decodeText(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  const isUtf8 = !text.includes('\ufffd') || new TextEncoder().encode(text).length === bytes.length;
  if (isUtf8 && !text.includes('\0')) return text;
  // Unless it streams, Node 20 reads 0x80 to 0x9f of Windows-1252 as control characters.
  return new TextDecoder(encodingOf(bytes, text)).decode(bytes, { stream: true });
}

function encodingOf(bytes: Uint8Array, asUtf8: string): string {
  // chardet knows UTF-16 only by its byte-order mark, and files without one have always been read.
  if (/^[^\0\ufffd]{0,500}(\0[^\0]){3}/.test(asUtf8)) return bytes.indexOf(0) % 2 ? 'utf-16le' : 'utf-16be';
  const best = analyse(bytes.subarray(0, SAMPLE_BYTES)).find(
    ({ name, confidence }) => confidence > BARELY_POSSIBLE && (NOT_LATIN.test(name) || LATIN.test(name)),
  );
  return best && NOT_LATIN.test(best.name) ? best.name : 'windows-1252';
}

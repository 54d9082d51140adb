import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { chardet } from 'jschardet';

/**
 * The encodings that are read, by the detector's name and the decoder's. With Cyrillic or East Asian ones among them,
 * the detector takes a few accented names in Windows-1252 for those.
 */
const ENCODINGS: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  // The detector is unsure of the byte order in short text. Without a mark, it is the one that Windows writes.
  'utf-16-be': 'utf-16le',
  cp1252: 'windows-1252',
};

/** The encoding of a file that has no byte-order mark. */
export function encodingOf(bytes: Uint8Array): string | undefined {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: Object.keys(ENCODINGS),
    compatNames: false,
    // The only accented name may be in the last row.
    maxBytes: bytes.length + 1,
  });
  // The detector takes two kinds of text for binary: a map in UTF-16, and a short file with a control character.
  return ENCODINGS[encoding ?? (bytes.includes(0) ? 'utf-16-le' : 'utf-8')];
}

/** Reads a file as people save them. A byte-order mark decides, and is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, encodingOf(bytes));
}

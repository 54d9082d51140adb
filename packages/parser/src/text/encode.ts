import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { encodingOf } from './decode.ts';

const MARK = '\ufeff';

/** Gives a function that writes text as this file was saved, so that an edit changes no other byte. */
export function encoderFor(bytes: Uint8Array): (text: string) => Uint8Array {
  const marked = getBOMEncoding(bytes);
  const [encoding, mark] = [marked ?? encodingOf(bytes), marked ? MARK : ''];
  return (text) => {
    if (encoding === 'utf-16le') return utf16fromStringLoose(mark + text, 'uint8-le');
    if (encoding === 'utf-16be') return utf16fromStringLoose(mark + text, 'uint8-be');
    if (encoding !== 'windows-1252') return new TextEncoder().encode(mark + text);
    try {
      return windows1252fromString(text);
    } catch {
      // It now has a character that Windows-1252 lacks. Excel knows UTF-8 by the mark.
      return new TextEncoder().encode(MARK + text);
    }
  };
}

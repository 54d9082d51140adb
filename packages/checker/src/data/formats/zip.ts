import CRC32 from 'crc-32';
import { Inflate } from 'fflate';
import { quote } from '../../context/context.ts';
import { Unreadable } from './unreadable.ts';

export interface Zip {
  /** In lower case, as the parts of a workbook are compared. */
  names: Set<string>;
  /** By those names: each path as it is written, and its size once unpacked. */
  entries: ReadonlyMap<string, { path: string; size: number }>;
  /** Hands over a file's contents piece by piece, so that it is never in memory whole. */
  unpack(name: string, take: (piece: Uint8Array) => void): void;
}

interface Entry {
  path: string;
  isPacked: boolean;
  isLocked: boolean;
  checksum: number;
  size: number;
  packedSize: number;
  offset: number;
}

const MAX_UNPACKED_MEGABYTES = 256;
/** Deflate expands a thousandfold at most, so one piece unpacks to 8 MB at worst. */
const PIECE = 8192;
const SIGNATURES = { end: 0x06054b50, entry: 0x02014b50 };
/** Stands in a field whose true value is among the ZIP64 fields. */
const ELSEWHERE = 0xffffffff;

/**
 * The directory is read here because fflate's own readers neither give the checksums nor stop at a stated size. Without
 * the first, one changed byte would be a wrong number.
 */
export function openZip(file: string, bytes: Uint8Array): Zip {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const damaged = (cause: string): Unreadable =>
    new Unreadable(`${quote(file)} is damaged: ${cause}`, { hint: 'Save it again, or fetch a fresh copy.' });
  const orDamaged = <Result>(cause: string, read: () => Result): Result => {
    try {
      return read();
    } catch {
      throw damaged(cause);
    }
  };
  const entries = orDamaged('it breaks off before its list of contents ends', () =>
    readDirectory(bytes, view),
  );

  const unpack: Zip['unpack'] = (name, take) => {
    const entry = entries.get(name);
    if (!entry) throw damaged(`it has no part ${quote(name)}`);
    if (entry.isLocked) throw new Unreadable(`${quote(file)} has a password`, { hint: 'Save it with none.' });
    if (entry.size > MAX_UNPACKED_MEGABYTES * 2 ** 20)
      throw new Unreadable(`${quote(file)} unpacks to more than the limit of ${MAX_UNPACKED_MEGABYTES} MB`);
    const cause = `its part ${quote(name)} does not unpack to what was saved`;
    const { offset, packedSize } = entry;
    const start = orDamaged(
      cause,
      () => offset + 30 + view.getUint16(offset + 26, true) + view.getUint16(offset + 28, true),
    );
    const packed = bytes.subarray(start, start + packedSize);
    const pieces: Uint8Array[] = [];
    const inflate = new Inflate((piece) => pieces.push(piece));
    let [size, checksum] = [0, 0];
    for (let at = 0; at < packed.length; at += PIECE) {
      const next = packed.subarray(at, at + PIECE);
      if (entry.isPacked) orDamaged(cause, () => inflate.push(next, at + PIECE >= packed.length));
      else pieces.push(next);
      for (const piece of pieces.splice(0)) {
        size += piece.length;
        if (size > entry.size) throw damaged(cause);
        checksum = CRC32.buf(piece, checksum);
        take(piece);
      }
    }
    if (size !== entry.size || checksum !== entry.checksum) throw damaged(cause);
  };
  return { names: new Set(entries.keys()), entries, unpack };
}

/** Throws a RangeError if the file is cut short. */
function readDirectory(bytes: Uint8Array, view: DataView): Map<string, Entry> {
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  const wide = (at: number): number => Number(view.getBigUint64(at, true));
  let end = bytes.length - 22;
  while (long(end) !== SIGNATURES.end) end -= 1;

  const entries = new Map<string, Entry>();
  let at = long(end + 16) === ELSEWHERE ? wide(wide(end - 12) + 48) : long(end + 16);
  for (; long(at) === SIGNATURES.entry; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
    const nameEnd = at + 46 + short(at + 28);
    let extra = nameEnd;
    while (extra < nameEnd + short(at + 30) && short(extra) !== 1) extra += 4 + short(extra + 2);
    extra -= 4;
    const field = (place: number): number => (long(place) === ELSEWHERE ? wide((extra += 8)) : long(place));
    const path = new TextDecoder().decode(bytes.subarray(at + 46, nameEnd)).replaceAll('\\', '/');
    entries.set(path.toLowerCase(), {
      path,
      isLocked: (short(at + 8) & 1) === 1,
      isPacked: short(at + 10) !== 0,
      checksum: view.getInt32(at + 16, true),
      size: field(at + 24),
      packedSize: field(at + 20),
      offset: field(at + 42),
    });
  }
  if (entries.size < short(end + 10) && short(end + 10) !== 0xffff) throw new RangeError();
  return entries;
}

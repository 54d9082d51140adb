import ADLER32 from 'adler-32';
import CRC32 from 'crc-32';
import { Decompress } from 'fflate';
import { Decompress as DecompressZstd } from 'fzstd';
import { quote } from '../../context/context.ts';
import { member, type Json } from '../formats/json.ts';
import { Unreadable } from '../formats/unreadable.ts';
import { damagedAt, listAt, textAt } from './fields.ts';

/** The four highest bits of a tile's number say how it is flipped and turned. */
export const WITHOUT_FLIPS = 0x0fff_ffff;
/** Small, so that packed data is stopped soon after it has given more than the layer holds. */
const PIECE = 256;
const ZSTD_MARK = '\x28\xb5\x2f\xfd';

/** The numbers of a layer's tiles, or of one of its chunks, row by row. */
export function tileNumbers(layer: Json, holder: Json, count: number): Uint32Array {
  const data = member(holder, 'data');
  const encoding = textAt(layer, 'encoding');
  let numbers: number[];
  if (!data) numbers = listAt(holder, 'tiles').map((tile) => Number(textAt(tile, 'gid')));
  else if (data.items) numbers = data.items.map(({ number }) => number ?? NaN);
  else if (encoding === 'csv')
    numbers = data.text.split(',', count + 1).map((each) => (each.trim() === '' ? NaN : Number(each)));
  else if (encoding === 'base64') numbers = packedNumbers(data, textAt(layer, 'compression'), count);
  else
    throw new Unreadable(`this layer's encoding, ${quote(encoding)}, is not one of Tiled's`, {
      span: layer.span,
    });

  if (numbers.length !== count)
    throw damagedAt(
      holder,
      `this should hold ${count} tiles, and holds ${numbers.length > count ? 'more' : numbers.length}`,
    );
  if (!numbers.every((number) => number >>> 0 === number))
    throw damagedAt(holder, 'this holds something that is no tile number');
  return Uint32Array.from(numbers, (number) => number & WITHOUT_FLIPS);
}

function packedNumbers(data: Json, compression: string, count: number): number[] {
  if (!['', 'zlib', 'gzip', 'zstd'].includes(compression))
    throw new Unreadable(`this layer's compression, ${quote(compression)}, is not one of Tiled's`, {
      span: data.span,
    });
  let bytes: Uint8Array | undefined;
  try {
    const packed = atob(data.text);
    bytes = compression === '' ? bytesOf(packed) : unpack(packed, compression, 4 * count);
  } catch {
    bytes = undefined;
  }
  if (bytes?.length !== 4 * count) throw damagedAt(data, `this does not unpack to ${count} tiles`);
  const view = new DataView(bytes.buffer);
  return Array.from({ length: count }, (_, at) => view.getUint32(4 * at, true));
}

function bytesOf(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Throws as soon as there are more than `size` bytes. */
function unpack(text: string, compression: string, size: number): Uint8Array | undefined {
  const packed = bytesOf(text);
  if (compression === 'zstd' && !isOneSmallFrame(text, packed, size)) return undefined;
  const bytes = new Uint8Array(size);
  let filled = 0;
  const take = (piece: Uint8Array): void => {
    bytes.set(piece, filled);
    filled += piece.length;
  };
  const stream = compression === 'zstd' ? new DecompressZstd(take) : new Decompress(take);
  for (let at = 0; at < packed.length; at += PIECE)
    stream.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);

  // fflate passes over the checksums.
  const end = new DataView(packed.buffer);
  const isSound =
    compression === 'zstd' ||
    (compression === 'zlib'
      ? ADLER32.buf(bytes) === end.getInt32(packed.length - 4)
      : CRC32.buf(bytes) === end.getInt32(packed.length - 8, true));
  return filled === size && isSound ? bytes : undefined;
}

/** fzstd sets aside as much memory as each frame asks for, up to 2 GB. */
function isOneSmallFrame(text: string, packed: Uint8Array, size: number): boolean {
  const [flags = 0, window = 0] = packed.subarray(4);
  if (text.lastIndexOf(ZSTD_MARK) !== 0 || (flags & 3) !== 0) return false;
  if ((flags & 0x20) === 0) return 10 + (window >> 3) <= 23;
  const stated = packed.subarray(5, 5 + (1 << (flags >> 6))).reduceRight((sum, byte) => sum * 256 + byte, 0);
  return stated <= size;
}

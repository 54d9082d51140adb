import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { inputError } from '@fray/game';
import { Encoder } from 'cbor-x/encode';
import { onFile } from '../files/file-errors.ts';

/*
 * A shard or checkpoint is a line of text that names its kind and format, then frames. A frame is its length,
 * its checksum, and one value: in CBOR, or in format 1 as V8 serialises it.
 */

export type StoreKind = 'shard' | 'checkpoint';

/** Written as an integer, -0 would lose its sign. */
const cbor = new Encoder({ alwaysUseFloat: true });

const codecs = {
  // A checkpoint that is resumed goes on in the format that it began in.
  1: { encode: serialize, decode: deserialize },
  2: cbor,
  // As 2, with results that may be packed.
  3: cbor,
};
export type Format = keyof typeof codecs;

export const latestFormats: Record<StoreKind, Format> = { shard: 2, checkpoint: 3 };
const prefixBytes = 8;
const longestFirstLine = 40;

export function firstLine(kind: StoreKind): Uint8Array {
  return Buffer.from(`fray ${kind} ${latestFormats[kind]}\n`);
}

/** Whether the file starts as one of this kind, in any format. */
export function isStore(path: string, kind: StoreKind): boolean {
  const start = Buffer.alloc(longestFirstLine);
  onFile('read', path, () => {
    const descriptor = openSync(path, 'r');
    try {
      readSync(descriptor, start);
    } finally {
      closeSync(descriptor);
    }
  });
  return start.toString('latin1').startsWith(`fray ${kind} `);
}

export function frameOf(value: unknown, format: Format = 2): Uint8Array {
  const payload = codecs[format].encode(value);
  const prefix = Buffer.alloc(prefixBytes);
  prefix.writeUInt32LE(payload.length, 0);
  prefix.writeUInt32LE(crc32(payload), 4);
  return Buffer.concat([prefix, payload]);
}

export interface FrameReader {
  readonly format: Format;
  /** Undefined at the end, and at a frame that is damaged or cut short. */
  next(): unknown;
  /** The length of what has been read whole. */
  offset(): number;
  close(): void;
}

/** The hints are for a file that is damaged, and for one that another Fray or Node wrote. */
export function openFrames(
  path: string,
  kind: StoreKind,
  ifDamaged: string,
  remedy = ifDamaged,
): FrameReader {
  const descriptor = onFile('read', path, () => openSync(path, 'r'));
  const { size } = fstatSync(descriptor);
  const read = (from: number, length: number): Buffer => {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(
      0,
      onFile('read', path, () => readSync(descriptor, bytes, 0, length, from)),
    );
  };

  let offset: number;
  let format: Format;
  try {
    const [line = '', found] = /^fray \w+ (\d+)\n/.exec(read(0, longestFirstLine).toString('latin1')) ?? [];
    if (!line.startsWith(`fray ${kind} `))
      throw inputError(`${path} is damaged, or is not a ${kind}`, ifDamaged);
    const latestFormat = latestFormats[kind];
    if (!(Number(found) in codecs) || Number(found) > latestFormat) {
      const age = Number(found) > latestFormat ? 'a newer' : 'an older';
      throw inputError(
        `${path} was written by ${age} Fray (format ${found}, and this one reads ${latestFormat})`,
        remedy,
      );
    }
    offset = line.length;
    format = Number(found) as Format;
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }

  return {
    format,
    next() {
      const prefix = read(offset, prefixBytes);
      const length = prefix.length === prefixBytes ? prefix.readUInt32LE(0) : 0;
      if (length === 0 || offset + prefixBytes + length > size) return undefined;
      const payload = read(offset + prefixBytes, length);
      if (crc32(payload) !== prefix.readUInt32LE(4)) return undefined;
      offset += prefixBytes + length;
      try {
        return codecs[format].decode(payload) as unknown;
      } catch {
        if (format !== 1) throw inputError(`${path} is damaged`, ifDamaged);
        throw inputError(`${path} was written under a newer Node than this one (${process.version})`, remedy);
      }
    },
    offset: () => offset,
    close: () => closeSync(descriptor),
  };
}

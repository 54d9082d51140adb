export const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

const FLOAT_BYTES = new Uint8Array(8);
const FLOAT = new DataView(FLOAT_BYTES.buffer);

/** Bytes as WebAssembly's binary format writes its numbers, names and lists. */
export class Bytes {
  length = 0;
  private buffer = new Uint8Array(256);

  byte(value: number): this {
    if (this.length === this.buffer.length) this.reserve(1);
    this.buffer[this.length++] = value;
    return this;
  }

  append(bytes: ArrayLike<number>): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  unsigned(value: number): this {
    for (; value >= 128; value >>>= 7) this.byte(value | 128);
    return this.byte(value);
  }

  signed(value: number): this {
    for (value |= 0; value < -64 || value >= 64; value >>= 7) this.byte(value | 128);
    return this.byte(value & 127);
  }

  signed64(value: bigint): this {
    for (; value < -64n || value >= 64n; value >>= 7n) this.byte(Number(value & 127n) | 128);
    return this.byte(Number(value & 127n));
  }

  float(value: number): this {
    FLOAT.setFloat64(0, value, true);
    return this.append(FLOAT_BYTES);
  }

  sized(bytes: Uint8Array): this {
    return this.unsigned(bytes.length).append(bytes);
  }

  name(text: string): this {
    return this.sized(new TextEncoder().encode(text));
  }

  list<Item>(items: readonly Item[], write: (item: Item) => unknown): this {
    this.unsigned(items.length);
    for (const item of items) write(item);
    return this;
  }

  done(): Uint8Array<ArrayBuffer> {
    return this.buffer.slice(0, this.length);
  }

  private reserve(more: number): void {
    if (this.length + more <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + more));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

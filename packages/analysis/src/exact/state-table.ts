import { grown } from './grown.ts';

const { imul } = Math;

/**
 * Numbers the distinct states of a battle. Most words of a state never change, so each is kept as the
 * places and values where it differs from the first one seen.
 */
export class StateTable {
  size = 0;
  private reference: Int32Array | undefined;
  /** For each state: its length, then pairs of place and value. */
  private words = new Int32Array(1024);
  private starts = new Int32Array(256);
  private hashes = new Int32Array(256);
  /** Open addressing; a slot holds a state's number plus one. */
  private slots = new Int32Array(512);
  private unpacked = new Int32Array(0);

  get bytes(): number {
    return 4 * (this.starts[this.size] ?? 0);
  }

  /** The state's number, which is new if the state is. */
  add(state: Int32Array): number {
    const reference = (this.reference ??= state.slice());
    const start = this.starts[this.size] ?? 0;
    const words = (this.words = grown(this.words, start + 2 * state.length + 1));
    let end = start;
    let hash = (words[end++] = state.length);
    for (let place = 0; place < state.length; place++) {
      const word = state[place] ?? 0;
      if (place < reference.length && word === reference[place]) continue;
      words[end++] = place;
      words[end++] = word;
      hash = imul(hash ^ place, 0x9e3779b1);
      hash = imul(hash ^ (hash >>> 15) ^ word, 0x85ebca6b);
      hash ^= hash >>> 13;
    }

    const mask = this.slots.length - 1;
    let slot = hash & mask;
    for (let held = this.slots[slot]; held; held = this.slots[(slot = (slot + 1) & mask)]) {
      if (this.hashes[held - 1] === hash && this.matches(held - 1, start, end)) return held - 1;
    }
    const id = this.size++;
    this.slots[slot] = id + 1;
    this.hashes = grown(this.hashes, id + 1);
    this.hashes[id] = hash;
    this.starts = grown(this.starts, id + 2);
    this.starts[id + 1] = end;
    if (2 * this.size > mask) this.spread();
    return id;
  }

  /** A view that is valid until the next `get`. */
  get(id: number): Int32Array {
    const { words, reference = new Int32Array(0) } = this;
    const start = this.starts[id] ?? 0;
    const end = this.starts[id + 1] ?? 0;
    const length = words[start] ?? 0;
    if (this.unpacked.length !== length) this.unpacked = new Int32Array(length);
    this.unpacked.set(length < reference.length ? reference.subarray(0, length) : reference);
    for (let at = start + 1; at < end; at += 2) this.unpacked[words[at] ?? 0] = words[at + 1] ?? 0;
    return this.unpacked;
  }

  private matches(id: number, start: number, end: number): boolean {
    let other = this.starts[id] ?? 0;
    if ((this.starts[id + 1] ?? 0) - other !== end - start) return false;
    for (let at = start; at < end; at++) if (this.words[at] !== this.words[other++]) return false;
    return true;
  }

  private spread(): void {
    this.slots = new Int32Array(2 * this.slots.length);
    const mask = this.slots.length - 1;
    for (let id = 0; id < this.size; id++) {
      let slot = (this.hashes[id] ?? 0) & mask;
      while (this.slots[slot]) slot = (slot + 1) & mask;
      this.slots[slot] = id + 1;
    }
  }
}

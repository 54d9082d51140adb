import { grown } from '@fray/engine';

const { imul } = Math;
const GROUP = 32;

/**
 * Numbers the distinct states of a battle. Most words of a state never change, so each is kept as the words in which it
 * differs from the first one seen.
 */
export class StateTable {
  size = 0;
  /** The first state, and zeros as far as any other has reached. */
  private reference = new Int32Array(0);
  /** For each state: its length, then for each group of its words a mask of those that differ, and those words. */
  private words = new Int32Array(1024);
  private starts = new Int32Array(256);
  /** Open addressing. A slot is a state's number plus one, and its hash. */
  private slots = new Int32Array(512);

  get bytes(): number {
    return 4 * ((this.starts[this.size] ?? 0) + this.size + this.slots.length);
  }

  /** The number of the state in `length` words from `from`, which is new if the state is. */
  add(state: Int32Array, from: number, length: number): number {
    if (this.size === 0) this.reference = state.slice(from, from + length);
    if (length > this.reference.length) this.reference = grown(this.reference, length);
    const start = this.starts[this.size] ?? 0;
    if (start + 2 * length >= this.words.length) this.words = grown(this.words, start + 2 * length + 1);
    const { reference, words } = this;
    let end = start;
    let hash = (words[end++] = length);
    for (let group = 0; group < length; group += GROUP) {
      const maskAt = end++;
      const last = Math.min(length, group + GROUP);
      let mask = 0;
      for (let place = group; place < last; place++) {
        const word = state[from + place] ?? 0;
        if (word === reference[place]) continue;
        mask |= 1 << place;
        words[end++] = word;
        hash = imul(hash ^ word, 0x85ebca6b) + place;
        hash = imul(hash ^ (hash >>> 15), 0x9e3779b1);
        hash ^= hash >>> 13;
      }
      words[maskAt] = mask;
    }
    return this.numberOf(hash, start, end);
  }

  /** Writes a state into `to`, from `place` on. It may write a few words more. */
  write(id: number, to: Int32Array, place: number): void {
    const { words, reference } = this;
    const end = this.starts[id + 1] ?? 0;
    let at = this.starts[id] ?? 0;
    const length = words[at++] ?? 0;
    to.set(reference.length > length + GROUP ? reference.subarray(0, length) : reference, place);
    for (let group = place; at < end; group += GROUP) {
      for (let mask = words[at++] ?? 0; mask !== 0; mask &= mask - 1)
        to[group + 31 - Math.clz32(mask & -mask)] = words[at++] ?? 0;
    }
  }

  private numberOf(hash: number, start: number, end: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (let held = slots[slot]; held; held = slots[(slot = (slot + 2) & mask)]) {
      if (slots[slot + 1] === hash && this.matches(held - 1, start, end)) return held - 1;
    }
    const id = this.size++;
    slots[slot] = id + 1;
    slots[slot + 1] = hash;
    this.starts = grown(this.starts, id + 2);
    this.starts[id + 1] = end;
    if (3 * this.size > mask) this.spread();
    return id;
  }

  private matches(id: number, start: number, end: number): boolean {
    const { words } = this;
    let other = this.starts[id] ?? 0;
    if ((this.starts[id + 1] ?? 0) - other !== end - start) return false;
    for (let at = start; at < end; at++) if (words[at] !== words[other++]) return false;
    return true;
  }

  private spread(): void {
    const before = this.slots;
    const slots = (this.slots = new Int32Array(2 * before.length));
    const mask = slots.length - 2;
    for (let old = 0; old < before.length; old += 2) {
      if (!before[old]) continue;
      const hash = before[old + 1] ?? 0;
      let slot = hash & mask;
      while (slots[slot]) slot = (slot + 2) & mask;
      slots[slot] = before[old] ?? 0;
      slots[slot + 1] = hash;
    }
  }
}

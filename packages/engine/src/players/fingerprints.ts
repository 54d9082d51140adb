/** Scrambles a word. */
export function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** A whole number for each fingerprint of two words. Among ten million, two alike are a one in 300,000 chance. */
export class Fingerprints {
  count = 0;
  /** Two words, and the number plus 1. */
  private slots = new Int32Array(3 * 1024);

  /** -1 if it has none. */
  get(low: number, high: number): number {
    return (this.slots[this.slotOf(low, high) + 2] ?? 0) - 1;
  }

  set(low: number, high: number, number: number): void {
    if (this.count * 5 > this.slots.length) this.grow();
    const { slots } = this;
    const at = this.slotOf(low, high);
    if (slots[at + 2] === 0) this.count++;
    slots[at] = low;
    slots[at + 1] = high;
    slots[at + 2] = number + 1;
  }

  private slotOf(low: number, high: number): number {
    const { slots } = this;
    let at = 3 * (low & (slots.length / 3 - 1));
    while (slots[at + 2] !== 0 && (slots[at] !== low || slots[at + 1] !== high))
      at = at + 3 === slots.length ? 0 : at + 3;
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.count = 0;
    for (let at = 0; at < old.length; at += 3)
      if (old[at + 2] !== 0) this.set(old[at] ?? 0, old[at + 1] ?? 0, (old[at + 2] ?? 0) - 1);
  }
}

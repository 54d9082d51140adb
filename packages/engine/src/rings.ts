const MOST_RINGS = 2 ** 29;

export type StepEntries = Uint8Array | Uint16Array | Uint32Array;

/** A search that spreads from a tile one step at a time. It allocates nothing, since a battle may make thousands. */
export class Rings {
  /** For each tile, the ring that last reached it. Rings are counted on from one search to the next. */
  private readonly reached: Int32Array;
  private readonly queue: Int32Array;
  private firstRing = 0;
  private ring = 0;
  private head = 0;
  private tail = 0;

  /** Tiles are addresses from `start` to `end`, eight bytes apart, of a word that says who stands there. */
  constructor(
    private readonly words: Int32Array,
    private readonly strides: readonly number[],
    private readonly start: number,
    end: number,
  ) {
    this.reached = new Int32Array((end - start) >> 3);
    this.queue = new Int32Array(this.reached.length + 1);
  }

  startAt(centre: number): void {
    if (this.ring > MOST_RINGS) {
      this.reached.fill(0);
      this.ring = 0;
    }
    this.firstRing = ++this.ring;
    this.reached[(centre - this.start) >> 3] = this.ring;
    this.queue[0] = centre;
    this.head = 0;
    this.tail = 1;
  }

  /** Goes one step further, and gives whether that reached any tile. */
  spread(throughUnits: boolean): boolean {
    const { words, strides, reached, queue, start, firstRing } = this;
    const ring = ++this.ring;
    const barring = throughUnits ? 1 << 31 : -1;
    const end = this.tail;
    let tail = end;
    for (let at = this.head; at < end; at++) {
      const tile = queue[at] ?? 0;
      for (let way = 0; way < strides.length; way++) {
        const next = tile + (strides[way] ?? 0);
        const before = reached[(next - start) >> 3] ?? 0;
        const obstacle = (words[next >> 2] ?? 0) & barring;
        // All ones or all zeros. A branch here would be mispredicted at every other tile.
        const isNew = ((before - firstRing) & ~(obstacle | (0 - obstacle))) >> 31;
        reached[(next - start) >> 3] = before ^ ((before ^ ring) & isNew);
        queue[tail] = next;
        tail -= isNew;
      }
    }
    this.head = end;
    this.tail = tail;
    return tail > end;
  }

  /** Writes a value for each tile of the latest ring, into a table that has an entry for every tile from `shift` on. */
  writeLatest(entries: StepEntries, shift: number, value: number): void {
    for (let at = this.head; at < this.tail; at++) entries[shift + ((this.queue[at] ?? 0) >> 3)] = value;
  }

  /** How many tiles the search has come to. */
  get size(): number {
    return this.tail;
  }

  latestHas(tile: number): boolean {
    return this.reached[(tile - this.start) >> 3] === this.ring;
  }

  latest(): Int32Array {
    return this.queue.subarray(this.head, this.tail);
  }
}

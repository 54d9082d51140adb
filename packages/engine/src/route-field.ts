const FAR = 2 ** 29;
/** A wall, or a tile on which a unit was last seen. */
const CLOSED = -1;

/**
 * The steps to one goal from every tile of a level, going round units, for many walkers to share. It is mended as units
 * move. Tiles that have been left are opened at once, but one that has been entered is closed only when a walk runs into it.
 * So no figure is ever too high, and one whose walk turns out to be free is right.
 */
export class RouteField {
  /** By place: the number of a tile in the level's grid. */
  private readonly steps: Int32Array;
  private readonly queue: Int32Array;
  private readonly offsets: Int32Array;
  private readonly occupied: number[] = [];

  /** Tiles are addresses from `start` to `end`, eight bytes apart, of a word that says who stands there. */
  constructor(
    private readonly words: Int32Array,
    strides: readonly number[],
    private readonly start: number,
    end: number,
    goal: number,
  ) {
    const origin = (goal - start) >> 3;
    this.offsets = Int32Array.from(strides, (stride) => stride >> 3);
    this.steps = new Int32Array((end - start) >> 3);
    this.queue = new Int32Array(this.steps.length);
    for (let place = 0; place < this.steps.length; place++) {
      const occupant = this.occupantOf(place);
      this.steps[place] = occupant === 0 ? FAR : CLOSED;
      if (occupant > 0 && place !== origin) this.occupied.push(place);
    }
    this.steps[origin] = 0;
    this.spreadFrom([origin]);
  }

  /** The position among the strides of the first that begins a shortest walk; or -1. */
  wayFrom(tile: number): number {
    const place = (tile - this.start) >> 3;
    this.openVacated();
    for (;;) {
      const way = this.bestWay(place);
      const blocked = way < 0 ? undefined : this.obstacleFrom(place + (this.offsets[way] ?? 0));
      if (blocked === undefined) return way;
      this.close(blocked);
    }
  }

  private occupantOf(place: number): number {
    return this.words[(this.start >> 2) + 2 * place] ?? 0;
  }

  private stepsAt(place: number): number {
    const steps = this.steps[place] ?? CLOSED;
    return steps === CLOSED ? FAR : steps;
  }

  private bestWay(place: number): number {
    const { offsets } = this;
    let [best, fewest] = [-1, FAR];
    for (let way = 0; way < offsets.length; way++) {
      const steps = this.stepsAt(place + (offsets[way] ?? 0));
      if (steps < fewest) [best, fewest] = [way, steps];
    }
    return best;
  }

  /** Walks down to the goal, by free tiles where it has the choice. Gives the tile of a unit that it could not avoid. */
  private obstacleFrom(first: number): number | undefined {
    const { offsets, steps } = this;
    let place = first;
    for (let left = steps[place] ?? 0; left > 0; left--) {
      if (this.occupantOf(place) !== 0) return place;
      const here = place;
      for (let way = 0; way < offsets.length; way++) {
        const next = here + (offsets[way] ?? 0);
        if (steps[next] !== left - 1) continue;
        place = next;
        if (this.occupantOf(next) === 0) break;
      }
    }
    return undefined;
  }

  private openVacated(): void {
    const { occupied } = this;
    const vacated: number[] = [];
    let kept = 0;
    for (const place of occupied) {
      if (this.occupantOf(place) === 0) vacated.push(place);
      else occupied[kept++] = place;
    }
    occupied.length = kept;
    this.workOutAgain(vacated);
  }

  /** Forgets the steps of the tiles whose every shortest walk led through this one, and works them out again. */
  private close(blocked: number): void {
    const { offsets, steps } = this;
    const lost: number[] = [];
    let [ring, before] = [[blocked], steps[blocked] ?? 0];
    steps[blocked] = CLOSED;
    this.occupied.push(blocked);
    for (; ring.length > 0; before++) {
      const first = lost.length;
      for (const place of ring) {
        for (const offset of offsets) {
          const next = place + offset;
          if (steps[next] !== before + 1 || this.fewestBeside(next) === before) continue;
          steps[next] = FAR;
          lost.push(next);
        }
      }
      ring = lost.slice(first);
    }
    this.workOutAgain(lost);
  }

  private fewestBeside(place: number): number {
    let fewest = FAR;
    for (const offset of this.offsets) fewest = Math.min(fewest, this.stepsAt(place + offset));
    return fewest;
  }

  private workOutAgain(places: number[]): void {
    const { steps } = this;
    const found = places.map((place) => Math.min(this.fewestBeside(place) + 1, FAR));
    places.forEach((place, at) => (steps[place] = found[at] ?? FAR));
    this.spreadFrom(
      places.filter((place) => steps[place] !== FAR).sort((a, b) => (steps[a] ?? 0) - (steps[b] ?? 0)),
    );
  }

  /** A search by breadth, which each seed joins once it has come as far. The seeds are in order, the nearest first. */
  private spreadFrom(seeds: number[]): void {
    const { offsets, steps, queue } = this;
    const due = seeds.map((place) => steps[place] ?? 0);
    let [seed, head, tail] = [0, 0, 0];
    while (seed < seeds.length || head < tail) {
      const isSeed = head === tail || (due[seed] ?? FAR) <= (steps[queue[head] ?? 0] ?? 0);
      const place = (isSeed ? seeds[seed++] : queue[head++]) ?? 0;
      const after = (steps[place] ?? 0) + 1;
      for (let way = 0; way < offsets.length; way++) {
        const next = place + (offsets[way] ?? 0);
        if ((steps[next] ?? CLOSED) <= after) continue;
        steps[next] = after;
        queue[tail++] = next;
      }
    }
  }
}

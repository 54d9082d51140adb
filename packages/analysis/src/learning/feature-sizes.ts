import { MAX_FEATURES } from '@fray/abi';
import { Network } from '@fray/engine';

/** A feature gets weights once it has turned up this often. */
const SIGHTINGS = 30;
/** How much of what it has seen counts on after each batch. */
const MEMORY = 0.7;
/** As a share of a feature's mean square when it is there. */
const LEAST_VARIANCE = 0.1;

/** How large each feature tends to be, so that all learn at one pace whatever their units. */
export class FeatureSizes {
  /** The rows that have weights. */
  readonly active: number[] = [];
  readonly centres = new Float64Array(MAX_FEATURES);
  /** 1 over the usual distance from the centre. */
  readonly inverses = new Float64Array(MAX_FEATURES);
  private readonly sightings = new Float64Array(MAX_FEATURES);
  private readonly counts = new Float64Array(MAX_FEATURES);
  private readonly sums = new Float64Array(MAX_FEATURES);
  private readonly squares = new Float64Array(MAX_FEATURES);
  private lists = 0;

  /** Only what options differ in matters to a choice, so their features need no centre. */
  constructor(
    private readonly network: Network,
    private readonly isCentred: boolean,
  ) {}

  count(start: number, end: number): void {
    const { words, floats } = this.network;
    const { sightings, counts, sums, squares } = this;
    this.lists++;
    for (let at = start >> 2; at < end >> 2; at += 2) {
      const [row, value] = [words[at] ?? 0, floats[at + 1] ?? 0];
      sightings[row] = (sightings[row] ?? 0) + 1;
      counts[row] = (counts[row] ?? 0) + 1;
      sums[row] = (sums[row] ?? 0) + value;
      squares[row] = (squares[row] ?? 0) + value * value;
    }
  }

  /** After a batch has been counted. Gives the rows that have just become active. */
  update(): number[] {
    const { counts, sums, squares, lists } = this;
    const known = this.active.length;
    for (let row = 0; row < this.network.names.length; row++) {
      const [count, sum, square] = [counts[row] ?? 0, sums[row] ?? 0, squares[row] ?? 0];
      if ((this.sightings[row] ?? 0) < SIGHTINGS || count < 1e-6) continue;
      if (this.inverses[row] === 0) this.active.push(row);
      const centre = this.isCentred && row > 0 ? sum / lists : 0;
      // A rare feature, or one that hardly varies, must not be blown up for that.
      const spread = Math.max(
        square / lists - centre * centre,
        (this.isCentred ? LEAST_VARIANCE : 1) * (square / count),
      );
      this.centres[row] = centre;
      this.inverses[row] = 1 / Math.sqrt(spread);
      [counts[row], sums[row], squares[row]] = [MEMORY * count, MEMORY * sum, MEMORY * square];
    }
    this.lists *= MEMORY;
    return this.active.slice(known);
  }
}

import {
  MAX_FEATURES,
  NETWORK_WIDTH,
  required,
  ROW_BYTES,
  WEIGHT_TABLES,
  type Build,
  type LearnedPlayer,
  type PlayerImports,
  type WeightTable,
} from '@fray/abi';
import { instantiate, loadModule } from '../platform.ts';
import { nameOfFeature } from './feature-names.ts';

/** Every address is in bytes. A row is a float for each hidden unit, and an entry a feature's row with its value. */
interface Sums extends Pick<PlayerImports, 'see' | 'seePart'> {
  /** Writes what has been seen since the last take, divided by `tries`, as entries. Gives where they end. */
  take(to: number, tries: number): number;
  /** How much memory it keeps for itself. */
  reserved(): number;
  /** `to` becomes `from` plus each entry's row of the table times its value. */
  sum(to: number, from: number, table: number, entry: number, end: number): void;
  output(hidden: number, weights: number): number;
  /** From the slope of an output: adds to those of its weights, and gives `own` and adds to `total` those of the sums. */
  blame(hidden: number, weights: number, slopes: number, own: number, total: number, slope: number): void;
  /** Adds a row, times each entry's value, to that entry's row of the table. */
  share(from: number, table: number, entry: number, end: number): void;
  /**
   * Moves a row of weights up its slopes, as if its feature had been taken less `centre` and times `inverse`. `common` has
   * the slopes of the constant feature, which `shift` gathers what to take from.
   */
  adapt(
    weights: number,
    slopes: number,
    means: number,
    squares: number,
    common: number,
    shift: number,
    centre: number,
    inverse: number,
    rate: number,
  ): void;
}

export const ENTRY_BYTES = 8;
/** The feature that is always 1. It has the first row. */
const CONSTANT_FEATURE = 'always';

/** Pages that are never touched cost nothing. */
const MEMORY_PAGES = 3072;
const PAGE = 65_536;

/** The weights of a learned player, in the memory of the code that does its sums. */
export class Network {
  readonly sums: Sums;
  readonly floats: Float32Array;
  readonly words: Int32Array;
  readonly names: string[] = [];
  readonly tables: Record<WeightTable, number>;
  readonly outputs: Record<'policy' | 'value', number>;
  /** A row of zeros. */
  readonly nothing: number;
  goalUnit = 1;
  sharpness = 1;
  private readonly rows = new Map<string, number>();
  private used: number;

  /** One that `grows` gives a row to each feature that it meets. */
  constructor(
    build: Build,
    player: LearnedPlayer | undefined,
    private readonly grows = false,
  ) {
    const code = required(build.players?.learned).network;
    const memory = new WebAssembly.Memory({ initial: MEMORY_PAGES, maximum: MEMORY_PAGES });
    const rowOf = (family: number, first: number, second: number): number =>
      this.rowOf(nameOfFeature(build, family, first, second));
    this.sums = instantiate(loadModule(new Uint8Array(code)), { engine: { memory, rowOf } })
      .exports as unknown as Sums;
    this.used = ROW_BYTES * Math.ceil(this.sums.reserved() / ROW_BYTES);
    [this.floats, this.words] = [new Float32Array(memory.buffer), new Int32Array(memory.buffer)];
    this.nothing = this.allocate(1);
    this.outputs = { policy: this.allocate(1), value: this.allocate(1) };
    this.tables = {
      policy: this.allocate(MAX_FEATURES),
      value: this.allocate(MAX_FEATURES),
      option: this.allocate(MAX_FEATURES),
    };
    this.add(CONSTANT_FEATURE);
    if (player) this.load(player);
  }

  /** Takes room for so many rows. */
  allocate(rows: number): number {
    return (this.used += rows * ROW_BYTES) - rows * ROW_BYTES;
  }

  /** All the room that is left. */
  allocateRest(): { start: number; end: number } {
    const start = this.used;
    return { start, end: (this.used = MEMORY_PAGES * PAGE) };
  }

  row(address: number): Float32Array {
    return this.floats.subarray(address / 4, address / 4 + NETWORK_WIDTH);
  }

  /** -1 for a feature that has no weights. */
  private rowOf(name: string): number {
    return this.rows.get(name) ?? (this.grows ? this.add(name) : -1);
  }

  private add(name: string): number {
    if (this.names.length === MAX_FEATURES) return -1;
    this.rows.set(name, this.names.length);
    return this.names.push(name) - 1;
  }

  private load({ goalUnit, sharpness, outputs, features }: LearnedPlayer): void {
    this.goalUnit = goalUnit;
    if (!this.grows) this.sharpness = sharpness;
    this.row(this.outputs.policy).set(outputs.policy);
    this.row(this.outputs.value).set(outputs.value);
    for (const feature of features) {
      const row = this.rows.get(feature.name) ?? this.add(feature.name);
      for (const table of row < 0 ? [] : WEIGHT_TABLES)
        this.row(this.tables[table] + row * ROW_BYTES).set(feature[table] ?? []);
    }
  }
}

import { MAX_FEATURES, MAX_LIST, required, ROW_BYTES, type WeightTable } from '@fray/abi';
import { Network, softmax } from '@fray/engine';
import { square } from '@fray/stats';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { Experience, type JudgedLesson } from './experience.ts';
import { FeatureSizes } from './feature-sizes.ts';

const EPOCHS = 3;
const STEP_SAMPLES = 256;
/** How far the odds of a choice may move on the strength of one batch. */
const CLIP = 0.2;
const FIRST_WEIGHT = 0.1;
/** An option this unlikely has too little say to be worth the sums. */
const NEGLIGIBLE = 1e-3;

export interface Pace {
  rate: number;
  /** What keeping its options open is worth. */
  curiosity: number;
  shaping: number;
}

/** Rows of weights, with the room that Adam needs for each. */
interface Parameters {
  weights: number;
  slopes: number;
  means: number;
  squares: number;
}

/** Proximal policy optimisation: makes likelier what turned out better than expected, and improves the expectation. */
export class Trainer {
  readonly experience: Experience;
  readonly positions: FeatureSizes;
  readonly options: FeatureSizes;
  private readonly tables: Record<WeightTable, Parameters>;
  private readonly outputs: Record<'policy' | 'value', Parameters>;
  private readonly rows: Record<'position' | 'own' | 'total' | 'shift' | 'options', number>;
  private readonly scores: number[] = [];
  private readonly odds: number[] = [];
  private readonly random: ReturnType<typeof xoroshiro128plus>;

  constructor(
    private readonly network: Network,
    private isBlank: boolean,
    seed: number,
  ) {
    const beside = (weights: number, rows: number): Parameters => ({
      weights,
      slopes: network.allocate(rows),
      means: network.allocate(rows),
      squares: network.allocate(rows),
    });
    const { tables, outputs } = network;
    this.tables = {
      policy: beside(tables.policy, MAX_FEATURES),
      value: beside(tables.value, MAX_FEATURES),
      option: beside(tables.option, MAX_FEATURES),
    };
    this.outputs = { policy: beside(outputs.policy, 1), value: beside(outputs.value, 1) };
    const row = (): number => network.allocate(1);
    this.rows = {
      position: row(),
      own: row(),
      total: row(),
      shift: row(),
      options: network.allocate(MAX_LIST + 1),
    };
    this.experience = new Experience(network);
    this.positions = new FeatureSizes(network, true);
    this.options = new FeatureSizes(network, false);
    this.random = xoroshiro128plus(seed | 0);
  }

  /** Learns from the experience, and clears it. */
  learn(pace: Pace): void {
    this.measure(this.experience.samples);
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      // Judged again each time, so that what has been learnt reaches further back.
      this.experience.judge(pace.shaping);
      const samples = this.shuffled(this.experience.samples);
      const mean = samples.reduce((sum, { advantage }) => sum + advantage, 0) / samples.length;
      const spread =
        Math.sqrt(
          samples.reduce((sum, { advantage }) => sum + square(advantage - mean), 0) / samples.length,
        ) + 1e-6;
      samples.forEach((sample, at) => {
        this.studyChoice(sample, (sample.advantage - mean) / spread, pace.curiosity);
        this.studyWorth(sample);
        if ((at + 1) % STEP_SAMPLES === 0 || at === samples.length - 1) this.step(pace.rate);
      });
    }
    this.experience.clear();
  }

  private shuffled(samples: JudgedLesson[]): JudgedLesson[] {
    for (let at = samples.length - 1; at > 0; at--) {
      const other = uniformInt(this.random, 0, at);
      [samples[at], samples[other]] = [required(samples[other]), required(samples[at])];
    }
    return samples;
  }

  private measure(samples: JudgedLesson[]): void {
    const { network, positions, options } = this;
    for (const { bounds } of samples) {
      positions.count(bounds[0] ?? 0, bounds[1] ?? 0);
      options.count(bounds[1] ?? 0, bounds.at(-1) ?? 0);
    }
    const [ofPositions, ofOptions] = [positions.update(), options.update()];
    if (!this.isBlank || ofPositions.length === 0) return;
    // Only the first weights need be random, to make the hidden units differ.
    this.isBlank = false;
    const scatter = (address: number, size: number): Float32Array => {
      const row = network.row(address);
      row.forEach((_, at) => (row[at] = (size * uniformInt(this.random, -1000, 1000)) / 1000));
      return row;
    };
    for (const table of ['policy', 'value'] as const) {
      const constant = network.row(network.tables[table]);
      scatter(network.outputs[table], FIRST_WEIGHT);
      for (const row of ofPositions.slice(1)) {
        const weights = scatter(
          network.tables[table] + row * ROW_BYTES,
          FIRST_WEIGHT * (positions.inverses[row] ?? 0),
        );
        weights.forEach(
          (weight, at) => (constant[at] = (constant[at] ?? 0) - weight * (positions.centres[row] ?? 0)),
        );
      }
    }
    for (const row of ofOptions)
      scatter(network.tables.option + row * ROW_BYTES, FIRST_WEIGHT * (options.inverses[row] ?? 0));
  }

  private studyChoice(
    { bounds, taken, odds: before }: JudgedLesson,
    advantage: number,
    curiosity: number,
  ): void {
    const { network, scores, odds, rows, tables } = this;
    const { sums } = network;
    const output = this.outputs.policy;
    const count = bounds.length - 2;
    sums.sum(rows.position, network.nothing, tables.policy.weights, bounds[0] ?? 0, bounds[1] ?? 0);
    for (let option = 0; option < count; option++) {
      const hidden = rows.options + option * ROW_BYTES;
      sums.sum(
        hidden,
        rows.position,
        tables.option.weights,
        bounds[option + 1] ?? 0,
        bounds[option + 2] ?? 0,
      );
      scores[option] = sums.output(hidden, output.weights);
    }
    softmax(scores, count, 1, odds);
    const ratio = (odds[taken] ?? 0) / Math.max(before, 1e-9);
    const push = (advantage > 0 ? ratio < 1 + CLIP : ratio > 1 - CLIP) ? advantage * Math.min(ratio, 3) : 0;
    let meanScore = 0;
    for (let option = 0; option < count; option++) meanScore += (odds[option] ?? 0) * (scores[option] ?? 0);
    this.clear(rows.total);
    for (let option = 0; option < count; option++) {
      const share = odds[option] ?? 0;
      if (share < NEGLIGIBLE && option !== taken) continue;
      const slope =
        push * (Number(option === taken) - share) - curiosity * share * ((scores[option] ?? 0) - meanScore);
      sums.blame(
        rows.options + option * ROW_BYTES,
        output.weights,
        output.slopes,
        rows.own,
        rows.total,
        slope,
      );
      sums.share(rows.own, tables.option.slopes, bounds[option + 1] ?? 0, bounds[option + 2] ?? 0);
    }
    sums.share(rows.total, tables.policy.slopes, bounds[0] ?? 0, bounds[1] ?? 0);
  }

  private studyWorth({ bounds: [start = 0, end = 0], target }: JudgedLesson): void {
    const { network, rows } = this;
    const { sums } = network;
    const [table, output] = [this.tables.value, this.outputs.value];
    sums.sum(rows.position, network.nothing, table.weights, start, end);
    const error = target - sums.output(rows.position, output.weights);
    sums.blame(rows.position, output.weights, output.slopes, rows.own, rows.total, error);
    sums.share(rows.own, table.slopes, start, end);
  }

  private clear(row: number): void {
    this.network.floats.fill(0, row >> 2, (row + ROW_BYTES) >> 2);
  }

  private step(rate: number): void {
    const { network, positions, options } = this;
    const { shift } = this.rows;

    const adapt = (
      { weights, slopes, means, squares }: Parameters,
      row: number,
      sizes?: FeatureSizes,
    ): void => {
      const at = row * ROW_BYTES;
      network.sums.adapt(
        weights + at,
        slopes + at,
        means + at,
        squares + at,
        slopes,
        shift,
        sizes?.centres[row] ?? 0,
        sizes?.inverses[row] ?? 1,
        rate,
      );
    };
    for (const row of options.active) adapt(this.tables.option, row, options);
    for (const name of ['policy', 'value'] as const) {
      const table = this.tables[name];
      this.clear(shift);
      for (const row of positions.active) if (row > 0) adapt(table, row, positions);
      adapt(table, 0);
      const constant = network.row(table.weights);
      network.row(shift).forEach((by, at) => (constant[at] = (constant[at] ?? 0) - by));
      adapt(this.outputs[name], 0);
    }
  }
}

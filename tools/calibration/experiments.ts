import {
  comparePaired,
  compareWithBaseline,
  eachVariant,
  judgeExpectations,
  recordBaseline,
  SUITE_RISK,
  type Check,
  type Trial,
} from '@fray/analysis';
import { run } from '@fray/node/library';
import { precisionRule } from '@fray/runner';
import { alphaPerLook, meanEstimate, rateAtLook, type Interval } from '@fray/stats';
import {
  coin,
  duel,
  evenLeague,
  firstOf,
  lottery,
  manyKeys,
  rareRates,
  runner,
  sampler,
  type Study,
} from './games.ts';

/** What one seed showed about one claim. */
export interface Observation {
  claim: string;
  goal: 'covers' | 'fails falsely' | 'is caught';
  happened: boolean;
  battles: number;
  isOpen?: boolean;
}

/** Prepares its games once, and is then tried on many seeds. */
export type Experiment = () => Promise<(seed: number) => Promise<Observation[]>>;

export const goals = {
  covers: (share: number): boolean => share >= 0.94,
  'fails falsely': (share: number): boolean => share <= 0.01,
  'is caught': (share: number): boolean => share >= 0.99,
};

const MAX_RUNS = 100_000_000;
/** A bound on the truth itself is never settled, so those runs are capped. Fewer looks make each one bolder. */
const CAP_ON_THE_BOUND = 131_072;

/** Each trial stands for a whole suite, and so may spend all of its risk. */
function trialOf({ build }: Study, seed: number, maxRuns = MAX_RUNS): Trial {
  return { source: { sampler, build, seed }, budget: { maxRuns }, risk: SUITE_RISK };
}

function covering(
  claim: string,
  truth: number,
  battles: number,
  interval?: { low: number; high: number },
): Observation {
  return {
    claim,
    goal: 'covers',
    battles,
    happened: !!interval && interval.low <= truth && truth <= interval.high,
  };
}

function judging(
  claim: string,
  goal: Observation['goal'],
  checks: Pick<Check, 'verdict' | 'battles'>[],
): Observation {
  const has = (verdict: string): boolean => checks.some((check) => check.verdict === verdict);
  const battles = Math.max(...checks.map((check) => check.battles));
  return { claim, goal, happened: has('failed'), isOpen: !has('failed') && has('open'), battles };
}

const precision: Experiment = async () => {
  const [even, rare] = [await duel(), await coin(0.01)];
  return async (seed) => {
    const sampled = async (
      { build }: Study,
      halfWidth: number,
    ): Promise<{ battles: number; rate: Interval; rounds?: Interval }> => {
      const { tally, looks } = await firstOf(
        runner.run({ build, seed, battles: precisionRule(halfWidth, MAX_RUNS) }),
      );
      const alpha = alphaPerLook(looks);
      const rate = rateAtLook(tally.wins[0] ?? 0, tally.battles, looks, halfWidth);
      return { battles: tally.battles, rate, rounds: meanEstimate(tally.rounds, alpha) };
    };
    const [a, b] = [await sampled(even, 0.01), await sampled(rare, 0.003)];
    return [
      covering('Duel, `precision 1%`: the win rate', even.rate, a.battles, a.rate),
      covering('Duel, `precision 1%`: the mean rounds', even.rounds, a.battles, a.rounds),
      covering('A 1% chance, `precision 0.3%`', rare.rate, b.battles, b.rate),
    ];
  };
};

/** From the text of a game to its tables, as `fray run` goes. Telling 95% from 94% takes several `tries` a seed. */
function tableRates(title: string, amount: { runs: number } | { precision: number }, tries = 1): Experiment {
  return async () => {
    const game = rareRates();
    const trySeed = async (seed: number): Promise<Observation[]> => {
      const { summary, measures } = await run(game, {
        ...amount,
        seed,
        workers: 1,
        tables: ['summary', 'measures'],
      });
      return summary
        .filter(({ team }) => team === 'Heads')
        .flatMap(({ variant, swept, battles, win_rate_low: low, win_rate_high: high }) => {
          const odds = Number(swept.get('odds'));
          const claim = (figure: string): string =>
            `${title}, ${Number((100 * odds).toPrecision(3))}%: ${figure}`;
          const rates = measures
            .filter((row) => row.variant === variant && row.measure !== 'rounds')
            .map(({ measure, mean_low: low = NaN, mean_high: high = NaN }) =>
              covering(claim(measure), odds, battles, { low, high }),
            );
          return [covering(claim('win rate'), odds, battles, { low, high }), ...rates];
        });
    };
    return async (seed) => {
      const observations = [];
      for (let extra = 0; extra < tries; extra++)
        observations.push(...(await trySeed(seed + extra * 1_000_000)));
      return observations;
    };
  };
}

const pairedPrecision: Experiment = async () => {
  const [before, after] = [await duel(), await duel('', 6)];
  const [subject] = eachVariant(before.build);
  return async (seed) => {
    if (!subject) return [];
    const budget = { maxRuns: MAX_RUNS, precision: 0.02 };
    const pairing = { sampler, seed, before: before.build, after: after.build, budget };
    const { shifts, battles } = await comparePaired(subject, subject, pairing);
    return [
      covering('Duel, `diff --precision 2%`: the change', after.rate - before.rate, battles, shifts[0]),
    ];
  };
};

const trueExpectations: Experiment = async () => {
  const { rate, rounds } = await duel();
  const clear = await duel('expect win_rate(Ana) in 50%..56%; expect mean(rounds) < 9');
  const onTheBound: [string, Study][] = [
    [
      'Duel: a win rate and a mean, bounds on the truth',
      await duel(`expect win_rate(Ana) >= ${rate}; expect mean(rounds) <= ${rounds}`),
    ],
    ['A 0.1% chance, both bounds on the truth', await coin(0.001, 'expect win_rate(Heads) in 0.1%..0.1%')],
    [
      'A prize of 1 in 5,000, both bounds on its mean',
      await coin(0.0002, `${lottery(5000)}; expect mean(loot) in 1..1`),
    ],
    ['A percentile that only just holds', await coin(0.1, `${lottery(1)}; expect percentile(loot, 90) <= 0`)],
  ];
  return async (seed) => {
    const checksOf = async (
      game: Study,
      maxRuns?: number,
    ): Promise<Pick<Check, 'verdict' | 'battles' | 'readings'>[]> => {
      const lines = await judgeExpectations(game.scenario.expectations, trialOf(game, seed, maxRuns));
      return lines.map(({ findings }) => findings.summary());
    };
    const checks = await checksOf(clear);
    const [wins, length] = checks.map(({ readings }) => readings[0]);
    const observations = [
      covering('Duel, stopped by a verdict: the win rate', rate, wins?.battles ?? 0, wins?.estimate),
      covering('Duel, stopped by a verdict: the mean rounds', rounds, length?.battles ?? 0, length?.estimate),
      judging('Duel: two true expectations', 'fails falsely', checks),
    ];
    for (const [claim, game] of onTheBound) {
      observations.push(judging(claim, 'fails falsely', await checksOf(game, CAP_ON_THE_BOUND)));
    }
    return observations;
  };
};

const manyExpectations: Experiment = async () => {
  const game = await evenLeague(5, 'expect win_rate(All) >= 50%; expect win_rate(All) <= 50%');
  return async (seed) => {
    const lines = await judgeExpectations(game.scenario.expectations, trialOf(game, 10_000 * seed, 512));
    const checks = lines.map(({ findings }) => findings.summary());
    return [judging('A league: ten bounds, all on the truth', 'fails falsely', checks)];
  };
};

type Later = [claim: string, goal: Observation['goal'], game: Study, dice?: 'same'];

/** Every seed saves a baseline of its own, so that the baseline's noise is part of what is measured. */
function baselines(saved: Study, later: Later[]): (seed: number) => Promise<Observation[]> {
  const { terms } = saved;
  return async (seed) => {
    const { source, budget } = trialOf(saved, seed);
    const { variants } = await recordBaseline(source, terms, budget);
    const observations = [];
    for (const [claim, goal, game, dice] of later) {
      const trial = trialOf(game, dice === 'same' ? seed : seed + 1_000_000);
      const { findings } = await compareWithBaseline(variants, terms, trial);
      observations.push(judging(claim, goal, [findings.summary()]));
    }
    return observations;
  };
}

const duelBaselines: Experiment = async () => {
  const game = await duel();
  return baselines(game, [
    ['Duel baseline, unchanged, same seed', 'fails falsely', game, 'same'],
    ['Duel baseline, unchanged, another seed', 'fails falsely', game],
  ]);
};

const rateBaselines: Experiment = async () =>
  baselines(await coin(0.5), [
    ['Baseline of 50%, moved by exactly the tolerance', 'fails falsely', await coin(0.51)],
    ['Baseline of 50%, now 52%, same seed', 'is caught', await coin(0.52), 'same'],
    ['Baseline of 50%, now 48%, another seed', 'is caught', await coin(0.48)],
  ]);

const certainBaselines: Experiment = async () =>
  baselines(await coin(1), [
    ['Baseline of 100%, now 99%', 'fails falsely', await coin(0.99)],
    ['Baseline of 100%, now 98%', 'is caught', await coin(0.98)],
  ]);

const meanBaselines: Experiment = async () =>
  baselines(await coin(0.5, lottery(100)), [
    ['Baseline of a mean, moved by exactly the tolerance', 'fails falsely', await coin(0.5, lottery(102))],
    ['Baseline of a mean, moved by 4%', 'is caught', await coin(0.5, lottery(104))],
  ]);

const skewedBaselines: Experiment = async () => {
  const game = await coin(0.0002, lottery(5000));
  return baselines(game, [['Baseline of a prize of 1 in 5,000, unchanged', 'fails falsely', game]]);
};

const keyedExpectations: Experiment = async () => {
  const game = await manyKeys(0.5, 'expect take_rate(reward) in 50%..50%; expect mean(hit) in 0.5..0.5');
  return async (seed) => {
    const lines = await judgeExpectations(game.scenario.expectations, trialOf(game, seed, 8192));
    return [
      judging(
        '28 keys, both bounds of each on the truth',
        'fails falsely',
        lines.map(({ findings }) => findings.summary()),
      ),
    ];
  };
};

const keyedBaselines: Experiment = async () => {
  const lines = 'tolerance 5%; tolerance 10% of mean; track take_rate(reward)';
  return baselines(await manyKeys(0.5, lines), [
    ['Baseline of 28 keys, one moved by exactly the tolerance', 'fails falsely', await manyKeys(0.55, lines)],
    ['Baseline of 28 keys, one moved by twice the tolerance', 'is caught', await manyKeys(0.6, lines)],
  ]);
};

export const experiments = {
  ratesInTenRuns: tableRates('`runs 10`', { runs: 10 }, 4),
  ratesInManyRuns: tableRates('`runs 2_000`', { runs: 2000 }, 4),
  ratesToAPrecision: tableRates('`precision 1%`', { precision: 0.01 }),
  precision,
  pairedPrecision,
  trueExpectations,
  manyExpectations,
  duelBaselines,
  rateBaselines,
  certainBaselines,
  meanBaselines,
  skewedBaselines,
  keyedExpectations,
  keyedBaselines,
};

/** The observations of seeds 1 to `seeds`, by claim. */
export async function observe(experiment: Experiment, seeds: number): Promise<Map<string, Observation[]>> {
  const trySeed = await experiment();
  const byClaim = new Map<string, Observation[]>();
  for (let seed = 1; seed <= seeds; seed++) {
    for (const observation of await trySeed(seed)) {
      const soFar = byClaim.get(observation.claim) ?? [];
      soFar.push(observation);
      byClaim.set(observation.claim, soFar);
    }
  }
  return byClaim;
}

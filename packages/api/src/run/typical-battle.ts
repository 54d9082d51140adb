import { required, type Build } from '@fray/abi';
import { occasionalPause, roundsOfBattle, type VariantResult } from '@fray/runner';
import { percentileOf } from '@fray/stats';

export interface Example {
  battle: number;
  rounds: number;
}

const mostTried = 50;
/** The search adds at most this share to the run, however slow its battles. */
const mostEffort = 0.05;

/** Tallies do not say which battle had the median length, so the first few are played again to find the nearest. */
export function typicalBattleFinder(
  build: Build,
  seed: number,
  signal: AbortSignal | undefined,
): (result: VariantResult) => Promise<Example> {
  const pauseNowAndThen = occasionalPause(signal);
  return async ({ variant, tally }) => {
    const median = required(percentileOf(tally.rounds, 50));
    const miss = ({ rounds }: Example): number => Math.abs(rounds - median);
    let best = { battle: tally.rounds.minBattle, rounds: tally.rounds.min };
    const tries = Math.min(mostTried, Math.ceil(tally.battles * mostEffort));
    for (let battle = 1; battle <= tries && miss(best) > 0; battle++) {
      const rounds = roundsOfBattle(build, { variant: variant.index, seed, first: battle });
      if (miss({ battle, rounds }) < miss(best)) best = { battle, rounds };
      await pauseNowAndThen();
    }
    return best;
  };
}

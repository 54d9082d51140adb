import type { Variant } from '@fray/engine';
import { rateEstimate, type Interval } from '@fray/stats';
import type { StageRow } from '../columns/rows.ts';
import type { TabulatedScenario } from '../tabulate/tabulated-scenario.ts';
import { percent } from '../text/numbers.ts';
import { enoughBattles, where, type Inspector } from './inspector.ts';

/** A spike is lost at least so many times as often as each stage beside it, and by so much more. */
const STANDING_OUT = { times: 2, rate: 0.05 };

interface Spike {
  variant: Variant;
  rows: [before: StageRow, stage: StageRow, after: StageRow | undefined];
  height: number;
}

function lossOf({ reached, cleared, battles }: StageRow): Interval {
  // Visits in one run may go alike.
  const trials = Math.min(reached, battles);
  return rateEstimate(reached === 0 ? 0 : ((reached - cleared) / reached) * trials, trials);
}

function spikesIn(variant: Variant, stages: readonly StageRow[]): Spike[] {
  return stages.flatMap((stage, at): Spike[] => {
    const [before, after] = [stages[at - 1], stages[at + 1]];
    if (!before || stages.length < 3 || stage.reached < enoughBattles) return [];
    const { value, low } = lossOf(stage);
    const beside = [before, ...(after ? [after] : [])].map(lossOf);
    const height = value - Math.max(...beside.map((each) => each.value));
    const isSpike =
      height >= STANDING_OUT.rate && beside.every(({ high }) => low >= STANDING_OUT.times * high);
    return isSpike ? [{ variant, rows: [before, stage, after], height }] : [];
  });
}

/** The stage that stands out most from those before and after it. */
export function difficultySpike({ scenario }: TabulatedScenario): Inspector | undefined {
  // A tavern's missions come in no fixed order.
  if (scenario.contest.kind !== 'crawl' && scenario.contest.kind !== 'send') return undefined;
  let highest: Spike | undefined;
  let count = 0;
  return {
    add({ variant }, rows) {
      const spikes = spikesIn(
        variant,
        rows.flatMap(({ table, row }) => (table === 'stages' ? [row] : [])),
      );
      if (spikes.length > 0) count++;
      for (const spike of spikes) if (spike.height > (highest?.height ?? 0)) highest = spike;
    },
    findings() {
      if (!highest) return [];
      const [before, stage, after] = highest.rows;
      const lost = (row: StageRow): string => percent(lossOf(row).value);
      const beside = `${lost(before)} just before it${after ? ` and ${lost(after)} just after` : ''}`;
      const text = `Difficulty spikes at “${stage.name}”: it is lost ${lost(stage)} of the times it is reached, against ${beside}${where(highest.variant, count, 'the sharpest')}.`;
      return [{ kind: 'spike', text }];
    },
  };
}

import type { Catalogue } from '@fray/abi';
import { measuresOf, type VariantResult } from '@fray/runner';
import {
  alphaPerLook,
  deviationOf,
  isApproximate,
  meanEstimate,
  percentileOf,
  shareEstimate,
  type Distribution,
} from '@fray/stats';
import type { MeasureRow, Row } from '../columns/rows.ts';
import { teamsText } from './tabulated-scenario.ts';

/** Such as `if won then 1 else 0`, which is a rate in all but its type. */
function isZeroOrOne({ values }: Distribution): boolean {
  return values.length === 2 && values[0] === 0 && values[1] === 1;
}

export function measureRows(start: Row, result: VariantResult, catalogue: Catalogue): MeasureRow[] {
  const rows: MeasureRow[] = [];
  measuresOf(result.tally, catalogue).forEach((samples, measure) => {
    const isRate = catalogue.trueOrFalse.includes(measure) || isZeroOrOne(samples);
    const mean = (isRate ? shareEstimate : meanEstimate)(samples, alphaPerLook(result.looks));
    const known = (value: number | undefined): number | undefined =>
      samples.count > 0 && Number.isFinite(value) ? value : undefined;
    rows.push({
      scenario: start.scenario,
      variant: start.variant,
      swept: start.swept,
      teams: teamsText(result.variant),
      measure,
      mean: known(mean?.value),
      mean_low: known(mean?.low),
      mean_high: known(mean?.high),
      samples: samples.count,
      sd: known(deviationOf(samples)),
      min: known(samples.min),
      p5: percentileOf(samples, 5),
      p25: percentileOf(samples, 25),
      p50: percentileOf(samples, 50),
      p75: percentileOf(samples, 75),
      p95: percentileOf(samples, 95),
      max: known(samples.max),
      min_battle: known(samples.minBattle),
      max_battle: known(samples.maxBattle),
      percentiles: isApproximate(samples) ? 'approximate' : 'exact',
    });
  });
  return rows;
}

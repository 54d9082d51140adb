import { required, type Catalogue } from '@fray/abi';
import { measuresOf, type VariantResult } from '@fray/runner';
import { isApproximate, type Distribution } from '@fray/stats';
import type { DistributionRow, Row } from '../columns/rows.ts';
import { tidy } from '../text/numbers.ts';
import { teamsText } from './tabulated-scenario.ts';

/** From the lowest. As in the language, 0.1 + 0.2 is the same value as 0.3. */
function countsByValue({ values, counts }: Distribution): Map<number, number> {
  const merged = new Map<number, number>();
  values.forEach((sample, at) => {
    const value = Number.isInteger(sample) ? sample : tidy(sample);
    merged.set(value, (merged.get(value) ?? 0) + required(counts[at]));
  });
  return merged;
}

export function distributionRows(
  start: Row,
  { variant, tally }: VariantResult,
  catalogue: Catalogue,
): DistributionRow[] {
  const teams = teamsText(variant);
  return [...measuresOf(tally, catalogue)].flatMap(([measure, distribution]) => {
    const values = isApproximate(distribution) ? 'approximate' : 'exact';
    let below = 0;
    return [...countsByValue(distribution)].map(([value, samples]) => {
      const [probability, at_least] = [
        samples / distribution.count,
        (distribution.count - below) / distribution.count,
      ];
      below += samples;
      return { ...start, teams, measure, value, probability, at_least, samples, values };
    });
  });
}

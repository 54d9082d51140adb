import { required } from '@fray/abi';
import { detailsOf, type VariantResult } from '@fray/runner';
import type { TabulatedScenario } from '../tabulate/tabulated-scenario.ts';
import { percent } from '../text/numbers.ts';
import { where, type Inspector } from './inspector.ts';

/** Every other way to lose leaves exactly one stage reached and not cleared. */
function shareStuck({ tally }: VariantResult): number {
  const failed = detailsOf(tally).stages.reduce((sum, { reached, cleared }) => sum + reached - cleared, 0);
  return (tally.battles - required(tally.wins[0]) - failed) / tally.battles;
}

/** Training that is lost because no open mission can be done, which no stage shows. */
export function noMission(tabulated: TabulatedScenario): Inspector | undefined {
  // A lost step that is tried again ends no run, so the stages would not add up.
  if (tabulated.scenario.contest.kind !== 'train' || tabulated.catalogue.retries) return undefined;
  let worst: VariantResult | undefined;
  let count = 0;
  return {
    add(result) {
      if (!result.tally.details || shareStuck(result) <= 0) return;
      count++;
      if (!worst || shareStuck(result) > shareStuck(worst)) worst = result;
    },
    findings() {
      if (!worst) return [];
      const isAll = shareStuck(worst) === 1;
      const share = isAll ? 'Every run was' : `${percent(shareStuck(worst))} of runs were`;
      const text = `${share} lost because no open mission could be done${where(worst.variant, count, 'the worst')}.`;
      return [
        { kind: 'no-mission', text, ...(isAll && { replay: tabulated.replayCommand(worst.variant, 1) }) },
      ];
    },
  };
}

import { counted } from '@fray/abi';
import type { VariantResult } from '@fray/runner';
import type { TabulatedScenario } from '../tabulate/tabulated-scenario.ts';
import { trialNoun } from '../text/nouns.ts';
import { percent } from '../text/numbers.ts';
import { where, type Inspector } from './inspector.ts';

const worrying = 0.05;

export function manyTimeouts(tabulated: TabulatedScenario): Inspector {
  const shareOf = ({ tally }: VariantResult): number => tally.timeouts / tally.battles;
  let worst: VariantResult | undefined;
  let count = 0;
  return {
    add(result) {
      if (shareOf(result) < worrying) return;
      count++;
      if (!worst || shareOf(result) > shareOf(worst)) worst = result;
    },
    findings() {
      if (!worst || tabulated.scenario.stopsOnPurpose) return [];
      const noun = trialNoun(tabulated.scenario.contest.kind);
      const share = shareOf(worst) === 1 ? `Every ${noun}` : `${percent(shareOf(worst))} of ${noun}s`;
      const { maxRounds, roundLimit } = tabulated.scenario;
      const limit = roundLimit ? 'the last round' : counted(maxRounds, 'round');
      const text = `${share} timed out at ${limit}${where(worst.variant, count, 'the worst')}. Look for a stalemate, or raise \`max_rounds\`.`;
      const replay =
        tabulated.replayCommand(worst.variant, 1) + (shareOf(worst) === 1 ? '' : ' --find timeout');
      return [{ kind: 'timeouts', text, replay }];
    },
  };
}

import { counted } from '@fray/abi';
import { describeTactics, type Contest, type Side } from '@fray/checker';
import { clearlyAbove } from '../study/study.ts';
import { addToPool, emptyPool, rateOfPool } from '../tabulate/pooled-rate.ts';
import type { TabulatedScenario } from '../tabulate/tabulated-scenario.ts';
import { variantNoun } from '../text/nouns.ts';
import { percent } from '../text/numbers.ts';
import type { Inspector } from './inspector.ts';

/** The share of decided battles from which a seat's advantage is worth a word. */
const strong = 0.55;

/** Only where the seats hold the same teams can a difference between them be put down to the seat. */
export function seatAdvantage({ scenario }: TabulatedScenario): Inspector | undefined {
  if (!isEvenlySeated(scenario.contest)) return undefined;
  const seats = [emptyPool(), emptyPool()] as const;
  return {
    add(_result, [first, second]) {
      if (first?.table !== 'summary' || second?.table !== 'summary') return;
      addToPool(seats[0], first.row);
      addToPool(seats[1], second.row);
    },
    findings() {
      if (seats[0].variants === 0) return [];
      const [first, second] = [rateOfPool(seats[0]), rateOfPool(seats[1])];
      const [ahead, behind] = first.value >= second.value ? [first, second] : [second, first];
      const share = ahead.value / (ahead.value + behind.value);
      if (!clearlyAbove(ahead, behind) || share < strong) return [];
      const seat = ahead === first ? 'first' : 'second';
      const { variants } = seats[0];
      const cases = counted(variants, variantNoun(scenario.contest.kind));
      const pooled = variants > 1 ? ` on average over ${cases}` : '';
      const text = `The ${seat} seat wins ${percent(share)} of decided battles${pooled}, though both seats hold the same teams.`;
      return [{ kind: 'first-seat', text }];
    },
  };
}

function isEvenlySeated(contest: Contest): boolean {
  if (contest.kind !== 'battle') return contest.kind === 'league';
  const [first, second, third] = contest.sides;
  if (!first || !second || third || first.wearing.length + second.wearing.length > 0) return false;
  return teamOf(first) === teamOf(second) && tacticsOf(first) === tacticsOf(second);
}

function teamOf({ roster }: Side): string {
  if (roster.kind === 'fixed') return roster.value.name;
  return roster.kind === 'random' ? roster.set.name : roster.name;
}

function tacticsOf({ tactics }: Side): unknown {
  if (tactics.kind !== 'fixed') return tactics;
  return describeTactics(tactics.value);
}

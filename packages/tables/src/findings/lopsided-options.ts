import type { DecisionEntry } from '@fray/abi';
import type { ChoiceRow } from '../columns/rows.ts';
import { decisionsIn, offersOf } from '../study/options.ts';
import { listed } from '../study/wording.ts';
import { variantsIn } from '../tabulate/applicable.ts';
import type { TabulatedScenario } from '../tabulate/tabulated-scenario.ts';
import { enoughBattles, type Inspector } from './inspector.ts';

const ALWAYS = 0.9;
const NEVER = 0.01;
const MOST_DECISIONS = 3;

interface Extremes {
  always: ChoiceRow[];
  never: ChoiceRow[];
}

/** What is used whenever it can be is only used first, so an action has no option that is always taken. */
function extremesOf(rows: readonly ChoiceRow[], decision: DecisionEntry | undefined): Extremes {
  // Taking what has no rival says nothing, and a pick among units is mostly of who goes next.
  const isOpen = offersOf(rows) >= 2 * rows.reduce((sum, row) => sum + row.taken, 0) && !decision?.isOfUnits;
  const options = rows.filter(
    ({ option, offered }) => isOpen && option !== 'none' && offered >= enoughBattles,
  );
  return {
    always: options
      .filter((row) => decision?.isPick && row.take_rate_low >= ALWAYS)
      .sort((a, b) => b.take_rate - a.take_rate),
    never: options.filter((row) => row.take_rate_high <= NEVER).sort((a, b) => a.take_rate - b.take_rate),
  };
}

function sentences(place: string, { always, never }: Extremes): string[] {
  const are = (rows: ChoiceRow[]): string =>
    `${listed(rows.map(({ option }) => option))} ${rows.length === 1 ? 'is' : 'are'}`;
  const isAll = always.every((row) => row.take_rate === 1);
  const isNone = never.every((row) => row.taken === 0);
  const parts = [
    always.length > 0 && `${are(always)} ${isAll ? 'always taken' : 'taken over 9 times in 10'}`,
    never.length > 0 && `${are(never)} ${isNone ? 'never taken' : 'taken under 1 time in 100'}`,
  ].filter((part) => part !== false);
  return parts.length > 0 ? [`When on offer at ${place}, ${parts.join('; ')}.`] : [];
}

/** Options that the players always or never take. In a sweep or a league it is a question for each variant, and is left. */
export function lopsidedOptions({ scenario, catalogue }: TabulatedScenario): Inspector | undefined {
  if (variantsIn(scenario) > 1) return undefined;
  const choices: ChoiceRow[] = [];
  return {
    add(_result, rows) {
      for (const { table, row } of rows) if (table === 'choices') choices.push(row);
    },
    findings() {
      return decisionsIn(choices)
        .flatMap(({ title, options }) =>
          sentences(
            `\`${title}\``,
            extremesOf(
              options,
              catalogue.decisions.find(({ name }) => name === options[0]?.decision),
            ),
          ),
        )
        .slice(0, MOST_DECISIONS)
        .map((text) => ({ kind: 'option', text }));
    },
  };
}

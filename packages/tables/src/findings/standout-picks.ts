import { required } from '@fray/abi';
import type { Finding } from '../columns/manifest.ts';
import type { PickRow } from '../columns/rows.ts';
import { hasTable } from '../tabulate/applicable.ts';
import type { TabulatedScenario } from '../tabulate/tabulated-scenario.ts';
import { percent } from '../text/numbers.ts';
import type { Inspector } from './inspector.ts';

/** Enough battles make any difference clear; one this small is still not worth a word. */
const noticeable = 0.02;

/** The strongest and the weakest unit, where they stand out. */
export function standoutPicks({ program, scenario }: TabulatedScenario): Inspector | undefined {
  if (!hasTable(program, scenario, 'picks')) return undefined;
  const extremes = new Map<string, PickRow>();
  const size = (row: PickRow | undefined): number => Math.abs(row?.difference ?? 0);
  return {
    add(_result, rows) {
      for (const { table, row } of rows) {
        if (table !== 'picks' || row.stands_out === '' || size(row) < noticeable) continue;
        const held = extremes.get(row.stands_out);
        // A row that pools a sweep's rosters speaks for more of the scenario than one variant's does.
        const isBroader = row.swept.size < (held?.swept.size ?? Infinity);
        if (isBroader || (row.swept.size === held?.swept.size && size(row) > size(held)))
          extremes.set(row.stands_out, row);
      }
    },
    findings: () =>
      [...extremes.values()].map((row): Finding => {
        const [withIt, withoutIt] = [
          percent(required(row.win_rate_with)),
          percent(required(row.win_rate_without)),
        ];
        const variant = row.variant === '' ? '' : ` (${row.variant})`;
        const text = `${row.unit} is the ${row.stands_out}est pick: teams win ${withIt} with it and ${withoutIt} without${variant}.`;
        return { kind: 'pick', text };
      }),
  };
}

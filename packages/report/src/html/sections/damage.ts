import { withCommas } from '@fray/abi';
import {
  appearancesIn,
  attemptNoun,
  averagesOf,
  figure,
  goesByAppearance,
  groupsOf,
  largest,
  meanIn,
  percent,
  sourcesOf,
  totalIn,
  type Average,
  type Case,
  type Contribution,
  type Study,
} from '@fray/tables';
import { card, folded, table, type HtmlColumn } from '../blocks.ts';
import { barChart } from '../charts/bars.ts';
import { amount } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';
import { watch } from '../watch.ts';

const mostUnits = 12;
const mostSources = 16;
const mostTableRows = 500;

function noteOn({ scenario }: Study, shown: Case, charted: number, all: number): string {
  const trial = attemptNoun(scenario.contest);
  const byAppearance = goesByAppearance(appearancesIn(shown));
  const hasRules = [...shown.units.values()].some((row) => totalIn(row, 'entered') === 0);
  const parts = [
    byAppearance ? 'Per appearance of the unit' : `Per ${trial}`,
    byAppearance && hasRules && `the rules per ${trial}`,
    shown.results.length > 1 && 'over all its pairings',
    charted < all && `for the ${charted} of ${withCommas(all)} that deal most`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

/** A unit goes by its name alone unless another team has one of that name. */
function unitNamer({ units }: Case): (row: Contribution) => string {
  const byName = groupsOf(units.values(), (row) => row.unit);
  return ({ unit, team }) => ((byName.get(unit)?.length ?? 0) > 1 ? `${unit} (${team})` : unit);
}

function numbers(
  rows: readonly Average[],
  names: (HtmlColumn<Average> | false)[],
  columns: [title: string, column: string][],
): Content {
  const used = columns.filter(([, column]) => rows.some((row) => meanIn(row, column) !== 0));
  const cells = used.map(([title, column]) => ({
    title,
    cell: (row: Average) => figure(row.means.get(column), column.startsWith('mean_') ? undefined : percent),
  }));
  const summary = rows.length > mostTableRows ? `Show the first ${mostTableRows} rows` : 'Show the numbers';
  return folded(summary, table(rows.slice(0, mostTableRows), [...names, ...cells]));
}

export function unitsCard(study: Study, shown: Case): Content {
  const units = averagesOf(shown, shown.units.values());
  const involved = units.filter(
    (row) => meanIn(row, 'mean_damage_dealt') + meanIn(row, 'mean_damage_taken') > 0,
  );
  if (involved.length === 0) return undefined;
  const nameOf = unitNamer(shown);
  const rows = largest(involved, 'mean_damage_dealt', mostUnits).map((row) => ({
    label: nameOf(row),
    values: [meanIn(row, 'mean_damage_dealt'), meanIn(row, 'mean_damage_taken')],
  }));
  const title = 'Damage by unit';
  return card(
    { title, note: noteOn(study, shown, rows.length, involved.length) },
    barChart(title, rows, ['Dealt', 'Taken'], amount),
    numbers(
      units,
      [
        { title: 'Unit', text: true, cell: nameOf },
        shown.isLive === true && {
          title: 'Its death',
          cell: (row) =>
            watch(
              shown,
              (row.means.get('survival_rate') ?? 1) < 1 && { kind: 'death', name: row.unit },
              `${row.unit} die`,
            ),
        },
        goesByAppearance(appearancesIn(shown)) && {
          title: 'Appearances',
          cell: (row) => figure(totalIn(row, 'entered') || undefined, withCommas),
        },
      ],
      [
        ['Survives', 'survival_rate'],
        ['Dealt', 'mean_damage_dealt'],
        ['Taken', 'mean_damage_taken'],
        ['Heals', 'mean_healing_done'],
        ['Kills', 'mean_kills'],
        ['Turns lost', 'mean_turns_lost'],
      ],
    ),
  );
}

export function actionsCard(study: Study, shown: Case): Content {
  const sources = sourcesOf(shown);
  const harmful = sources.filter((row) => meanIn(row, 'mean_damage') > 0);
  if (harmful.length === 0) return undefined;
  const nameOf = unitNamer(shown);
  const rows = largest(harmful, 'mean_damage', mostSources).map((row) => ({
    label: `${nameOf(row)} · ${row.part}`,
    values: [meanIn(row, 'mean_damage')],
  }));
  const title = 'Damage by action';
  return card(
    { title, note: noteOn(study, shown, rows.length, harmful.length) },
    barChart(title, rows, ['Damage'], amount),
    numbers(
      sources,
      [
        { title: 'Unit', text: true, cell: nameOf },
        { title: 'Action', text: true, cell: (row) => row.part },
        shown.isLive === true && {
          title: 'A use',
          cell: (row) => {
            const unit = meanIn(row, 'mean_uses') > 0 ? row.unit : undefined;
            return watch(shown, { kind: 'use', name: row.part, unit }, `a use of ${row.part}`);
          },
        },
      ],
      [
        ['Uses', 'mean_uses'],
        ['Damage', 'mean_damage'],
        ['Healing', 'mean_healing'],
      ],
    ),
  );
}

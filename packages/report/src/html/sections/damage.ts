import { percent } from '../../text/index.ts';
import { card, folded, table, type Column } from '../blocks.ts';
import { barChart } from '../charts/bars.ts';
import { amount } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';
import { groupsOf, type Case, type Contribution } from '../study/study.ts';
import { figure } from '../wording.ts';

const mostUnits = 12;
const mostSources = 16;
const mostTableRows = 500;

const mean = (row: Contribution, column: string): number => row.means.get(column) ?? 0;

/** A unit goes by its name alone unless another team has one of that name. */
function unitNamer({ units }: Case): (row: Contribution) => string {
  const byName = groupsOf(units.values(), (row) => row.unit);
  return ({ unit, team }) => ((byName.get(unit)?.length ?? 0) > 1 ? `${unit} (${team})` : unit);
}

function largest(rows: readonly Contribution[], column: string, most: number): Contribution[] {
  return rows.toSorted((a, b) => mean(b, column) - mean(a, column)).slice(0, most);
}

function numbers(
  rows: readonly Contribution[],
  names: Column<Contribution>[],
  columns: [title: string, column: string][],
): Content {
  const used = columns.filter(([, column]) => rows.some((row) => mean(row, column) !== 0));
  const cells = used.map(([title, column]) => ({
    title,
    cell: (row: Contribution) =>
      figure(row.means.get(column), column.startsWith('mean_') ? undefined : percent),
  }));
  const summary = rows.length > mostTableRows ? `Show the first ${mostTableRows} rows` : 'Show the numbers';
  return folded(summary, table(rows.slice(0, mostTableRows), [...names, ...cells]));
}

export function unitsCard(shown: Case): Content {
  const units = [...shown.units.values()];
  const involved = units.filter((row) => mean(row, 'mean_damage_dealt') + mean(row, 'mean_damage_taken') > 0);
  if (involved.length === 0) return undefined;
  const nameOf = unitNamer(shown);
  const rows = largest(involved, 'mean_damage_dealt', mostUnits).map((row) => ({
    label: nameOf(row),
    values: [mean(row, 'mean_damage_dealt'), mean(row, 'mean_damage_taken')],
  }));
  const title = 'Damage by unit';
  return card(
    {
      title,
      note: `Per battle${rows.length < involved.length ? `, for the ${mostUnits} that deal most` : ''}.`,
    },
    barChart(title, rows, ['Dealt', 'Taken'], amount),
    numbers(
      units,
      [{ title: 'Unit', text: true, cell: nameOf }],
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

/** Actions, statuses and reactions together make up all that a unit deals. */
export function actionsCard(shown: Case): Content {
  const reactions = [...shown.units.values()].map((row) => ({
    ...row,
    part: 'reactions',
    means: new Map([
      ['mean_damage', mean(row, 'mean_reaction_damage')],
      ['mean_healing', mean(row, 'mean_reaction_healing')],
    ]),
  }));
  const hasEffect = (row: Contribution): boolean => mean(row, 'mean_damage') + mean(row, 'mean_healing') > 0;
  const sources = [
    ...shown.actions.values(),
    ...[...shown.statuses.values(), ...reactions].filter(hasEffect),
  ];
  const harmful = sources.filter((row) => mean(row, 'mean_damage') > 0);
  if (harmful.length === 0) return undefined;
  const nameOf = unitNamer(shown);
  const rows = largest(harmful, 'mean_damage', mostSources).map((row) => ({
    label: `${nameOf(row)} · ${row.part}`,
    values: [mean(row, 'mean_damage')],
  }));
  const title = 'Damage by action';
  return card(
    {
      title,
      note: `Per battle${rows.length < harmful.length ? `, for the ${mostSources} that deal most` : ''}.`,
    },
    barChart(title, rows, ['Damage'], amount),
    numbers(
      sources,
      [
        { title: 'Unit', text: true, cell: nameOf },
        { title: 'Action', text: true, cell: (row) => row.part },
      ],
      [
        ['Uses', 'mean_uses'],
        ['Damage', 'mean_damage'],
        ['Healing', 'mean_healing'],
      ],
    ),
  );
}

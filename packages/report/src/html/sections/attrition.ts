import { percent, rounded, tollOn, type AttritionRow, type Case, type Toll } from '@fray/tables';
import { card, sortableTable, type SortedColumn } from '../blocks.ts';
import { barChart } from '../charts/bars.ts';
import { heatMap, type Grid } from '../charts/heat-map.ts';
import { amount, rate } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';

const mostStages = 30;
const mostUnits = 12;
const mostFoes = 200;

function gridOf({ stages, units }: Toll, valueOf: (row: AttritionRow) => number): Grid {
  const [rows, columns] = [stages.slice(0, mostStages), units.slice(0, mostUnits)];
  const cells = rows.flatMap((stage, row) =>
    columns.flatMap(({ byStage }, column) => {
      const found = byStage.get(stage);
      return found ? { row, column, value: valueOf(found) } : [];
    }),
  );
  return { rows, columns: columns.map(({ unit }) => unit), cells };
}

function teamCards(toll: Toll): Content {
  const { stages, units } = toll;
  const [only] = units;
  if (!only) return undefined;
  const cut = stages.length > mostStages || units.length > mostUnits ? ' attrition.csv has the rest.' : '';
  if (units.length === 1) {
    const title = `What each stage costs ${only.unit}`;
    const rows = [...only.byStage.values()]
      .slice(0, mostStages)
      .map((row) => ({ label: row.stage, values: [row.life_on_entry, row.life_lost] }));
    return (
      rows.length > 1 &&
      card(
        { title, note: `Means, over the times that it is reached.${cut}` },
        barChart(title, rows, ['Life on entry', 'Life lost'], amount),
      )
    );
  }
  const [deaths, damage] = [gridOf(toll, (row) => row.death_rate), gridOf(toll, (row) => row.damage_dealt)];
  const [dying, dealing] = ['Who dies where', 'Who deals the damage, stage by stage'];
  return [
    deaths.cells.some(({ value }) => value > 0) &&
      card(
        {
          title: dying,
          note: `Of the times that a unit enters a stage alive, the percentage in which it dies there.${cut}`,
        },
        heatMap(dying, deaths, rate),
      ),
    damage.cells.some(({ value }) => value > 0) &&
      card(
        { title: dealing, note: `Mean damage dealt, over the times that it enters.${cut}` },
        heatMap(dealing, damage, amount),
      ),
  ];
}

function foesCard(foes: readonly AttritionRow[]): Content {
  const numbers = (
    title: string,
    by: (row: AttritionRow) => number,
    format: (value: number) => string = rounded,
  ): SortedColumn<AttritionRow> => ({
    title,
    by,
    cell: (row) => format(by(row)),
  });
  return (
    foes.length > 1 &&
    card(
      {
        title: 'The foes',
        note: 'Over all stages. Damage is a mean for one foe in one fight. Click a heading to sort.',
      },
      sortableTable(
        foes.toSorted((a, b) => b.damage_dealt - a.damage_dealt).slice(0, mostFoes),
        [
          { title: 'Foe', text: true, by: (row) => row.unit, cell: (row) => row.unit },
          numbers('Met per attempt', (row) => row.entered / row.battles),
          numbers('Deals', (row) => row.damage_dealt),
          numbers('Takes', (row) => row.damage_taken),
          numbers('Dies', (row) => row.death_rate, percent),
        ],
        2,
      ),
    )
  );
}

export function attritionCards({ attrition, results }: Case): Content {
  const visitors = results[0]?.seats[0].team;
  return [
    teamCards(tollOn(attrition, visitors)),
    foesCard(attrition.filter(({ team, stage }) => team !== visitors && stage === '')),
  ];
}

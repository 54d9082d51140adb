import { withCommas } from '@fray/abi';
import {
  attemptNoun,
  decisionsIn,
  figure,
  leadOf,
  optionText,
  percent,
  points,
  winRateIf,
  type Case,
  type ChoiceRow,
  type Study,
} from '@fray/tables';
import { card, cards, sortableTable, tabs, type SortedColumn } from '../blocks.ts';
import { scatterChart } from '../charts/scatter.ts';
import { markup, type Content } from '../markup.ts';
import { watch } from '../watch.ts';

const mostDecisions = 12;
const mostOptions = 500;
const fewestCharted = 4;

function numberColumn(
  title: string,
  by: (row: ChoiceRow) => number | undefined,
  format?: (value: number) => string,
): SortedColumn<ChoiceRow> {
  return { title, by, cell: (row) => figure(by(row), format) };
}

function optionsTable(shown: Case, options: readonly ChoiceRow[]): Content {
  const hasRivals = shown.choices.some(({ team }) => team !== options[0]?.team);
  const ifAny = (column: SortedColumn<ChoiceRow>): SortedColumn<ChoiceRow> | false =>
    options.some(column.by) && column;
  return sortableTable(
    options,
    [
      {
        title: 'Option',
        text: true,
        by: (row) => row.option,
        cell: optionText,
      },
      numberColumn('Offered', (row) => row.offered, withCommas),
      numberColumn('Taken', (row) => row.take_rate, percent),
      ifAny(numberColumn('Wins if taken', (row) => winRateIf(row, 'taken')?.value, percent)),
      ifAny(numberColumn('If passed', (row) => winRateIf(row, 'passed')?.value, percent)),
      ifAny(numberColumn('Lead', (row) => leadOf(row)?.value, points)),
      ifAny(numberColumn('Damage', (row) => row.damage_per_use)),
      ifAny(numberColumn('Healing', (row) => row.healing_per_use)),
      shown.isLive === true && {
        title: 'A use',
        by: (row) => row.taken,
        cell: ({ option: name, taken, team }) =>
          watch(
            shown,
            taken > 0 && name !== 'none' && { kind: 'use', name, team: hasRivals ? team : undefined },
            `${name} be taken`,
          ),
      },
    ],
    2,
  );
}

function decisionCards(
  { scenario }: Study,
  shown: Case,
  name: string,
  options: readonly ChoiceRow[],
): Content {
  const trials = `${attemptNoun(scenario.contest)}s`;
  const dots = options.flatMap((row) => {
    const lead = row.option === 'none' ? undefined : leadOf(row);
    return lead ? { ...lead, label: row.option, x: row.take_rate } : [];
  });
  const title = `Take rate against lead: ${name}`;
  const cut =
    options.length > mostOptions
      ? ` These are the ${mostOptions} most taken of ${withCommas(options.length)}.`
      : '';
  const hasChart = dots.length >= fewestCharted;
  return cards(
    hasChart &&
      card(
        {
          title,
          note: `The lead is the points by which ${trials} that took an option won more than those that passed it over. It shows company, not cause: banning each in turn measures its worth. A hollow dot may be chance.`,
        },
        scatterChart(title, 'taken', dots),
      ),
    card(
      {
        title: `Options: ${name}`,
        note: `Click a heading to sort. Win rates show company, not cause, and need 30 ${trials}.${options.some((row) => row.damage_per_use || row.healing_per_use) ? ' Damage and healing are per use.' : ''}${cut}`,
        wide: !hasChart,
      },
      optionsTable(shown, options.slice(0, mostOptions)),
    ),
  );
}

/** A tab for each decision. The one whose options can best be compared is open. */
export function choiceCards(study: Study, shown: Case, id: string): Content {
  const decisions = decisionsIn(shown.choices).slice(0, mostDecisions);
  if (decisions.length === 0) return undefined;
  const compared = decisions.map(({ options }) => options.filter(leadOf).length);
  const each = decisions.map(({ title, options }) => ({
    label: title,
    content: decisionCards(study, shown, title, options),
  }));
  const leadIn = each.length > 1 && markup`<p class="lead-in"><b>What is chosen.</b> Choose a decision.</p>`;
  return markup`<div class="wide">${leadIn}${tabs(id, each, compared.indexOf(Math.max(...compared)))}</div>`;
}

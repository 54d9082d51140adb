import { withCommas } from '@fray/abi';
import { printable } from '@fray/parser';
import {
  bothEnds,
  decisionsIn,
  groupsOf,
  optionText,
  percent,
  rounded,
  tollOn,
  winRateIf,
  type AttritionRow,
  type BreakdownRow,
  type ChoiceRow,
} from '@fray/tables';
import { bar, left, more, optional, right, shorten, tableOf, type Field, type Styles } from './style.ts';

const mostMeasures = 6;
const mostDecisions = 3;
const mostKeys = 20;
const optionsAtEachEnd = 4;
const mostColumns = 8;

/** Each measure with keys, as a curve of bars. */
export function breakdownSections(rows: readonly BreakdownRow[], styles: Styles): string[] {
  const measures = [...groupsOf(rows, (row) => row.measure)];
  const sections = measures.slice(0, mostMeasures).map(([measure, all]) => {
    const shown = all.slice(0, mostKeys);
    const highest = Math.max(...shown.map(({ mean }) => mean));
    const hasBars = highest > 0 && shown.every(({ mean }) => mean >= 0);
    const table = tableOf(
      shown,
      [
        left(`${printable(measure)}, by`, (row) => printable(String(row.key))),
        right('Mean', (row) => rounded(row.mean)),
        left(
          '',
          (row) => (hasBars ? bar(row.mean / highest, styles) : ''),
          () => hasBars,
        ),
        right('Samples', (row) => withCommas(row.samples)),
        right(
          'Those win',
          (row) => percent(row.win_rate),
          (row) => row.win_rate !== shown[0]?.win_rate,
        ),
      ],
      styles,
    );
    return table + more(all.length - shown.length, 'breakdowns', styles);
  });
  const hidden = measures.slice(mostMeasures).reduce((sum, [, all]) => sum + all.length, 0);
  return [...sections, more(hidden, 'breakdowns', styles).trimStart()];
}

/** Of each decision, the options that are taken most and least. */
export function choiceSections(rows: readonly ChoiceRow[], styles: Styles): string[] {
  const decisions = decisionsIn(rows);
  const sections = decisions.slice(0, mostDecisions).map(({ title, options }) => {
    const isCut = options.length > 2 * optionsAtEachEnd + 1;
    const shown = isCut ? bothEnds(options, (row) => row.take_rate, optionsAtEachEnd) : options;
    const perUse = (name: string, column: 'damage_per_use' | 'healing_per_use'): Field<ChoiceRow> =>
      right(
        name,
        (row) => optional(row[column], rounded),
        (row) => Boolean(row[column]),
      );
    const lines = tableOf(
      shown,
      [
        left(`Option at ${printable(title)}`, (row) => printable(optionText(row))),
        right('Offered', (row) => withCommas(row.offered)),
        right('Taken', (row) => percent(row.take_rate)),
        right('Wins if taken', (row) => optional(winRateIf(row, 'taken')?.value)),
        right(
          'If passed',
          (row) => optional(winRateIf(row, 'passed')?.value),
          (row) => winRateIf(row, 'passed') !== undefined,
        ),
        perUse('Damage', 'damage_per_use'),
        perUse('Healing', 'healing_per_use'),
      ],
      styles,
    ).split('\n');
    if (isCut)
      lines.splice(-optionsAtEachEnd, 0, styles.dim(`… ${withCommas(options.length - shown.length)} more`));
    return lines.join('\n');
  });
  const note =
    'These win rates show company, not cause: `fray weights --ban` measures worth. --table choices has every decision and option.';
  return sections.length > 0 ? [...sections, styles.dim(note)] : [];
}

/** For one hero the life left and lost, and for several who dies where. */
export function attritionSection(
  rows: readonly AttritionRow[],
  visitors: string | undefined,
  styles: Styles,
): string {
  const { stages, units } = tollOn(rows, visitors);
  const [only] = units;
  if (!only || stages.length < 2) return '';
  const cell = (stage: string, { byStage }: typeof only, text: (row: AttritionRow) => string): string => {
    const row = byStage.get(stage);
    return row ? text(row) : '';
  };
  const highest = Math.max(...[...only.byStage.values()].map((row) => row.life_on_entry));
  const fields: Field<string>[] =
    units.length === 1
      ? [
          left(printable(only.unit), printable),
          right('Life on entry', (stage) => cell(stage, only, (row) => rounded(row.life_on_entry))),
          left('', (stage) =>
            cell(stage, only, (row) => bar(Math.max(0, row.life_on_entry / highest) || 0, styles)),
          ),
          right('Life lost', (stage) => cell(stage, only, (row) => rounded(row.life_lost))),
          right('Dies', (stage) => cell(stage, only, (row) => percent(row.death_rate))),
        ]
      : [
          left('Dies, of those who enter', printable),
          ...units
            .slice(0, mostColumns)
            .map((each) =>
              right(shorten(printable(each.unit), 12), (stage: string) =>
                cell(stage, each, (row) => percent(row.death_rate)),
              ),
            ),
        ];
  const isCut = units.length > mostColumns || stages.length > 2 * mostKeys;
  return (
    tableOf(stages.slice(0, 2 * mostKeys), fields, styles) +
    (isCut ? `\n${styles.dim('… see the rest with --table attrition')}` : '')
  );
}

import { counted, withCommas } from '@fray/abi';
import type { Learning, Rung } from '@fray/analysis';
import { printable } from '@fray/parser';
import { amountRange, percent, rateRange, rounded } from '@fray/tables';
import { left, right, tableOf, type Styles } from '../overview/style.ts';
import { indented, type AnswerStyles } from './figures.ts';
import { tenDigits, type Records } from './records.ts';

export function learningRecords(learnt: readonly Learning[]): Records {
  return [
    [
      'scenario',
      'variant',
      'team',
      'player',
      'battles',
      'win_rate',
      'win_rate_low',
      'win_rate_high',
      'goal',
      'goal_low',
      'goal_high',
    ],
    ...learnt.flatMap(({ scenario, variant, team, rungs }) =>
      rungs.map(({ player, battles, winRate, goal }) => [
        ...[scenario, variant, team, player, battles],
        ...[winRate, goal].flatMap((each) =>
          each ? [each.value, each.low, each.high].map(tenDigits) : [undefined, undefined, undefined],
        ),
      ]),
    ),
  ];
}

function scenarioText(
  { scenario, file, runs, runsInAll, team, variant, rungs }: Learning,
  styles: Styles & AnswerStyles,
): string {
  const inAll = runsInAll > runs ? `, ${withCommas(runsInAll)} in all` : '';
  const heading = `${styles.bold(printable(scenario))} ${styles.dim(`(learnt from ${counted(runs, 'battle')}${inAll}; written to ${printable(file)})`)}`;
  if (!rungs[0]) return heading;
  const table = tableOf(
    rungs,
    [
      left(`${printable(team)} using`, (rung: Rung) => printable(rung.player)),
      right('Wins', ({ winRate }) => percent(winRate.value)),
      right('95% interval', ({ winRate }) => rateRange(winRate)),
      right(
        'Goal',
        ({ goal }) => (goal ? `${rounded(goal.value)} (${amountRange(goal)})` : ''),
        ({ goal }) => goal !== undefined,
      ),
    ],
    styles,
  );
  const method = `${counted(rungs[0].battles, 'battle')} each${variant && `, with ${printable(variant)}`}, on dice that learning never saw.`;
  return `${heading}\n${indented(`${table}\n${styles.dim(method)}`)}`;
}

export function learningText(learnt: readonly Learning[], styles: Styles & AnswerStyles): string {
  return learnt.map((each) => scenarioText(each, styles)).join('\n\n');
}

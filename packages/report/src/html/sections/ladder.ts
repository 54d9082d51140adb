import { required } from '@fray/abi';
import { along, axesOf, ladderOf, optionOf, valueText, type Study } from '@fray/tables';
import { card } from '../blocks.ts';
import { barChart } from '../charts/bars.ts';
import { intervalChart } from '../charts/intervals.ts';
import { winRate } from '../charts/quantities.ts';
import type { Content } from '../markup.ts';

const mostAtEachEnd = 6;

export function ladderCards(study: Study): Content {
  const ladder = ladderOf(study);
  if (!ladder) return undefined;
  const { axis, team, rungs, contrasts } = ladder;
  const rows = rungs.map((rung) => ({ ...rung, label: valueText(along(axis, rung)) })).reverse();
  const others = axesOf(study)
    .filter(({ name }) => name !== axis.name)
    .map(({ name }) => name);
  const averaged = others.length > 0 ? `, averaged over ${others.join(' and ')}` : '';
  const shown =
    contrasts.length > 2 * mostAtEachEnd
      ? [...contrasts.slice(0, mostAtEachEnd), ...contrasts.slice(-mostAtEachEnd)]
      : contrasts;
  const bars = shown.map((each) => ({
    label: optionOf(each),
    values: [each.strong.take_rate, each.weak.take_rate],
  }));
  const [title, habits, rate] = ['Skill ladder', 'What skill changes', winRate(study.scenario.seats)];
  return [
    card(
      {
        title,
        note: `How often ${team} wins with each player${averaged}. The wider the ladder, the more skill matters.`,
      },
      intervalChart(title, rows, rate),
    ),
    bars.length > 0 &&
      card(
        {
          title: habits,
          note: 'How often an option is taken when on offer, where the strongest and the weakest player differ most.',
        },
        barChart(habits, bars, [required(rows[0]).label, required(rows.at(-1)).label], rate),
      ),
  ];
}

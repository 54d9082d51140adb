import { withCommas } from '@fray/abi';
import {
  along,
  averagedTo,
  axesByEffect,
  axesOf,
  entrantsByEffect,
  groupsOf,
  mostMeasuredVariants,
  seatPoints,
  sweptRateTitle,
  valueText,
  type Axis,
  type Point,
  type Study,
} from '@fray/tables';
import { card } from '../blocks.ts';
import { curveChart } from '../charts/curves.ts';
import { heatMap } from '../charts/heat-map.ts';
import { intervalChart } from '../charts/intervals.ts';
import { seriesSymbols, type Quantity } from '../charts/plot.ts';
import { amount, winRate } from '../charts/quantities.ts';
import { markup, type Content } from '../markup.ts';
import { extremes } from './outcomes.ts';

/** A curve takes less of the page's size than a heat map does. */
const mostMeasures = { alongOneName: 12, alongMore: 5 };
const mostCellsAcross = 40;

/** Something measured in every variant of a sweep. */
interface Metric {
  title: string;
  quantity: Quantity;
  points: Point[];
}

function chartedMeasures(study: Study): [string, Point[]][] {
  return [...study.measures]
    .filter(([, points]) => points.some((point) => point.value !== 0))
    .slice(0, axesOf(study).length > 1 ? mostMeasures.alongMore : mostMeasures.alongOneName);
}

/** Names the measures that have no chart across the sweep, and why. */
export function measuresNote(study: Study): Content {
  const { scenario, measures, cases } = study;
  const say = (text: string): Content =>
    markup`<p class="facts">${text} The table measures.csv has every measure.</p>`;
  if (scenario.contest === 'league') return undefined;
  if (scenario.variants > mostMeasuredVariants) {
    return say(`Measures are not charted past ${withCommas(mostMeasuredVariants)} variants.`);
  }
  const charted = new Set(chartedMeasures(study).map(([name]) => name));
  const reasonFor = (name: string): string => {
    const points = measures.get(name);
    if (!points) return 'without samples';
    return points.every((point) => point.value === 0) ? 'with a mean of 0 throughout' : 'for lack of room';
  };
  // A mission of tasks alone has no rounds to miss.
  const names = (cases[0]?.measures ?? []).map((row) => row.measure).filter((name) => name !== 'rounds');
  const reasons = [
    ...groupsOf(
      names.filter((name) => !charted.has(name)),
      reasonFor,
    ),
  ];
  if (reasons.length === 0) return undefined;
  return say(reasons.map(([reason, left]) => `Not charted, ${reason}: ${left.join(', ')}.`).join(' '));
}

export function sweepCards(study: Study): Content {
  const axes = axesOf(study);
  if (axes.length === 0) return undefined;
  if (study.scenario.contest === 'league') return leagueCards(study, axes);
  const { seats } = study.scenario;
  const rates: Metric = {
    title: sweptRateTitle(study),
    quantity: winRate(seats),
    points: seatPoints(study, 0),
  };
  const measures = chartedMeasures(study).map(([name, points]): Metric => ({
    title: `Mean ${name}`,
    quantity: amount,
    points,
  }));

  const [first, second] = axesByEffect(axes, rates.points).map(({ axis }) => axis);
  if (!first) return undefined;
  if (!second) {
    const everySeat = Array.from({ length: seats }, (_, seat) => seatPoints(study, seat)).flat();
    // A chart has only so many shapes of curve, and with more teams it keeps to the first, as its title says.
    const shown =
      seats > 2 && seats <= seriesSymbols.length && first.continuous
        ? { ...rates, title: 'Win rates', points: everySeat }
        : rates;
    // The skill ladder has drawn the rates already.
    return [...(study.scenario.ladder ? [] : [shown]), ...measures].map((metric) =>
      oneWay(metric, first, axes),
    );
  }
  const [across, down] = first.values.length >= second.values.length ? [first, second] : [second, first];
  const hasFewCurves = axes.length === 2 && across.continuous && down.values.length <= seriesSymbols.length;
  const family = (metric: Metric): Content => {
    const points = metric.points.map((point) => ({
      ...point,
      series: `${down.name} = ${valueText(along(down, point))}`,
    }));
    return card({ title: metric.title }, curveChart(metric.title, across, points, metric.quantity));
  };
  return [
    hasFewCurves && family(rates),
    twoWay(rates, across, down, axes),
    measures.map((metric) => (hasFewCurves ? family(metric) : twoWay(metric, across, down, axes))),
    !hasFewCurves && axes.map((axis) => oneWay(rates, axis, axes)),
  ];
}

/** Every second or third value, say, so that the steps between cells stay equal. */
function thinned({ values }: Axis): Axis['values'] {
  const stride = Math.ceil(values.length / mostCellsAcross);
  return values.filter((_, index) => index % stride === 0);
}

function averagedNote(shown: readonly Axis[], axes: readonly Axis[]): string {
  const others = axes.filter((axis) => !shown.includes(axis)).map((axis) => axis.name);
  return others.length === 0 ? '' : `, averaged over ${others.join(' and ')}`;
}

function oneWay({ title, quantity, points }: Metric, axis: Axis, axes: readonly Axis[]): Content {
  const averaged = averagedTo([axis], points);
  const note = `By ${axis.name}${averagedNote([axis], axes)}.`;
  if (axis.continuous) return card({ title, note }, curveChart(title, axis, averaged, quantity));
  const { rows, note: cut } = extremes(
    averaged.map((point) => ({ ...point, label: valueText(along(axis, point)) })),
  );
  return card({ title, note: cut + note }, intervalChart(title, rows, quantity));
}

function twoWay(
  { title, quantity, points }: Metric,
  across: Axis,
  down: Axis,
  axes: readonly Axis[],
): Content {
  const [columns, rows] = [thinned(across), thinned(down)];
  const cells = averagedTo([across, down], points)
    .map((point) => ({
      row: rows.indexOf(along(down, point)),
      column: columns.indexOf(along(across, point)),
      value: point.value,
    }))
    .filter(({ row, column }) => row >= 0 && column >= 0);
  const isThinned = rows.length < down.values.length || columns.length < across.values.length;
  const note = `By ${across.name} and ${down.name}${averagedNote([across, down], axes)}${isThinned ? `, at up to ${mostCellsAcross} values of each` : ''}.`;
  const grid = {
    rows: rows.map(valueText),
    columns: columns.map(valueText),
    rowTitle: down.name,
    columnTitle: across.name,
    cells,
  };
  return card({ title, note }, heatMap(title, grid, quantity));
}

/** How the entrants that the sweep moves most fare along each axis. */
function leagueCards({ standings }: Study, axes: readonly Axis[]): Content {
  const title = 'Win rates across the sweep';
  return axes.map((axis) => {
    const entrants = entrantsByEffect(axis, standings);
    const shown = entrants.slice(0, axis.continuous ? seriesSymbols.length : 20);
    const cut = shown.length < entrants.length ? `, for the ${shown.length} entrants that move most` : '';
    const note = `By ${axis.name}${averagedNote([axis], axes)}${cut}.`;
    if (axis.continuous) {
      return card(
        { title, note },
        curveChart(
          title,
          axis,
          shown.flatMap(({ points }) => points),
          winRate(2),
        ),
      );
    }
    const columns = thinned(axis);
    const cells = shown
      .flatMap(({ points }, row) =>
        points.map((point) => ({ row, column: columns.indexOf(along(axis, point)), value: point.value })),
      )
      .filter((cell) => cell.column >= 0);
    const grid = { rows: shown.map(({ name }) => name), columns: columns.map(valueText), cells };
    const thinning =
      columns.length < axis.values.length
        ? ` It shows ${columns.length} of the ${withCommas(axis.values.length)} values.`
        : '';
    return card({ title, note: note + thinning }, heatMap(title, grid, winRate(2)));
  });
}

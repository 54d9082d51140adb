import { along, groupsOf, spread, valueText, type Axis, type Point } from '@fray/tables';
import * as Plot from '@observablehq/plot';
import { markup, type Markup } from '../markup.ts';
import { bottomAxis, chart, seriesColour, seriesLegend, seriesSymbols, type Quantity } from './plot.ts';
import { amount } from './quantities.ts';

const mostPoints = 400;
const mostDots = 24;

/** A curve for each series along a swept number, in the band of its interval. */
export function curveChart(
  description: string,
  axis: Axis,
  points: readonly Point[],
  quantity: Quantity,
): Markup {
  const { text, tick, isRate, even } = quantity;
  const x = (point: Point): number => Number(along(axis, point));
  const curves = [...groupsOf(points, (point) => point.series)].slice(0, seriesSymbols.length);
  const marks = curves.flatMap(([name, unsorted], index) => {
    const curve = spread(
      unsorted.toSorted((a, b) => x(a) - x(b)),
      mostPoints,
    );
    const colour = seriesColour(index);
    const title = (point: Point): string =>
      `${name && `${name}, `}${axis.name} = ${valueText(x(point))}: ${text(point.value)}`;
    return [
      Plot.areaY(curve, { x, y1: 'low', y2: 'high', fill: colour, fillOpacity: 0.2 }),
      Plot.line(curve, { x, y: 'value', stroke: colour, strokeWidth: 2 }),
      Plot.dot(spread(curve, curve.length > mostDots ? 6 : mostDots), {
        x,
        y: 'value',
        fill: colour,
        symbol: seriesSymbols[index],
        r: 3.6,
        title,
      }),
    ];
  });
  const svg = chart(description, {
    height: 250,
    marginLeft: 46,
    marginRight: 16,
    marginTop: 12,
    marginBottom: 42,
    x: {
      type: 'linear',
      ...bottomAxis(axis.name),
      inset: 8,
      ticks: axis.values.length <= 9 && isEvenlySpaced(axis) ? axis.values : 6,
      tickFormat: amount.tick,
    },
    y: {
      label: null,
      grid: true,
      nice: true,
      ticks: 5,
      tickFormat: tick,
      ...(isRate ? rateScale(points, even) : { zero: true }),
    },
    marks: [
      Plot.ruleY(even === undefined ? [] : [even], { strokeDasharray: '4 3', strokeOpacity: 0.7 }),
      ...marks,
    ],
  });
  return markup`${curves.length > 1 && seriesLegend(curves.map(([name]) => name))}${svg}`;
}

function isEvenlySpaced({ values }: Axis): boolean {
  const gaps = values.slice(1).map((value, index) => Number(value) - Number(values[index]));
  return Math.max(...gaps) < 2.5 * Math.min(...gaps);
}

/** Whole tenths around the curves, so that a small effect shows without being blown up. */
function rateScale(points: readonly Point[], even: number | undefined): Plot.ScaleOptions {
  const low = points.reduce((least, point) => Math.min(least, point.low), even ?? 0);
  const high = points.reduce((most, point) => Math.max(most, point.high), even ?? 0);
  return {
    domain: [Math.max(0, Math.ceil(10 * low - 1) / 10), Math.min(1, Math.floor(10 * high + 1) / 10)],
    nice: false,
  };
}

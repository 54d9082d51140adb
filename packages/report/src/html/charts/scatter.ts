import * as Plot from '@observablehq/plot';
import { percent, shortened, type Estimate } from '@fray/tables';
import type { Markup } from '../markup.ts';
import { bottomAxis, chart, chartWidth, seriesColour, widthOf } from './plot.ts';
import { rate, rateDifference } from './quantities.ts';

export interface ScatterPoint extends Estimate {
  label: string;
  /** A rate. */
  x: number;
}

const [height, margins] = [300, { marginLeft: 46, marginRight: 16, marginTop: 16, marginBottom: 42 }];
const mostLabelled = 9;

/** The points that lie furthest from 0, but for those whose labels would run into another's. */
function labelledOf(points: readonly ScatterPoint[], span: number): ScatterPoint[] {
  const across = chartWidth - margins.marginLeft - margins.marginRight;
  const down = height - margins.marginTop - margins.marginBottom;
  const chosen: ScatterPoint[] = [];
  for (const point of points.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value))) {
    const isInTheWay = (other: ScatterPoint): boolean =>
      (Math.abs(other.value - point.value) / span) * down < 15 &&
      Math.abs(other.x - point.x) * across < widthOf([other.label]) + widthOf([point.label]) + 24;
    if (chosen.length < mostLabelled && !chosen.some(isInTheWay)) chosen.push(point);
  }
  return chosen;
}

/** A dot for each difference against a rate. It is filled if its interval misses 0. */
export function scatterChart(description: string, axis: string, points: readonly ScatterPoint[]): Markup {
  const values = [0, ...points.map(({ value }) => value)];
  const [least, most] = [Math.min(...values) - 0.02, Math.max(...values) + 0.02];
  const colour = ({ value }: ScatterPoint): string => seriesColour(value < 0 ? 1 : 0);
  const labelled = labelledOf(points, most - least);
  const labels = (side: 1 | -1): Plot.Markish =>
    Plot.text(
      labelled.filter(({ x }) => x < 0.6 === (side === 1)),
      {
        x: 'x',
        y: 'value',
        text: ({ label }: ScatterPoint) => shortened(label, 20),
        textAnchor: side === 1 ? 'start' : 'end',
        dx: 7 * side,
        fontSize: 11.5,
        fill: 'currentColor',
        stroke: 'var(--card)',
        pointerEvents: 'none',
      },
    );
  return chart(description, {
    height,
    ...margins,
    x: { ...bottomAxis(axis), domain: [0, 1], inset: 6, ticks: 5, tickFormat: rate.tick },
    y: { label: null, domain: [least, most], grid: true, ticks: 6, tickFormat: rateDifference.tick },
    marks: [
      Plot.ruleY([0], { strokeDasharray: '4 3', strokeOpacity: 0.7 }),
      Plot.dot(points, {
        x: 'x',
        y: 'value',
        r: 4,
        stroke: colour,
        fill: (point: ScatterPoint) => (point.low > 0 || point.high < 0 ? colour(point) : 'var(--card)'),
        title: (point: ScatterPoint) =>
          `${point.label}: ${percent(point.x)} ${axis}, ${rateDifference.text(point.value)} points (${rateDifference.range(point)})`,
      }),
      labels(1),
      labels(-1),
    ],
  });
}

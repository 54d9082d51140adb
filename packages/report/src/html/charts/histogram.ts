import { plural, required } from '@fray/abi';
import { percent, type VariantDetail } from '@fray/tables';
import * as Plot from '@observablehq/plot';
import type { Markup } from '../markup.ts';
import { bottomAxis, chart, seriesColour } from './plot.ts';
import { amount, rate } from './quantities.ts';

type Bin = VariantDetail['rounds'][number];

/** The samples from one value to another, both included. `step` is the least by which two samples can differ. */
export interface Bins {
  axis: string;
  step: number;
  bins: readonly Bin[];
  textOf(bin: Bin): string;
}

export function histogram(description: string, { axis, step, bins, textOf }: Bins): Markup {
  const total = bins.reduce((sum, bin) => sum + bin.count, 0);
  const [from, to] = [required(bins[0]).from, required(bins.at(-1)).to];
  const padding = to - from < 4 * step ? 2 * step : 0;
  return chart(description, {
    height: 210,
    marginLeft: 46,
    marginRight: 16,
    marginTop: 12,
    marginBottom: 42,
    x: {
      domain: [Math.max(from < 0 ? -Infinity : 0, from - padding) - step / 2, to + padding + step / 2],
      ...bottomAxis(axis),
      ticks: 6,
      tickFormat: (value: number) => (step < 1 || Number.isInteger(value) ? amount.tick(value) : ''),
    },
    y: { label: null, grid: true, nice: true, ticks: 4, tickFormat: rate.tick },
    marks: [
      Plot.rectY(bins, {
        x1: (bin: Bin) => bin.from - step / 2,
        x2: (bin: Bin) => bin.to + step / 2,
        y1: 0,
        y2: (bin: Bin) => bin.count / total,
        fill: seriesColour(0),
        insetLeft: 0.5,
        insetRight: 0.5,
        title: (bin: Bin) => `${textOf(bin)}: ${percent(bin.count / total)}`,
      }),
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
    ],
  });
}

/** The share of each range of rounds. */
export function lengthChart(description: string, bins: readonly Bin[]): Markup {
  const textOf = ({ from, to }: Bin): string =>
    `${from}${to > from ? ` to ${to}` : ''} ${plural(to, 'round')}`;
  return histogram(description, { axis: 'rounds', step: 1, bins, textOf });
}

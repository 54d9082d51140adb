import { counted, required } from '@fray/abi';
import { groupsOf, rounded, type Case, type DistributionRow } from '@fray/tables';
import { card } from '../blocks.ts';
import { histogram, type Bins } from '../charts/histogram.ts';
import type { Content } from '../markup.ts';

const mostCharts = 8;
const mostBins = 40;

function binsOf(measure: string, rows: readonly DistributionRow[]): Bins {
  const [least, most] = [required(rows[0]).value, required(rows.at(-1)).value];
  const step = rows.every(({ value }) => Number.isInteger(value)) ? 1 : 0;
  const width = step === 1 ? Math.ceil((most - least + 1) / mostBins) : (most - least) / mostBins;
  const groups = groupsOf(rows, ({ value }) => Math.min(mostBins - 1, Math.floor((value - least) / width)));
  const bins = [...groups].map(([at, inBin]) => ({
    from: least + at * width,
    to: least + (at + 1) * width - step,
    count: inBin.reduce((sum, { samples }) => sum + samples, 0),
  }));
  return {
    axis: measure,
    step,
    bins,
    textOf: ({ from, to }) => (from === to ? rounded(from) : `${rounded(from)} to ${rounded(to)}`),
  };
}

/** `rounds` has a chart of its own, and of two values the mean says all. */
export function distributionCards({ distribution }: Case): Content {
  const isWhole = (rows: DistributionRow[]): boolean => rows.at(-1)?.at_least === rows.at(-1)?.probability;
  return [...groupsOf(distribution, (row) => row.measure)]
    .filter(([measure, rows]) => measure !== 'rounds' && rows.length > 2 && isWhole(rows))
    .slice(0, mostCharts)
    .map(([measure, rows]) => {
      const title = `Distribution of ${measure}`;
      const samples = rows.reduce((sum, row) => sum + row.samples, 0);
      return card(
        { title, note: `As shares of ${counted(samples, 'sample')}.` },
        histogram(title, binsOf(measure, rows)),
      );
    });
}

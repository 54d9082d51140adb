import { percent, shortened, spread } from '@fray/tables';
import * as Plot from '@observablehq/plot';
import { markup, type Markup } from '../markup.ts';
import { chart, chartWidth, labelledRows, seriesColour, widthOf, type Quantity } from './plot.ts';

export interface HeatCell {
  row: number;
  column: number;
  value: number;
}

export interface Grid {
  rows: readonly string[];
  columns: readonly string[];
  rowTitle?: string;
  columnTitle?: string;
  cells: readonly HeatCell[];
}

const strongest = 0.72;
const lineHeight = 14;

/** Blue above an even match and orange below it, deeper the further off. Cells that have room show their value. */
export function heatMap(description: string, grid: Grid, quantity: Quantity): Markup {
  const { rows, columns, cells } = grid;
  const { y, marginLeft: labelsWidth = 0 } = labelledRows(rows, columns.length > 6 ? 18 : 22);
  const marginLeft = labelsWidth + (grid.rowTitle ? 18 : 0);
  const heads = columns.map((label) => shortened(label, 18));
  const cellWidth = (chartWidth - marginLeft) / columns.length;
  const cellHeight = Math.max(
    Math.min(cellWidth, rows.length > 4 ? 32 : 48, 320 / rows.length),
    rows.length > 30 ? 0 : lineHeight,
  );
  const wrapped = columns.map((label) => linesOf(shortened(label, 36), cellWidth));
  const flatWidth = widthOf(wrapped.flat());
  const isUpright = flatWidth + 2 > cellWidth && widthOf(heads) > 36;
  const headsHeight = isUpright
    ? widthOf(heads) + 10
    : 6 + lineHeight * Math.max(...wrapped.map((lines) => lines.length));
  const marginTop = headsHeight + (grid.columnTitle ? 20 : 0);
  const labelled = (labels: readonly string[], room: number): number[] => {
    const every = Math.ceil(labels.length / Math.max(1, Math.floor(room)));
    return [...labels.keys()].filter((index) => index % every === 0);
  };

  const scale = scaleOf(cells, quantity);
  const cellText = ({ value }: HeatCell): string =>
    quantity.isRate ? percent(value, 0).replace('%', '') : quantity.text(value);
  const hasRoom = cellHeight >= lineHeight && widthOf(spread(cells, 50).map(cellText)) + 2 < cellWidth;
  const svg = chart(description, {
    height: marginTop + rows.length * cellHeight + 2,
    marginLeft,
    marginTop,
    marginRight: 2,
    marginBottom: 2,
    round: false,
    x: { type: 'band', domain: columns.keys(), axis: null, padding: cellWidth > 12 ? 0.05 : 0 },
    y: {
      ...y,
      padding: cellHeight > 12 ? 0.05 : 0,
      label: grid.rowTitle ?? null,
      ticks: labelled(rows, (rows.length * cellHeight) / (lineHeight - 1)),
    },
    opacity: { type: 'identity' },
    marks: [
      Plot.axisX(labelled(columns, (chartWidth - marginLeft) / (isUpright ? lineHeight : flatWidth + 2)), {
        anchor: 'top',
        tickSize: 0,
        tickFormat: (column: number) => (isUpright ? heads[column] : wrapped[column]?.join('\n')),
        tickRotate: isUpright ? -90 : 0,
        label: grid.columnTitle ?? null,
        labelOffset: marginTop - 2,
      }),
      Plot.cell(cells, {
        x: 'column',
        y: 'row',
        fill: ({ value }: HeatCell) => seriesColour(value < scale.middle ? 1 : 0),
        fillOpacity: ({ value }: HeatCell) =>
          Number((0.05 + ((strongest - 0.05) * Math.abs(value - scale.middle)) / scale.reach).toFixed(2)),
        title: ({ row, column, value }: HeatCell) =>
          `${rows[row]}, ${columns[column]}: ${quantity.text(value)}`,
      }),
      Plot.text(hasRoom ? cells : [], {
        x: 'column',
        y: 'row',
        text: cellText,
        pointerEvents: 'none',
        fontSize: 12,
      }),
    ],
  });
  return markup`${svg}${ramp(scale, quantity)}`;
}

/** Breaks after spaces and hyphens. A word too long for the width stays whole. */
function linesOf(label: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of label.split(/(?<=.[ -])/)) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf([last + word]) + 4 <= width) lines[lines.length - 1] = last + word;
    else lines.push(word);
  }
  return lines.map((line) => line.trim());
}

interface Scale {
  middle: number;
  reach: number;
  isDiverging: boolean;
}

function scaleOf(cells: readonly HeatCell[], { even, isRate }: Quantity): Scale {
  const values = cells.map((cell) => cell.value);
  if (even !== undefined) {
    const furthest = Math.max(...values.map((value) => Math.abs(value - even)));
    return { middle: even, reach: Math.max(0.1, Math.ceil(10 * furthest) / 10), isDiverging: true };
  }
  const least = isRate ? 0 : Math.min(...values);
  return { middle: least, reach: (isRate ? 1 : Math.max(...values) - least) || 1, isDiverging: false };
}

function ramp({ middle, reach, isDiverging }: Scale, quantity: Quantity): Markup {
  const tick = quantity.isRate ? quantity.tick : quantity.text;
  const least = isDiverging ? Math.max(0, middle - reach) : middle;
  const below = isDiverging && markup`<i class="below"></i><span>${tick(middle)}</span>`;
  return markup`<div class="ramp"><span>${tick(least)}</span>${below}<i></i><span>${tick(middle + reach)}</span></div>`;
}

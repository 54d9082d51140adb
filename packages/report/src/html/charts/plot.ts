import { shortened, type Estimate } from '@fray/tables';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { markup, type Markup } from '../markup.ts';

/** Charts scale with their card. At this width their text stays legible on a phone. */
export const chartWidth = 420;
const letterWidth = 6.6;

/** How a chart writes what it measures. */
export interface Quantity {
  text(value: number): string;
  /** An interval, rounded outward. */
  range(estimate: Estimate): string;
  tick(value: number): string;
  /** Whether it lies from 0 to 1. */
  isRate: boolean;
  /** The value of a fair game, which gets a line. */
  even?: number;
}

/** Every series differs in shape as well as in colour. */
export const seriesSymbols = ['circle', 'square', 'triangle', 'diamond2', 'star', 'cross'] as const;
const seriesGlyphs = ['●', '■', '▲', '◆', '★', '✚'];

export function seriesColour(index: number): string {
  return `var(--series-${index % seriesSymbols.length})`;
}

const { document } = parseHTML('<!doctype html><html><body></body></html>');

/** `description` is what a screen reader says. */
export function chart(description: string, options: Plot.PlotOptions): Markup {
  const svg = Plot.plot({ document, width: chartWidth, className: 'chart', figure: false, ...options });
  svg.querySelector('style')?.remove();
  svg.removeAttribute('font-family');
  // The chart is one picture to a screen reader, and a group without a role may have no label.
  for (const mark of svg.querySelectorAll('[aria-label]')) {
    mark.setAttribute('data-mark', mark.getAttribute('aria-label') ?? '');
    mark.removeAttribute('aria-label');
  }
  svg.setAttribute('font-size', '12.5');
  // The DOM escapes the labels as it serialises them.
  return markup`<div role="img" aria-label="${description}">${{ source: svg.outerHTML }}</div>`;
}

export interface Key {
  label: string;
  colour: string;
  glyph: string;
}

export function legend(keys: readonly Key[]): Markup {
  const items = keys.map(
    ({ label, colour, glyph }) =>
      markup`<li><span style="color:${colour}" aria-hidden="true">${glyph}</span> ${label}</li>`,
  );
  return markup`<ul class="legend">${items}</ul>`;
}

export function seriesLegend(labels: readonly string[]): Markup {
  return legend(
    labels.map((label, index) => ({ label, colour: seriesColour(index), glyph: seriesGlyphs[index] ?? '●' })),
  );
}

export function widthOf(labels: readonly string[]): number {
  return letterWidth * Math.max(0, ...labels.map((label) => [...label].length));
}

/** A scale with one row for each label. Rows go by position, so that two may share a label. */
export function labelledRows(
  labels: readonly string[],
  most = 32,
): Pick<Plot.PlotOptions, 'y' | 'marginLeft'> {
  const shown = labels.map((label) => shortened(label, most));
  return {
    marginLeft: widthOf(shown) + 16,
    y: {
      type: 'band',
      domain: labels.keys(),
      label: null,
      tickSize: 0,
      tickFormat: (row: number) => shown[row],
    },
  };
}

export function position(_: unknown, index: number): number {
  return index;
}

export function bottomAxis(label: string): Plot.ScaleOptions {
  return { label, labelAnchor: 'center', labelArrow: 'none', labelOffset: 38 };
}

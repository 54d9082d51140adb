import { markup, type Content, type Markup } from './markup.ts';

export interface Card {
  title: string;
  note?: string | false;
  /** Whether it takes a whole row of the page. */
  wide?: boolean;
}

export function card({ title, note, wide }: Card, ...contents: Content[]): Markup {
  return markup`<figure class="${wide ? 'card wide' : 'card'}">
<figcaption><h3>${title}</h3>${note && markup`<p>${note}</p>`}</figcaption>
${contents}</figure>\n`;
}

export function cards(...contents: Content[]): Markup {
  return markup`<div class="cards">${contents}</div>\n`;
}

export interface HtmlColumn<Row> {
  title: string;
  cell(row: Row): Content;
  /** Columns hold numbers unless they say otherwise. */
  text?: boolean;
}

function kindOf({ text }: { text?: boolean }): Content {
  return text && markup` class="text"`;
}

function cellsOf<Row>(row: Row, columns: readonly HtmlColumn<Row>[]): Content {
  return columns.map((column) => markup`<td${kindOf(column)}>${column.cell(row)}</td>`);
}

/** It scrolls within its card when it is long or wide. */
export function table<Row>(rows: readonly Row[], columns: readonly (HtmlColumn<Row> | false)[]): Markup {
  const shown = columns.filter((column) => column !== false);
  const head = shown.map((column) =>
    column.title ? markup`<th scope="col"${kindOf(column)}>${column.title}</th>` : markup`<td></td>`,
  );
  const body = rows.map((row) => markup`<tr>${cellsOf(row, shown)}</tr>\n`);
  return markup`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export interface SortedColumn<Row> extends HtmlColumn<Row> {
  /** Names sort from A, and numbers from the highest, with the rows that have none last. */
  by(row: Row): string | number | undefined;
}

/** How many columns the style rules can sort by. */
export const mostSorted = 10;

function compareCells(a: string | number | undefined, b: string | number | undefined): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return typeof a === 'number' && typeof b === 'number' ? b - a : a < b ? -1 : Number(a > b);
}

/** A click on a heading sorts by it. Each row carries its rank in every column, so the page needs no script. */
export function sortableTable<Row>(
  rows: readonly Row[],
  columns: readonly (SortedColumn<Row> | false)[],
  chosen: number,
): Markup {
  const shown = columns.filter((column) => column !== false);
  const ranks = shown.map(
    ({ by }) => new Map(rows.toSorted((a, b) => compareCells(by(a), by(b))).map((row, rank) => [row, rank])),
  );
  const head = shown.map(
    (column, at) =>
      markup`<th scope="col"${kindOf(column)}><label><input type="radio" name="by" value="${at}"${at === chosen && ' checked'}>${column.title}</label></th>`,
  );
  const body = rows.map(
    (row) =>
      markup`<tr style="${ranks.map((rank, at) => `--${at}:${rank.get(row)};`)}">${cellsOf(row, shown)}</tr>\n`,
  );
  return markup`<form class="scroll sortable"><table style="--columns:${shown.length}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></form>`;
}

export function folded(summary: string, content: Content): Markup {
  return markup`<details><summary>${summary}</summary>${content}</details>`;
}

/** One click selects all of it. */
export function command(text: string): Markup {
  // A browser would otherwise break a line between a flag's two hyphens.
  const parts = text
    .split(/(?<= )(--\w+)/)
    .map((part, index) => (index % 2 === 1 ? markup`<span>${part}</span>` : part));
  return markup`<code class="command">${parts}</code>`;
}

export interface Tab {
  label: string;
  content: Content;
}

/** Radio buttons and style rules do the switching, so the page needs no script. */
export function tabs(id: string, choices: readonly Tab[], chosen: number): Content {
  if (choices.length < 2) return choices[0]?.content;
  const parts = choices.map(
    ({ label, content }, index) =>
      markup`<input type="radio" name="${id}" id="${id}-${index}"${index === chosen && ' checked'}><label for="${id}-${index}">${label}</label><div class="tab">${content}</div>`,
  );
  return markup`<div class="tabs">${parts}</div>`;
}

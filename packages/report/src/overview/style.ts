import { withCommas } from '@fray/abi';
import { percent, percentBound, textTable, type TableName, type TextColumn } from '@fray/tables';

/** Each does nothing where colour is off. */
export type Styles = Record<'bold' | 'dim' | 'cyan' | 'yellow', (text: string) => string>;

export interface Field<Item> extends TextColumn {
  cell(item: Item): string;
  /** The column is left out unless this holds for some item. */
  matters?(item: Item): boolean;
}

export function left<Item>(
  title: string,
  cell: Field<Item>['cell'],
  matters?: Field<Item>['matters'],
): Field<Item> {
  return { title, cell, matters };
}

export function right<Item>(
  title: string,
  cell: Field<Item>['cell'],
  matters?: Field<Item>['matters'],
): Field<Item> {
  return { title, align: 'right', cell, matters };
}

/** Empty without items. */
export function tableOf<Item>(
  items: readonly Item[],
  fields: readonly Field<Item>[],
  styles: Styles,
): string {
  if (items.length === 0) return '';
  const shown = fields.filter(({ matters }) => !matters || items.some(matters));
  const rows = items.map((item) => shown.map(({ cell }) => cell(item)));
  return textTable(shown, rows, styles);
}

const barWidth = 20;

export function bar(share: number, styles: Styles): string {
  const filled = Math.round(share * barWidth);
  return styles.cyan('█'.repeat(filled)) + styles.dim('·'.repeat(barWidth - filled));
}

/** As many decimals as the narrowest interval can support. */
export function digitsFor(rates: readonly { win_rate_low: number; win_rate_high: number }[]): number {
  return rates.every((rate) => rate.win_rate_high - rate.win_rate_low < 0.003) ? 2 : 1;
}

/** `52.2–54.1%`. */
export function interval(low: number, high: number, digits: number): string {
  return `${percentBound(low, digits, 'low')}–${percentBound(high, digits, 'high')}%`;
}

export function optional(value: number | undefined, format: (value: number) => string = percent): string {
  return value === undefined ? '' : format(value);
}

export function shorten(text: string, most: number): string {
  const characters = [...text];
  return characters.length <= most ? text : `${characters.slice(0, most - 1).join('')}…`;
}

export function more(count: number, table: TableName, styles: Styles): string {
  return count > 0
    ? `\n${styles.dim(`… and ${withCommas(count)} more: see them all with --table ${table}`)}`
    : '';
}

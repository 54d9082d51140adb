import { required } from '@fray/abi';
import stringWidth from 'string-width';

export interface TextColumn {
  /** May have several lines. */
  title: string;
  align?: 'left' | 'right';
}

export interface TableStyles {
  dim(text: string): string;
  /** Where tables are not drawn in text: gives what stands for this one. */
  table?(columns: readonly TextColumn[], rows: readonly (readonly string[])[]): string;
}

/** Aligned columns under their titles, with no line break at the end. Cells may hold colour codes. */
export function textTable(
  columns: readonly TextColumn[],
  rows: readonly (readonly string[])[],
  styles: TableStyles = { dim: (text) => text },
): string {
  if (styles.table) return styles.table(columns, rows);
  const titles = columns.map(({ title }) => title.split('\n'));
  const depth = Math.max(...titles.map((lines) => lines.length));
  const heading = Array.from({ length: depth }, (_, line) =>
    titles.map((lines) => lines.at(line - depth) ?? ''),
  );
  const widths = columns.map((_, column) =>
    [...heading, ...rows].reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? '')), 0),
  );
  const lineOf = (row: readonly string[]): string =>
    columns
      .map(({ align }, column) => {
        const cell = row[column] ?? '';
        const padding = ' '.repeat(required(widths[column]) - stringWidth(cell));
        return align === 'right' ? padding + cell : cell + padding;
      })
      .join('  ')
      .trimEnd();
  return [...heading.map((row) => styles.dim(lineOf(row))), ...rows.map(lineOf)].join('\n');
}

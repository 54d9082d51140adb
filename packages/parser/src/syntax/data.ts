import type { Name, Node, Text } from './basics.ts';

/** `from "path"` and the clauses after it, which say what part of a data file is read, and how. */
export interface DataSource {
  path: Text;
  sheet?: Text;
  at?: Text;
  /** A row is kept if it passes all of them. */
  where: RowFilter[];
  reading: ColumnReading[];
  /** The columns that make up a row's name. `row` is its number. */
  namedBy?: (Text | 'row')[];
  key?: Text;
  /** After `as` for units, and after `for` for items, statuses and jobs. */
  className?: Name;
  columns?: ColumnDeclaration[];
}

/** `first/second` has two names, and `_` has none. */
export interface ColumnDeclaration extends Node {
  names: Name[];
}

/** `"kind" is "beast" or "bird"`, `"kind" is not "spell"`, `"level" <= 5`. */
export interface RowFilter extends Node {
  heading: Text;
  test: 'is' | 'is not' | '<' | '<=' | '>' | '>=';
  values: FilterValue[];
}

export interface FilterValue extends Text {
  /** There if it is written as a number. */
  number?: number;
}

/** `resist[fire] from "heading" [in percent]`. `_` has no target, and passes over the column. */
export interface ColumnReading extends Node {
  target: Text | undefined;
  heading: Text;
  inPercent: boolean;
}

/** `44` or `10..19`, the place `at 3, 4`, all of a layer, or with `else` every tile that nothing gives a meaning. */
export type LegendTiles = { from: number; to: number } | { x: number; y: number } | 'layer' | 'else';

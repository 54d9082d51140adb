import type { Expression } from './code.ts';
import type { Conduct } from './declarations.ts';
import type { Constant, Named, Type } from './types.ts';

/** An enum, or a table: an enum whose members carry constant cells. */
export interface Enumeration extends Named {
  members: Member[];
  columns: Column[];
  conduct?: Conduct;
  /** Its members are the texts of a `label` column. */
  isText?: boolean;
}

export interface Member extends Named {
  of: Enumeration;
  /** Position among the members, from 0. */
  index: number;
  /** One for every column, defaults filled in. */
  cells: Map<Column, Constant>;
  /** The cells of `dice` columns that are not plain numbers. They are not among `cells`. */
  dice?: Map<Column, Expression>;
}

export interface Column extends Named {
  of: Enumeration;
  type: Type;
  /** A number that is rolled at each read. */
  isDice?: boolean;
}

export interface Chart extends Named {
  rows: Enumeration;
  columns: Enumeration;
  /** By row, then column, defaults filled in. */
  values: number[][];
}

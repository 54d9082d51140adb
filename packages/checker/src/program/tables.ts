import type { Constant, Named, Type } from './types.ts';

/** An enum, or a table: an enum whose members carry constant cells. */
export interface Enumeration extends Named {
  members: Member[];
  columns: Column[];
}

export interface Member extends Named {
  of: Enumeration;
  /** Position among the members, from 0. */
  index: number;
  /** One for every column, defaults filled in. */
  cells: Map<Column, Constant>;
}

export interface Column extends Named {
  of: Enumeration;
  type: Type;
}

export interface Chart extends Named {
  rows: Enumeration;
  columns: Enumeration;
  /** By row, then column, defaults filled in. */
  values: number[][];
}

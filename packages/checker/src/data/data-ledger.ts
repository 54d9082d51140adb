import type { Span } from '@fray/parser';
import type { Enumeration } from '../program/index.ts';
import type { Json } from './formats/json.ts';
import type { Workbook } from './formats/workbook.ts';

/** What a `key` clause lets other files refer to: the rows of one table, or things of one kind. */
export type Keyed = Enumeration | 'item' | 'status' | 'job' | 'template';

/** What one check keeps about its data files. */
export interface DataLedger {
  files: Set<string>;
  workbooks: Map<string, Workbook>;
  /** The tilesets, templates and levels that maps keep in other files. */
  linked: Map<string, Json>;
  /** Where each sheet of a workbook is asked for, by its name among the sources. */
  sheetRequests: Map<string, Span>;
  /** The names that each key stands for. Two files of items may use the same key. */
  keys: Map<Keyed, Map<string, string[]>>;
}

export function createDataLedger(): DataLedger {
  return {
    files: new Set(),
    workbooks: new Map(),
    linked: new Map(),
    sheetRequests: new Map(),
    keys: new Map(),
  };
}

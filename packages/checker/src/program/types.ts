import type { Span } from '@fray/parser';
import type { ActionName, Class, Item, Job, Piece, Roster, Status, Template } from './declarations.ts';
import type { Level, Mission } from './places.ts';
import type { Enumeration, Member } from './tables.ts';

export type SimpleTypeKind =
  | 'void'
  | 'number'
  | 'bool'
  | 'team'
  | 'tile'
  | 'direction'
  | 'item'
  | 'job'
  | 'status'
  | 'action'
  | 'choice'
  | 'hit'
  | 'roster'
  | 'level'
  | 'mission'
  /** The type of `none` itself, before its context gives it an optional type. */
  | 'none'
  /** Stands in after a reported mistake. A program without errors holds none. */
  | 'error';

export type Type =
  | { kind: SimpleTypeKind }
  /** Without a class, any unit. */
  | { kind: 'unit'; of: Class | undefined }
  | { kind: 'template'; of: Class | undefined }
  /** A member of an enum or a row of a table. */
  | { kind: 'member'; of: Enumeration }
  | { kind: 'piece'; of: Piece }
  | { kind: 'optional'; of: Type }
  | { kind: 'list'; of: Type };

export const DIRECTIONS = [
  'north',
  'south',
  'west',
  'east',
  'northwest',
  'northeast',
  'southwest',
  'southeast',
] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** A value known before any battle. */
export type Constant =
  | { kind: 'number'; value: number }
  | { kind: 'bool'; value: boolean }
  | { kind: 'none' }
  | { kind: 'direction'; value: Direction }
  | { kind: 'member'; value: Member }
  | { kind: 'item'; value: Item }
  | { kind: 'job'; value: Job }
  | { kind: 'status'; value: Status }
  | { kind: 'action'; value: ActionName }
  | { kind: 'template'; value: Template }
  | { kind: 'roster'; value: Roster }
  | { kind: 'level'; value: Level }
  | { kind: 'mission'; value: Mission }
  | { kind: 'list'; value: Constant[] };

/** Anything a designer names. Declarations are compared by identity, never by name. */
export interface Named {
  name: string;
  /** Where the name is declared. */
  span: Span;
}

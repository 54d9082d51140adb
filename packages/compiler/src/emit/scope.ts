import type { Class, Local, Statement, Type } from '@fray/checker';
import type { Cell, Label, Value, Variable } from '../ir/ir.ts';
import { int, ZERO } from '../ir/values.ts';
import type { Holder } from '../layout/causes.ts';
import type { Context } from './context.ts';
import type { ChangingList } from './lists/changing.ts';
import type { List } from './lists/list.ts';

/** A unit's address, with what is known of its class. */
export interface Unit {
  at: Value;
  of: Class | undefined;
  /** It is of that very class, not of one derived from it. */
  exact?: boolean;
}

/** Who and what damage is put down to. */
export interface Credit {
  source: Value;
  cause: Value;
}

/** A way out, and how many of the scope's clean-ups were already due where it leads. */
export interface Exit {
  label: Label;
  cleanups: number;
}

export type Binding = { value: Value } | { variable: Variable } | { list: List } | { changing: ChangingList };

export interface Scope {
  c: Context;
  locals: Map<Local, Binding>;
  credit: Credit;
  self: Unit;
  /** The running status or item. */
  attachment: Value;
  /** In a mission, a tavern or a policy for Team. */
  team: Value;
  /** What a jump out of here must do first, such as closing a `together`. */
  cleanups: (() => void)[];
  /** How many copies of this code unrolled loops have already made. */
  copies: number;
  /** In the lines of the rules' `round`, where no turn, hit or death is under way. */
  isOutermost?: boolean;
  /** In a `modify`: each stat's value so far, one per key. */
  running?: Map<Cell, Variable[]>;
  /** In the loop that fills a gathered list, where each value is used at once and not kept. */
  gather?: (value: Value) => void;
  result?: Variable;
  return?: Exit;
  break?: Exit;
  continue?: Exit;
  /** Lowers the statements that only a policy, a mission or a test can hold. */
  special?: (scope: Scope, statement: Statement) => void;
}

const NO_CREDIT: Credit = { source: ZERO, cause: ZERO };

export function scopeOf(c: Context, parts: Partial<Scope> = {}): Scope {
  const self = { at: ZERO, of: undefined };
  return {
    c,
    locals: new Map(),
    credit: NO_CREDIT,
    self,
    attachment: ZERO,
    team: ZERO,
    cleanups: [],
    copies: 1,
    ...parts,
  };
}

export function unitOf(at: Value, type: Type): Unit {
  const bare = type.kind === 'optional' || type.kind === 'list' ? type.of : type;
  return { at, of: bare.kind === 'unit' ? bare.of : undefined };
}

export function anyUnit(at: Value): Unit {
  return { at, of: undefined };
}

export function bearerOf(holder: Holder): Class | undefined {
  return holder.kind === 'class' ? holder : holder.bearer;
}

/** The scope of a member of a class, job, item or status. What a status does is credited to whoever applied it. */
export function memberScope(c: Context, holder: Holder, self: Unit, attachment: Value): Scope {
  const source = holder.kind === 'status' ? c.load(c.cells.attachment.source, attachment) : self.at;
  return scopeOf(c, { self, attachment, credit: { source, cause: int(c.causes.idOf(holder)) } });
}

export function bind(s: Scope, local: Local, value: Value): void {
  s.locals.set(local, local.mutable ? { variable: s.c.variable(value) } : { value: s.c.keep(value) });
}

export function leave(s: Scope, exit: Exit | undefined): void {
  if (!exit) throw new Error('there is nothing to leave');
  for (const cleanUp of s.cleanups.slice(exit.cleanups).reverse()) cleanUp();
  s.c.jump(exit.label);
}

/** Runs a body and then `cleanUp`, however the body is left. */
export function withCleanup(s: Scope, cleanUp: () => void, body: (scope: Scope) => void): void {
  body({ ...s, cleanups: [...s.cleanups, cleanUp] });
  cleanUp();
}

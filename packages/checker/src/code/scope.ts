import type { Name } from '@fray/parser';
import { quote, reportDuplicate, type Context } from '../context/context.ts';
import { noteDeclaration } from '../context/symbols.ts';
import type { Class, Expression, Fn, Item, Local, Status, Type } from '../program/index.ts';

/** The names that a scenario or test brings in. */
export interface TrialNames {
  /** Allows `play` and `assert`. */
  inTest: boolean;
  names(): Iterable<string>;
  /** Undefined leaves the name its usual meaning. */
  resolve(name: Name, wanted: Type | undefined): Expression | undefined;
}

/** The kind of body that code stands in, which decides what statements it may use. */
export type Body =
  | 'value'
  | 'function'
  | 'action'
  | 'reaction'
  | 'on-draw'
  | 'modify'
  | 'round'
  | 'effect'
  | 'unit-policy'
  | 'team-policy'
  /** A function that holds a `try`. */
  | 'advice'
  | 'mission'
  | 'reward'
  | 'setup'
  | 'test';

/** Where a piece of code stands: the names it sees and what it may do. */
export interface Scope {
  context: Context;
  locals: Map<string, Local>;
  parent: Scope | undefined;
  body: Body;
  /** Present where there is a `self`. */
  self?: { class: Class | undefined };
  /** The class that the code is written in, for `super`. */
  owner?: Class;
  /** The status or item whose fields are in scope. */
  attachment?: Status | Item;
  /** Whether `team` is the team that a mission, tavern or policy concerns. */
  ownTeam?: boolean;
  /** `this`: the piece or row whose members are in scope. */
  subject?: Local;
  /** What the conditions on the way here have shown some locals to be. */
  narrowed?: ReadonlyMap<Local, Type>;
  /** The pick that an `on pick` block is about. */
  pick?: string;
  fn?: Fn;
  trial?: TrialNames;
  inLoop?: boolean;
  /** The nearest block that must run to its end, and whether a loop lies outside it. */
  enclosure?: { keyword: 'what_if' | 'together' | 'turn'; inLoop: boolean };
  /** Inside a `what_if`, the scope that it stands in. */
  outsideWhatIf?: Scope;
}

export function topScope(context: Context): Scope {
  return { context, locals: new Map(), parent: undefined, body: 'value' };
}

export function trialScope(context: Context, trial: TrialNames): Scope {
  return { ...topScope(context), trial, body: trial.inTest ? 'test' : 'setup' };
}

/** The scope of a unit's own members. With no class, the unit may be any. */
export function unitScope(context: Context, of: Class | undefined): Scope {
  return { ...topScope(context), self: { class: of ?? context.ledger.rootClass } };
}

export function innerScope(scope: Scope, changes?: Partial<Scope>): Scope {
  return { ...scope, ...changes, locals: new Map(), parent: scope };
}

/** The scope of a block that `return`, `break` and `continue` cannot leave. */
export function enclosedScope(scope: Scope, keyword: 'what_if' | 'together' | 'turn'): Scope {
  return innerScope(scope, {
    inLoop: false,
    enclosure: { keyword, inLoop: Boolean(scope.inLoop || scope.enclosure?.inLoop) },
    outsideWhatIf: keyword === 'what_if' ? scope : scope.outsideWhatIf,
  });
}

export function withLocal(scope: Scope, local: Local): Scope {
  return withLocals(scope, [local]);
}

export function withLocals(scope: Scope, locals: Local[], changes?: Partial<Scope>): Scope {
  const inner = innerScope(scope, changes);
  for (const local of locals) inner.locals.set(local.name, local);
  return inner;
}

export function newLocal(context: Context, name: Name, type: Type, mutable = false): Local {
  const local = { name: name.text, span: name.span, type, mutable };
  noteDeclaration(context, local, 'local');
  return local;
}

export function declareLocal(scope: Scope, name: Name, type: Type, mutable = false): Local {
  const earlier = scope.locals.get(name.text);
  if (earlier && name.text !== '' && name.text !== '_') {
    reportDuplicate(scope.context, `${quote(name.text)} is declared twice`, name.span, earlier.span);
  }
  const local = newLocal(scope.context, name, type, mutable);
  scope.locals.set(name.text, local);
  return local;
}

export function findLocal(scope: Scope, name: string): Local | undefined {
  for (let at: Scope | undefined = scope; at; at = at.parent) {
    const local = at.locals.get(name);
    if (local) return local;
  }
  return undefined;
}

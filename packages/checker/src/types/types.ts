import { isKindOf, type Class, type Constant, type Type } from '../program/index.ts';

export const VOID: Type = { kind: 'void' };
export const NUMBER: Type = { kind: 'number' };
export const BOOL: Type = { kind: 'bool' };
export const TEAM: Type = { kind: 'team' };
export const TILE: Type = { kind: 'tile' };
export const DIRECTION: Type = { kind: 'direction' };
export const ITEM: Type = { kind: 'item' };
export const JOB: Type = { kind: 'job' };
export const STATUS: Type = { kind: 'status' };
export const ACTION: Type = { kind: 'action' };
export const CHOICE: Type = { kind: 'choice' };
export const HIT: Type = { kind: 'hit' };
export const ROSTER: Type = { kind: 'roster' };
export const LEVEL: Type = { kind: 'level' };
export const MISSION: Type = { kind: 'mission' };
const NONE: Type = { kind: 'none' };
export const ERROR: Type = { kind: 'error' };

export function optional(type: Type): Type {
  return type.kind === 'optional' || type.kind === 'error' ? type : { kind: 'optional', of: type };
}

/** `T` for both `T?` and `T`. */
export function required(type: Type): Type {
  return type.kind === 'optional' ? type.of : type;
}

export function listOf(type: Type): Type {
  return type.kind === 'error' ? type : { kind: 'list', of: type };
}

export function unitOf(of: Class | undefined): Type {
  return { kind: 'unit', of };
}

export function sameType(a: Type, b: Type): boolean {
  if (a.kind === 'optional' || a.kind === 'list') return b.kind === a.kind && sameType(a.of, b.of);
  return a.kind === b.kind && (!('of' in a) || ('of' in b && a.of === b.of));
}

/** Whether a value can stand, unchanged, where another type is wanted. A `T` needs wrapping to be a `T?`. */
export function isSubtype(from: Type, to: Type): boolean {
  if (from.kind === 'error' || to.kind === 'error') return true;
  if (from.kind === 'optional' || from.kind === 'list')
    return to.kind === from.kind && isSubtype(from.of, to.of);
  if (from.kind === 'unit' || from.kind === 'template') {
    return to.kind === from.kind && (from.of ? isKindOf(from.of, to.of) : !to.of);
  }
  return sameType(from, to);
}

/** Whether a value can be given where another type is wanted. */
export function fits(from: Type, to: Type): boolean {
  return isSubtype(from, to) || (to.kind === 'optional' && (from.kind === 'none' || isSubtype(from, to.of)));
}

export function commonAncestor(a: Class | undefined, b: Class | undefined): Class | undefined {
  if (a === b) return a;
  const ancestors = new Set<Class>();
  for (let at = a; at; at = at.parent) ancestors.add(at);
  let shared = b;
  while (shared && !ancestors.has(shared)) shared = shared.parent;
  return shared;
}

/** The narrowest type that both fit, if there is one. */
export function join(a: Type, b: Type): Type | undefined {
  if (a.kind === 'error' || b.kind === 'error') return ERROR;
  if (a.kind === 'none' || b.kind === 'none') {
    const other = a.kind === 'none' ? b : a;
    if (other.kind === 'list' || other.kind === 'void') return undefined;
    return other.kind === 'none' ? NONE : optional(other);
  }
  if (a.kind === 'optional' || b.kind === 'optional') {
    const inner = join(required(a), required(b));
    return inner && optional(inner);
  }
  if (a.kind === 'list' && b.kind === 'list') {
    // Elements are not wrapped one by one, so `[T]` and `[T?]` have nothing in common.
    const element = join(a.of, b.of);
    return element && isSubtype(a.of, element) && isSubtype(b.of, element) ? listOf(element) : undefined;
  }
  if ((a.kind === 'unit' || a.kind === 'template') && b.kind === a.kind) {
    return { kind: a.kind, of: commonAncestor(a.of, b.of) };
  }
  return sameType(a, b) ? a : undefined;
}

export function typeOfConstant(constant: Constant): Type {
  switch (constant.kind) {
    case 'member':
      return { kind: 'member', of: constant.value.of };
    case 'template':
      return { kind: 'template', of: constant.value.class };
    case 'list': {
      const [first = NONE, ...rest] = constant.value.map(typeOfConstant);
      return listOf(rest.reduce((all, each) => join(all, each) ?? ERROR, first));
    }
    default:
      return { kind: constant.kind };
  }
}

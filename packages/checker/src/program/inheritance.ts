import type { Expression } from './code.ts';
import type { Action, ActionName, Class, Field, Fn, Template } from './declarations.ts';
import type { Member } from './tables.ts';

/** The class and its ancestors, the root first. */
export function lineage(leaf: Class): Class[] {
  const classes: Class[] = [];
  for (let at: Class | undefined = leaf; at; at = at.parent) classes.push(at);
  return classes.reverse();
}

/** Whether a class is, or descends from, another. Every class is a kind of no class in particular. */
export function isKindOf(candidate: Class, ancestor: Class | undefined): boolean {
  if (!ancestor) return true;
  for (let at: Class | undefined = candidate; at; at = at.parent) if (at === ancestor) return true;
  return false;
}

export function fieldsOf(owner: Class): Field[] {
  return lineage(owner).flatMap((each) => each.fields);
}

export function lifeOf(owner: Class): Field | undefined {
  return fieldsOf(owner).find((field) => field.pool?.life);
}

/** A replacement keeps the place of the action it replaces. */
export function actionsOf(owner: Class): Action[] {
  const byName = new Map<ActionName, Action>();
  for (const each of lineage(owner)) for (const action of each.actions) byName.set(action.name, action);
  return [...byName.values()];
}

export function methodOf(owner: Class, name: string): Fn | undefined {
  for (let at: Class | undefined = owner; at; at = at.parent) {
    const method = at.methods.get(name);
    if (method) return method;
  }
  return undefined;
}

/** Where a unit looks for a value, nearest first: itself, the units it derives from, then its classes. */
export function giversOf(template: Template): (Template | Class)[] {
  const givers: (Template | Class)[] = [];
  for (let at: Template | undefined = template; at; at = at.parent) givers.push(at);
  for (let at: Class | undefined = template.class; at; at = at.parent) givers.push(at);
  return givers;
}

/** The value that a unit gives a field as written, before any `set` or `sweep`. */
export function givenValue(template: Template, field: Field, key?: Member): Expression | undefined {
  for (const giver of giversOf(template)) {
    const given = giver.given.get(field);
    const value = (key && given?.byKey?.get(key)) ?? given?.value;
    if (value) return value;
  }
  return undefined;
}

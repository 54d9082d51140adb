import type { Action, Class } from './declarations.ts';
import { isKindOf, lifeOf } from './inheritance.ts';
import type { Program } from './program.ts';
import type { Type } from './types.ts';

// An option is a thing to take or use that has a name, such as a row or an item. Tables count how often each is chosen.

const NAMED: Type['kind'][] = [
  'member',
  'piece',
  'template',
  'item',
  'job',
  'status',
  'roster',
  'level',
  'mission',
];

function bare(type: Type): Type {
  return type.kind === 'optional' ? type.of : type;
}

export function isOptionOfPick(type: Type): boolean {
  return bare(type).kind === 'unit' || NAMED.includes(bare(type).kind);
}

/** Of the first target that is a thing to use, and not a fighter, a place or an amount. It is -1 if there is none. */
export function optionPosition(program: Program, action: Action): number {
  return action.targets.findIndex(({ local }) => {
    const type = bare(local.type);
    return type.kind === 'unit' ? isLifeless(program, type.of) : NAMED.includes(type.kind);
  });
}

/** Whether no unit of the class, or of one based on it, has a life. */
export function isLifeless({ classes }: Program, owner: Class | undefined): boolean {
  return owner !== undefined && classes.every((each) => !isKindOf(each, owner) || !lifeOf(each));
}

export function offersOptions(program: Program): boolean {
  const { classes, statuses, items, jobs, picks } = program;
  return (
    picks.some(({ type }) => isOptionOfPick(type)) ||
    [classes, statuses, items, jobs]
      .flat()
      .some(({ actions }) => actions.some((action) => optionPosition(program, action) >= 0))
  );
}

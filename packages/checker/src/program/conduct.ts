import type { Conduct, Fn, Reaction } from './declarations.ts';
import type { Program } from './program.ts';
import type { Type } from './types.ts';

export function conductOf(type: Type): Conduct | undefined {
  return type.kind === 'piece' || type.kind === 'member' ? type.of.conduct : undefined;
}

export function conductsIn({ pieces, enumerations }: Program): Conduct[] {
  return [...pieces, ...enumerations].flatMap(({ conduct }) => conduct ?? []);
}

/** Those of single rows too. */
export function functionsOf({ methods }: Conduct): Fn[] {
  return [...methods.values()].flatMap((fn) => [fn, ...(fn.byRow?.values() ?? [])]);
}

export function reactionsOf({ reactions, rowReactions }: Conduct): Reaction[] {
  return [reactions, ...rowReactions.values()].flat();
}

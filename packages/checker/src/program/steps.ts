import type { Expression, Statement } from './code.ts';
import type { Roster } from './declarations.ts';
import type { Level, Mission } from './places.ts';

export type Fight = Statement & { kind: 'fight' };

/** The roster that a battle is always against, if there is one. */
export function fixedFoes({ foes }: Fight): Roster | undefined {
  return foes?.kind === 'constant' && foes.value.kind === 'roster' ? foes.value.value : undefined;
}

export function fixedLevel(level: Expression | undefined): Level | undefined {
  return level?.kind === 'constant' && level.value.kind === 'level' ? level.value.value : undefined;
}

export function fixedMission(mission: Expression): Mission | undefined {
  return mission.kind === 'constant' && mission.value.kind === 'mission' ? mission.value.value : undefined;
}

import type { Expression, Local, Statement } from './code.ts';
import type { Class, Requirement, Template } from './declarations.ts';
import type { Member } from './tables.ts';
import type { Named } from './types.ts';

export interface Spot {
  x: number;
  y: number;
}

export interface Level extends Named {
  width: number;
  height: number;
  /** Row by row: 1 for floor, 0 for wall. */
  floor: Uint8Array;
  /** Row by row: 0 for the rules' usual terrain, or one more than a member's index. Absent if all is usual. */
  terrain?: Uint32Array;
  /** What draws each terrain that its legend names. */
  terrainGlyphs?: Map<Member, string>;
  /** The tiles marked `@`, in reading order. */
  entrances: Spot[];
  /** The tiles marked `1` to `9`, by that digit, in reading order. */
  starts: Map<number, Spot[]>;
  /** The units drawn on the map, in reading order. */
  occupants: (Spot & { template: Template })[];
}

export interface Task extends Named {
  bearer: Class | undefined;
  parameters: Local[];
  requirements: Requirement[];
  ease: Expression | undefined;
  effect: Statement[];
}

export interface Mission extends Named {
  /** One that has any is only ever a step of another. */
  parameters: Local[];
  body: Statement[];
  reward: Statement[];
}

export interface Tavern extends Named {
  missions: Mission[];
  preferences: { highest: boolean; value: Expression }[];
}

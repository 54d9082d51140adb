import type { Coordinates } from '@fray/abi';
import type { LogLine } from '../log/line.ts';

/** A battle as plain data, for the viewer to step through with no rules at hand. */
export interface Recording {
  title: string;
  steps: Step[];
}

/** What happened next, and what it changed. A part that is left out is as it was. */
export interface Step {
  lines: LogLine[];
  round: number;
  actor?: string;
  /** The start of a level, a mission or the like, by its name. */
  opens?: string;
  /** How many events came before it, dice aside. Hand play takes over by this. */
  heard: number;
  /** Null where there is none any more. */
  ground?: Ground | null;
  teams?: TeamCard[];
  /** What the rules show. */
  facts?: string[];
  unitCount: number;
  units: [position: number, card: UnitCard][];
}

export interface Ground {
  name: string;
  width: number;
  height: number;
  isHex: boolean;
  /** Row by row: -1 for a wall, 0 for plain floor, and else one more than a position in `terrains`. */
  tiles: number[];
  terrains: { name: string; glyph: string }[];
}

export interface TeamCard {
  name: string;
  facts: string[];
}

export interface UnitCard {
  name: string;
  team: number;
  state: 'alive' | 'dead' | 'benched' | 'hidden';
  /** What stands for it on the board. The dead have one only if they leave remains. */
  mark?: string;
  at?: Coordinates;
  life?: { value: number; max: number };
  statuses: string[];
  facts: string[];
  /** Its stats, job and items, which are worth a look only now and then. */
  details: string[];
}

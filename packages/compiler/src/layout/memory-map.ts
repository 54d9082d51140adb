import {
  CAUSE_TALLIES,
  MAX_ATTACHMENTS,
  MAX_BATCH,
  MAX_CHOICES,
  MAX_KEPT_BYTES,
  MAX_PIECES,
  UNIT_TALLIES,
} from '@fray/abi';
import type { Level } from '@fray/checker';
import { roundUp, STATE, type Cells } from './cells.ts';

const MEGABYTE = 2 ** 20;

export interface Region {
  start: number;
  end: number;
}

export interface Pool extends Region {
  stride: number;
}

export interface MemoryMap {
  /** The state is the battle's own cells, then these five, of which only the used part is ever copied. */
  teams: Pool;
  units: Pool;
  attachments: Pool;
  pieces: Pool;
  /** The lists that vars hold, and their values by number and by tile. */
  heap: Region;
  /** Where the pieces or the heap are put while they are closed up. */
  spare: Region;
  choices: Pool;
  hitSize: number;
  outcomes: Region;
  rounds: Region;
  measures: Region;
  drawn: Region;
  tallies: Pool;
  scratch: Region;
  /** The variables of the routines that a stopped battle is in the middle of. */
  spills: Region;
  deciders: Region;
  snapshots: Region;
  /** Room for one state each. `saved` has room for `restart`'s as well. */
  restart: Region;
  roundStart: Region;
  saved: Region;
  /** Room for a state and the stacks: see `StepLayout`. */
  savedStop: Region;
  loadedStop: Region;
  ending: Region;
  /** The deliberate decisions of the round so far: see `lookahead.ts`. */
  script: Pool;
  distances: Region;
  /** What `sees` has answered lately. */
  sights: Region;
  /** See `battle/routes.ts`. */
  routes: Region;
  /** See `figures/take-rates.ts`. */
  takeRates: Region;
  data: number;
}

export interface Demands {
  teams: number;
  units: number;
  measures: number;
  causes: number;
  tallyRows: number;
  /** The levels whose tiles may be asked for their steps. */
  walked: readonly Level[];
  scratch: boolean;
  snapshots: boolean;
  pieces: boolean;
  heap: boolean;
  suspends: boolean;
  stops: boolean;
}

/** At least what a table of steps from every tile would take. */
function roomForSteps(levels: readonly Level[]): number {
  const side = levels.reduce((most, { width, height }) => Math.max(most, width + height + 3), 0);
  return levels.reduce((sum, { width, height }) => sum + (width + 2) * (height + 2) ** 2 * 2 * side * 4, 0);
}

/**
 * The regions are roomy because a page that is never touched costs nothing. But V8 collects its whole heap for every 64 MB
 * that instances are given, so a region that is not used is left out.
 */
export function memoryMap(cells: Cells, demands: Demands): MemoryMap {
  let end = STATE + cells.battle.record.size;
  const region = (size: number): Region => ({ start: end, end: (end += roundUp(size, 16)) });
  const pool = (count: number, size: number): Pool => {
    const stride = Math.max(16, size);
    return { ...region(count * stride), stride };
  };
  const teams = pool(demands.teams, cells.team.record.size);
  const units = pool(demands.units, cells.unit.record.size);
  const attachments = pool(MAX_ATTACHMENTS, cells.attachment.record.size);
  const pieces = pool(demands.pieces ? MAX_PIECES : 0, cells.piece.record.size);
  const heap = region(demands.heap ? 2 * MAX_KEPT_BYTES : 0);
  const stateSize = end - STATE + 16;
  const stopSize = demands.stops ? 64 * MEGABYTE + 4 * stateSize + MAX_CHOICES * cells.choice.record.size : 0;
  return {
    teams,
    units,
    attachments,
    pieces,
    heap,
    spare: region(Math.max(pieces.end - pieces.start, heap.end - heap.start)),
    choices: pool(MAX_CHOICES, cells.choice.record.size),
    hitSize: cells.hit.record.size,
    outcomes: region(4 * MAX_BATCH),
    rounds: region(4 * MAX_BATCH),
    measures: region(8 * MAX_BATCH * demands.measures),
    drawn: region(4 * MAX_BATCH * demands.teams),
    tallies: pool(demands.tallyRows, 8 * (UNIT_TALLIES.length + CAUSE_TALLIES.length * demands.causes)),
    scratch: region(demands.scratch ? 32 * MEGABYTE : 0),
    spills: region(demands.suspends ? 16 * MEGABYTE : 0),
    deciders: region(4 * demands.teams),
    snapshots: region(demands.snapshots ? 8 * MEGABYTE + 2 * stateSize : 0),
    restart: region(stateSize),
    roundStart: region(stateSize),
    saved: region(2 * stateSize),
    savedStop: region(stopSize),
    loadedStop: region(stopSize),
    ending: region(demands.stops ? 8 + 8 * demands.measures : 0),
    script: pool(MAX_CHOICES, demands.suspends ? 32 : 16),
    distances: region(Math.min(roomForSteps(demands.walked), 64 * MEGABYTE)),
    sights: region(MEGABYTE / 8),
    routes: region(MEGABYTE / 16),
    takeRates: region(MEGABYTE / 8),
    data: roundUp(end, 8192),
  };
}

/** How much work the solver takes on. None depends on time, so a battle is solved everywhere or nowhere. */
export interface SolverLimits {
  states: number;
  /** Rounds played: one for each way that the chances can fall from each state. */
  paths: number;
  /** Times that probability is moved from one state to another. */
  moves: number;
  bytes: number;
}

export const SOLVER_LIMITS: SolverLimits = { states: 2e6, paths: 3e7, moves: 2e9, bytes: 256e6 };

/** Stops the solver from deep inside. The message completes "cannot be solved exactly: …". */
export class TooLarge extends Error {}

export function roughly(count: number): string {
  if (count >= 1e12) return 'trillions of';
  return `about ${Number(count.toPrecision(2)).toLocaleString('en-US')}`;
}

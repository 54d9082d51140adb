/** What a battle must have, to show a figure. */
export type Sought =
  | { kind: 'battle'; battle: number }
  | { kind: 'win'; team: string; against?: string }
  /** Of a team that has no rival to be rated. */
  | { kind: 'loss' }
  | { kind: 'draw' }
  | { kind: 'timeout' }
  /** As `fray replay --where` takes it. */
  | { kind: 'condition'; text: string }
  | { kind: 'lost-stage'; name: string }
  | { kind: 'death'; name: string }
  /** Of an action, a status or an option. */
  | { kind: 'use'; name: string; unit?: string; team?: string };

/** Where to look: a variant by its number from 1 or its title, or else in all. */
export interface Sighting {
  sought: Sought;
  variant?: number | string;
  seed?: number;
}

import type { BattleEvent, Coordinates, FieldView, Name, ShownView, TerrainMap } from '@fray/abi';

export interface UnitView {
  /** Stable while the unit is in play. */
  id: number;
  name: Name;
  template: string;
  class: string;
  team: number;
  alive: boolean;
  benched: boolean;
  hidden: boolean;
  glyph: string | undefined;
  remains: string | undefined;
  labels: [string, string][];
  /** Where it stands, or fell. */
  position: Coordinates | undefined;
  fields: FieldView[];
  shown: ShownView[];
  job: string | undefined;
  items: string[];
  statuses: {
    status: string;
    stacks: number;
    left: number | undefined;
    per: 'turns' | 'rounds' | undefined;
  }[];
}

export interface TeamView {
  name: Name;
  fields: FieldView[];
  shown: ShownView[];
}

export interface BoardView {
  name: string;
  width: number;
  height: number;
  /** Row by row: 1 for floor. */
  floor: Uint8Array;
  /** Odd rows lie half a tile to the right. */
  isHex: boolean;
  /** As it is now. */
  terrain: TerrainMap | undefined;
}

/** Reads the battle as it stands. */
export interface BattleView {
  /** The dead too, in order of team, then roster. */
  units(): UnitView[];
  teams(): TeamView[];
  /** What the rules' own `show` lines name. */
  shown(): ShownView[];
  board(): BoardView | undefined;
  rounds(): number;
}

export type Listener = (event: BattleEvent, view: BattleView) => void;

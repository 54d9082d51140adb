import { required, type BattleEvent, type FieldView, type TerrainMap } from '@fray/abi';
import type { BattleView, BoardView, UnitView } from '@fray/engine';
import { positionOf, type Sources } from '@fray/parser';
import { drawBoard } from './board.ts';

/** The version of `--format jsonl`. New kinds and new keys do not change it; a changed meaning does. */
export const LOG_FORMAT_VERSION = 1;

/** One line of `--format jsonl`. */
export interface LogRecord {
  kind: string;
  [key: string]: unknown;
}

/** A stat, pool, var or formula, with its final value. */
export type FieldState = Omit<FieldView, 'base' | 'isPiece'>;

export interface UnitState extends Pick<
  UnitView,
  'name' | 'template' | 'class' | 'alive' | 'position' | 'job' | 'items' | 'statuses'
> {
  team: string;
  fields: FieldState[];
}

export interface BattleState {
  teams: { name: string; fields: FieldState[] }[];
  units: UnitState[];
  /** Row by row, with one glyph for each tile. */
  board: string[] | undefined;
  /** Present on hexes, where odd rows lie half a tile to the right. */
  isHex?: boolean;
  /** Where the rules have terrain: its name for each tile, as `terrain[y][x]`. */
  terrain?: string[][];
}

function fieldRecord({ name, role, value, max, hidden, length }: FieldView): FieldState {
  return { name, role, value, max, ...(hidden && { hidden }), ...(length !== undefined && { length }) };
}

function terrainRecord({ kinds, tiles }: TerrainMap, { width, height }: BoardView): string[][] {
  return Array.from({ length: height }, (_, y) =>
    Array.from(tiles.subarray(y * width, (y + 1) * width), (kind) => required(kinds[kind]).name),
  );
}

function unitRecord(unit: UnitView, teams: string[]): UnitState {
  const { name, template, alive, position, job, items, statuses } = unit;
  const fields = unit.fields.map(fieldRecord);
  return {
    name,
    template,
    class: unit.class,
    team: required(teams[unit.team]),
    alive,
    position,
    fields,
    job,
    items,
    statuses,
  };
}

/** The teams, units and board as they stand. */
export function stateRecord(view: BattleView): BattleState {
  const [teams, units, board] = [view.teams(), view.units(), view.board()];
  const names = teams.map((team) => team.name);
  return {
    teams: teams.map((team) => ({ name: team.name, fields: team.fields.map(fieldRecord) })),
    units: units.map((unit) => unitRecord(unit, names)),
    board: board && drawBoard(board, units, { detailed: false }),
    ...(board?.isHex && { isHex: true }),
    ...(board?.terrain && { terrain: terrainRecord(board.terrain, board) }),
  };
}

/** An event for programs: a place in the rules is a file and line, and a stage comes with its line-up. */
export function eventRecord(event: BattleEvent, view: BattleView, sources: Sources): LogRecord {
  if (event.kind === 'stage') return { ...event, state: stateRecord(view) };
  if (!('span' in event)) return event;
  const { span, ...rest } = event;
  return { ...rest, file: span.file, line: positionOf(sources.get(span.file) ?? '', span.start).line };
}

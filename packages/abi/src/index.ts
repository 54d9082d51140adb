export { ABSOLUTE_SLACK, decimal, NO_FRACTIONS, RELATIVE_SLACK, WIDEST_SLACK } from './arithmetic.ts';
export {
  CAUSE_TALLIES,
  DECIDERS,
  STOP_HEADER,
  UNIT_TALLIES,
  type Addresses,
  type Axis,
  type BoardLayout,
  type Build,
  type BuildData,
  type Catalogue,
  type CauseEntry,
  type Code,
  type CacheEntry,
  type CodeCache,
  type Optimiser,
  type Format,
  type Input,
  type LevelMap,
  type NoteLayout,
  type Site,
  type StackLayout,
  type StageEntry,
  type StepLayout,
  type SuspensionLayout,
  type TallyRows,
  type TeamName,
  type TemplateEntry,
  type TerrainMap,
  type Variants,
  type WorkbenchNames,
} from './build.ts';
export { counted, plural, withCommas } from './counts.ts';
export type { Diagnostic } from './diagnostics.ts';
export type { BattleEvent, Cause, Coordinates, FieldView, Name, ShownView } from './events.ts';
export {
  BAN_KNOBS,
  FIGURES,
  type DecisionEntry,
  type FigureGroup,
  type FigureKind,
  type Series,
} from './figures.ts';
export {
  EXPORTS,
  IMPORTS,
  type ArgumentsOf,
  type ExportName,
  type Exports,
  type ImportName,
  type Imports,
  type PlayerImports,
  type Signature,
} from './functions.ts';
export {
  DEFAULT_MAX_ROUNDS,
  MAX_ATTACHMENTS,
  MAX_BATCH,
  MAX_CHOICES,
  MAX_DEPTH,
  MAX_KEPT_BYTES,
  MAX_KEY_PARTS,
  MAX_KEYS,
  MAX_LEAGUE,
  MAX_LIST,
  MAX_PIECES,
  MAX_ROLL,
  MAX_STEP_NAMES,
  MAX_STEPS,
  MAX_STREAMS,
  MAX_UNITS,
} from './limits.ts';
export { entryOf } from './maps.ts';
export { isAside, type Aside, type Note, type NoteOf, type PieceState } from './notes.ts';
export { DRAW, TIMEOUT, VISITORS_LOSE, VISITORS_WIN } from './outcomes.ts';
export {
  ADVICE,
  MAX_FEATURES,
  MAX_PLAYOUTS,
  NETWORK_WIDTH,
  ROW_BYTES,
  WEIGHED,
  WEIGHT_TABLES,
  type LearnedPlayer,
  type Players,
  type WeightTable,
} from './players.ts';
export { required } from './required.ts';
export { stepAt, type Steps } from './steps.ts';
export { marginOf, offsetOfTile, TILE_SIZE, tileInGrid, type GridShape } from './tiles.ts';

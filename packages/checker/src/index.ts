export { behaviourCode, givenCode } from './analysis/behaviour-code.ts';
export { directEffect } from './analysis/effects.ts';
export { contains, isDeclaration, walk, type Code } from './analysis/walk.ts';
export { checkProgram, type Checked } from './check-program.ts';
export { originOf } from './origin.ts';
export { constantOf, evaluate } from './constants/evaluate.ts';
export type { Probe, SymbolIndex, SymbolInfo, SymbolKind } from './context/symbols.ts';
export { cellPlace } from './data/cell-places.ts';
export { separatorOf } from './data/formats/separator.ts';
export { Unreadable } from './data/formats/unreadable.ts';
export { openWorkbook } from './data/formats/workbook.ts';
export { openZip } from './data/formats/zip.ts';
export { drawingOf } from './data/levels/drawings.ts';
export type { Meaning } from './data/levels/legend.ts';
export { GLYPH, mapLines } from './data/levels/lines.ts';
export { diceAsCode } from './data/stat-block.ts';
export { suggestDeclarations, type ImportChoice } from './data/suggest/suggest.ts';
export { isBareCondition } from './declarations/bare-conditions.ts';
export { classTemplate } from './declarations/class-template.ts';
export { describeTactics } from './declarations/tactics.ts';
export { memoryFiles, type Files } from './files/files.ts';
export type {
  BuiltIn,
  Expression,
  FieldPlace,
  Lambda,
  ListOperation,
  Local,
  Statement,
  Title,
} from './program/code.ts';
export { conductOf, conductsIn, functionsOf, reactionsOf } from './program/conduct.ts';
export { missionsOf } from './program/contests.ts';
export type {
  Action,
  ActionName,
  Behaviour,
  BuiltInEvent,
  Class,
  Conduct,
  Field,
  Fn,
  GameEvent,
  Given,
  Item,
  Job,
  Modifier,
  Param,
  Piece,
  Policy,
  Reaction,
  Roster,
  RosterSet,
  Status,
  Template,
} from './program/declarations.ts';
export { directionsOn, stepFrom, type Grid } from './program/grid.ts';
export {
  actionsOf,
  fieldsOf,
  givenValue,
  giversOf,
  isKindOf,
  lifeOf,
  lineage,
  methodOf,
} from './program/inheritance.ts';
export { isLifeless, isOptionOfPick, offersOptions, optionPosition } from './program/options.ts';
export type { Level, Mission, Spot, Task, Tavern } from './program/places.ts';
export type { Program, Rules, SharedFields } from './program/program.ts';
export {
  layersOf,
  type Aim,
  type Contest,
  type Expectation,
  type FigurePattern,
  type Fixed,
  type KeyedMeasure,
  type LevelSweep,
  type Measure,
  type RosterSweep,
  type Scenario,
  type Setting,
  type Side,
  type Statistic,
  type Sweep,
  type SweepOf,
  type Tactics,
  type TacticsSweep,
  type Target,
  type Test,
  type Trial,
  type Tune,
  type ValueSweep,
} from './program/scenarios.ts';
export { fixedFoes, fixedLevel, fixedMission, type Fight } from './program/steps.ts';
export type { Chart, Column, Enumeration, Member } from './program/tables.ts';
export { DIRECTIONS, type Constant, type Direction, type Named, type Type } from './program/types.ts';
export { CONDITION, type Condition } from './scenarios/condition.ts';
export { placeOfLearned, rostersOf, sidesOf, tacticsBySide, tacticsIn } from './scenarios/contests.ts';
export { withSetsFormed } from './scenarios/formed-sets.ts';
export { constantUnder } from './scenarios/trial-values.ts';
export { describeConstant, describeType, phraseType } from './types/describe.ts';

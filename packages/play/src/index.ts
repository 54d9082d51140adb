export { chooseBattle, toldBuild, type ChosenBattle } from './chosen-battle.ts';
export {
  contendersOf,
  creatableClasses,
  duellistsOf,
  needsBoard,
  visitorsOf,
  type Contender,
} from './drafts/contenders.ts';
export {
  characterSummary,
  characterText,
  draftProgram,
  freeName,
  loadDraft,
  rulesetOf,
  seedFor,
  takenNames,
  useLine,
  type Draft,
} from './drafts/draft.ts';
export { draftedMatch, loadDungeon, type Dungeon, type Lineup } from './drafts/drafted-match.ts';
export { enlist } from './drafts/enlist.ts';
export { characterOf, importCharacters, type ImportRequest } from './drafts/import-characters.ts';
export { blanksOf, readAnswer, type Answer, type Blank } from './drafts/new-character.ts';
export { handBattle } from './hand/hand-battle.ts';
export { rowNotesOf, type RowNotes } from './hand/row-notes.ts';
export { boardKey, drawBoard, terrainLegend, unitsLegend, unusualTerrainAt } from './log/board.ts';
export { castLines, indexedFacts, unitFacts, withoutShown } from './log/cast.ts';
export { endingLines } from './log/ending.ts';
export { blankLine, logLine, renderLogLine, type LogLine } from './log/line.ts';
export { isInSight, isTactical, marksOn, numberOf } from './log/marks.ts';
export type { BattleState } from './log/records.ts';
export { listText, shownFacts } from './log/shown.ts';
export type { BoardFrequency } from './log/story.ts';
export { actionTitle, place, spoken } from './log/wording.ts';
export { start } from './match/start.ts';
export type { Decision, Match, MatchOption, MatchResult, StartOptions } from './match/types.ts';
export type { Choices, Click } from './recording/choices.ts';
export { recordingOf } from './recording/record-battle.ts';
export type { Ground, Recording, Step, TeamCard, UnitCard } from './recording/recording.ts';
export { takeOver, type HandPlay, type Takeover } from './recording/takeover.ts';
export { findShowing } from './replay/find-showing.ts';
export { findBattle, searchedRuns, type FindOptions, type FoundBattle } from './replay/find-battle.ts';
export type { Replay, ReplayEvent, ReplayOptions } from './replay/replay-types.ts';
export { replay } from './replay/replay.ts';
export { recordBattle, tellBattle, titleLine } from './replay/tell-battle.ts';
export { sheetOf } from './workbench/show.ts';
export { TeamSnapshot } from './workbench/team.ts';
export type {
  Attempt,
  Criterion,
  ForgeOptions,
  Hero,
  Stats,
  StatSources,
  Team,
  Training,
  Workbench,
  WorkbenchOptions,
} from './workbench/types.ts';
export { workbench } from './workbench/workbench.ts';

export { tableNames } from './columns/columns.ts';
export { CsvLines } from './columns/csv-lines.ts';
export { csvText, unescapeFormula } from './columns/csv.ts';
export { jsonObject } from './columns/json.ts';
export { cellOf, layoutOf, rowOf, type CellValue, type CsvColumn } from './columns/layout.ts';
export {
  delimiters,
  manifestFormat,
  manifestName,
  type Dialect,
  type Finding,
  type LevelMap,
  type NamedCount,
  type ResultFolder,
  type RunManifest,
  type ScenarioRecord,
  type StageDetail,
  type VariantDetail,
} from './columns/manifest.ts';
export type {
  AttritionRow,
  BreakdownRow,
  ChoiceRow,
  DistributionRow,
  MeasureRow,
  Outcomes,
  PickRow,
  Row,
  Rows,
  StageRow,
  StandingRow,
  SummaryRow,
  TableName,
  UnitRow,
} from './columns/rows.ts';
export { variantTitle } from './findings/inspectors.ts';
export { conclusionsOf, isConclusion, sweptRateTitle } from './study/conclusions.ts';
export {
  appearancesIn,
  averagesOf,
  goesByAppearance,
  largest,
  meanIn,
  perAppearance,
  sourcesOf,
  totalIn,
  type Average,
} from './study/contributions.ts';
export { ladderOf, ladderRecord, optionOf } from './study/ladder.ts';
export { binned } from './study/lengths.ts';
export { bandedMatchups, matchupsOf, pooledMatchups, type Matchup } from './study/matchups.ts';
export { decisionsIn, leadOf, optionText, winRateIf } from './study/options.ts';
export { mostMeasuredVariants, readStudies } from './study/read-studies.ts';
export { tollOn, type Toll } from './study/toll.ts';
export { terrainGlyphs } from './text/terrain-glyphs.ts';
export {
  causesTextWithTimeouts,
  causesWithTimeouts,
  shareAt,
  stageKeys,
  stageShareOf,
} from './study/stages.ts';
export {
  bothEnds,
  closestCase,
  detailOf,
  groupsOf,
  rateOf,
  spread,
  type Case,
  type Contribution,
  type Estimate,
  type Point,
  type Result,
  type Study,
  type Value,
} from './study/study.ts';
export { createSweepDigest, type SweepDigest, type VariantRows } from './study/sweep-digest.ts';
export {
  along,
  averagedTo,
  axesByEffect,
  axesOf,
  entrantsByEffect,
  seatPoints,
  type Axis,
} from './study/sweep.ts';
export {
  amountRange,
  figure,
  leadingCounts,
  listed,
  points,
  pointsApart,
  rateRange,
  shortened,
  valueText,
} from './study/wording.ts';
export {
  figureTables,
  hasTable,
  isJourney,
  repeatsStages,
  retriesStages,
  talliedTables,
  variantsIn,
} from './tabulate/applicable.ts';
export { emitBattleRows } from './tabulate/battle-rows.ts';
export { countsIn } from './tabulate/stage-rows.ts';
export type { TableRow, TabulatedScenario } from './tabulate/tabulated-scenario.ts';
export { createTabulator } from './tabulate/tabulator.ts';
export { levelMaps, variantDetail } from './tabulate/variant-detail.ts';
export { fixedBound, percentBound, roundedBound, type End } from './text/bounds.ts';
export { attemptNoun, isFight, stageNoun, trialNoun, variantNoun } from './text/nouns.ts';
export { percent, rounded } from './text/numbers.ts';
export { textTable, type TextColumn } from './text/text-table.ts';
export type { Sighting, Sought } from './study/sought.ts';

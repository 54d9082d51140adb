export { chooseVariant, matchingVariants, titleOf } from './choose-variant.ts';
export { sightingIn } from './command-sighting.ts';
export { compileToRun } from './compile.ts';
export { digestOf } from './digest.ts';
export {
  diagnosedError,
  diagnosisOf,
  inputError,
  InputError,
  type Diagnosis,
  type Problem,
} from './errors.ts';
export { explainFailure, explaining } from './failures.ts';
export { contentsOf, createGame, hostOf, programOf, type Game } from './game.ts';
export type { Host, PendingFolder, Store } from './host.ts';
export { loadGame, withCondition, type Source } from './load.ts';
export {
  checkSampling,
  defaultMaxRuns,
  defaultRuns,
  planRun,
  type Planned,
  type SamplingOptions,
} from './plan.ts';
export { replayCommand } from './replay-command.ts';
export { doubtAbout } from './player-warnings.ts';
export { playDigest, rulesDigest } from './rules-digest.ts';
export { recordedName, rulesetAt } from './rulesets.ts';
export { selectFitting, selectScenario, selectScenarios, type Selected } from './select.ts';
export { shellWord, unescapeWord } from './shell-words.ts';
export { missingPath, unknownName } from './unknown-name.ts';
export { lineupMistakes, verifyUnits } from './verify.ts';
export { wholeOption } from './whole-option.ts';

import {
  counted,
  DEFAULT_MAX_ROUNDS,
  MAX_FEATURES,
  required,
  withCommas,
  type LearnedPlayer,
} from '@fray/abi';
import { placeOfLearned } from '@fray/checker';
import { CompileError, compileScenario, readPlayers, withPlayerText, writePlayers } from '@fray/compiler';
import { describeVariant, scramble, variantCount } from '@fray/engine';
import {
  contentsOf,
  explainFailure,
  explaining,
  hostOf,
  inputError,
  playDigest,
  programOf,
  selectFitting,
  type Game,
  type Selected,
} from '@fray/game';
import { writeText } from '@fray/parser';
import { SLICE_MILLISECONDS } from '@fray/runner';
import { AnalysisRun, type AnalysisOptions } from '../sampling/analysis-run.ts';
import { onOtherDice } from '../sampling/source.ts';
import { playRungs, type Rung } from './rungs.ts';
import { Training } from './training.ts';
import { labelBeside, learnersIn, variantsThatLearn } from './variants.ts';

export interface LearnOptions extends Omit<AnalysisOptions, 'runs' | 'maxRuns'> {
  /** How many battles to learn from. Unless given, as many as make a set amount of work: a few minutes' at most. */
  readonly runs?: number;
  /** Start from nothing, in place of the player that is there. It replaces a file that cannot be read. */
  readonly fresh?: boolean;
  /** Hears, before `signal` rejects the call, of an unfinished player that has been written. */
  readonly onInterrupted?: (kept: Pick<Learning, 'scenario' | 'file' | 'runs'>) => void;
}

/** What learning gave for one scenario. */
export interface Learning {
  readonly scenario: string;
  /** Where the player has been written. */
  readonly file: string;
  /** How many battles it has learnt from, this time and in all. */
  readonly runs: number;
  readonly runsInAll: number;
  /** The side and the variant that `rungs` are of. */
  readonly team: string;
  readonly variant: string;
  /** On the scenario's own dice, which learning never sees. A league has none. */
  readonly rungs: readonly Rung[];
  readonly notes: readonly string[];
}

const EXAMPLE = 'write `using learned` after a side, as in: battle Ana using learned vs Bo';
/** How many battles each rung plays: a quarter of those of the learning, within these bounds. */
const RUNG_BATTLES = { least: 100, most: 10_000 };

/** A beginner's stalemates would take all the time, so unless the scenario has a limit its battles stop at this round. */
const PATIENCE = 500;

function notesOn({ isFull, late, broken }: Training, isCutShort: boolean): string[] {
  return [
    isFull &&
      `it keeps ${withCommas(MAX_FEATURES)} features at most, and is blind to those that it met later`,
    isCutShort &&
      2 * late.timeouts > late.battles &&
      `most of its battles were stopped at round ${PATIENCE}; if they need longer, give the scenario a \`max_rounds\``,
    broken.first !== undefined &&
      `it left out ${counted(broken.battles, 'battle')} that broke a rule: ${broken.first.message}`,
  ].filter((note) => note !== false);
}

function storedPlayers(game: Game, isFresh: boolean): Map<string, LearnedPlayer> {
  try {
    return readPlayers(programOf(game));
  } catch (error) {
    if (isFresh && error instanceof CompileError) return new Map();
    throw explainFailure(error, game);
  }
}

async function learnScenario(
  selected: Selected,
  players: Map<string, LearnedPlayer>,
  options: LearnOptions,
  analysis: AnalysisRun,
): Promise<Learning> {
  const { game, scenario } = selected;
  const program = programOf(game);
  const file = required(program.playerFile);
  await analysis.begin(scenario.name);
  const isCutShort = scenario.maxRounds === DEFAULT_MAX_ROUNDS && !scenario.roundLimit;
  const bare = { ...scenario, measures: [], keyedMeasures: [], ...(isCutShort && { maxRounds: PATIENCE }) };
  const build = explaining(game, () =>
    compileScenario(program, bare, { players: 'learning', somePairings: true }),
  );
  const variants = variantsThatLearn(scenario, build);
  const training = new Training({
    build,
    variantOf: (battle) => required(variants[(scramble(battle) >>> 0) % variants.length]),
    ...onOtherDice({ seed: analysis.seedOf(scenario) }, 'learning'),
    runs: options.runs,
    earlier: options.fresh ? undefined : players.get(scenario.name),
  });
  const { overrides } = contentsOf(game);
  const circumstances = {
    rules: playDigest(game, scenario.name),
    ...(overrides.length > 0 && { settings: overrides }),
  };
  const save = (): string => {
    const text = writePlayers(players.set(scenario.name, training.player(circumstances)));
    hostOf(game).store.write(file, text);
    return text;
  };
  try {
    while (training.fraction < 1) {
      const due = performance.now() + SLICE_MILLISECONDS;
      do training.playBattle();
      while (training.fraction < 1 && performance.now() < due);
      await analysis.pause(training.battles, `battles, ${Math.floor(100 * training.fraction)}% learnt`);
    }
    for (const trial = training.trySharpness(); !trial.next().done;) await analysis.pause(training.battles);
  } catch (error) {
    if (options.signal?.aborted && training.hasLearnt) {
      save();
      options.onInterrupted?.({ scenario: scenario.name, file, runs: training.battles });
    }
    // No command can replay a battle of a player that is half made.
    throw explainFailure(error, game);
  }
  if (!training.hasLearnt) {
    throw inputError(
      `\`learned\` met too few decisions in scenario ${writeText(scenario.name)} to learn from`,
      'give it more `--runs`, and see that its side has a choice to make',
    );
  }

  const withPlayer = withPlayerText(program, save());
  const variant = required(variants[0]);
  const seat = required(learnersIn(scenario, build, variant)[0]);
  const battles = Math.min(
    Math.max(100 * Math.round(training.battles / 400), RUNG_BATTLES.least),
    RUNG_BATTLES.most,
  );
  const { teams } = describeVariant(build, variant);
  await analysis.begin(`${scenario.name}: trying it`);
  const place = { variant, variants: variantCount(build), seat, battles };
  const { rungs, notes } = await playRungs(selected, withPlayer, place, analysis);
  return {
    scenario: scenario.name,
    file,
    runs: training.battles,
    runsInAll: required(players.get(scenario.name)).runs,
    team: required(teams[seat]),
    variant: labelBeside(scenario, build, variant, seat),
    rungs,
    notes: [...notesOn(training, isCutShort), ...notes],
  };
}

/**
 * Trains the player that `using learned` stands for, and writes it to a `.player` file beside the game's. A player that is
 * there already goes on learning. If it is interrupted, what has been learnt is kept. Load the game again to use it.
 *
 * @example
 * const [{ rungs }] = await learn(load('duel.fray'), { runs: 20_000 });
 * for (const { player, winRate } of rungs) console.log(player, winRate.value);
 */
export function learn(game: Game, options: LearnOptions = {}): Promise<Learning[]> {
  return AnalysisRun.run(options, async (analysis) => {
    const chosen = selectFitting(game, options.scenario, {
      fits: ({ contest }) => placeOfLearned(contest) !== undefined,
      noneFits: `no scenario in ${game.file} uses \`learned\``,
      unfit: (name) => `no side of scenario ${name} uses \`learned\``,
      example: EXAMPLE,
    });
    const players = storedPlayers(game, options.fresh ?? false);
    const learnt: Learning[] = [];
    for (const selected of chosen) learnt.push(await learnScenario(selected, players, options, analysis));
    return learnt;
  });
}

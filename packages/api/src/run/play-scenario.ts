import { counted, type Build } from '@fray/abi';
import { variantCount, type Variant } from '@fray/engine';
import {
  compileToRun,
  diagnosedError,
  doubtAbout,
  explainFailure,
  lineupMistakes,
  programOf,
  replayCommand,
  type Planned,
} from '@fray/game';
import { precisionRule, type Runner, type RunRequest } from '@fray/runner';
import {
  createTabulator,
  emitBattleRows,
  figureTables,
  hasTable,
  ladderRecord,
  levelMaps,
  listed,
  repeatsStages,
  retriesStages,
  talliedTables,
  trialNoun,
  variantDetail,
  variantTitle,
  type Finding,
  type ScenarioRecord,
  type TableName,
  type TabulatedScenario,
} from '@fray/tables';
import { deliveryTo, type Sink } from './sink.ts';
import { typicalBattleFinder } from './typical-battle.ts';

/** How far a scenario has come. */
export interface RunProgress {
  readonly scenario: string;
  readonly battles: number;
  /** From 0 to 1. It is a forecast when sampling to a precision. */
  readonly fraction: number;
}

export interface RunContext {
  readonly runner: Pick<Runner, 'run' | 'close'>;
  readonly sinks: readonly Sink[];
  /** Whether to gather what `run.json` holds for the HTML report. */
  readonly details: boolean;
  readonly signal?: AbortSignal;
  onProgress?(progress: RunProgress): void;
  /** Hears at once of what should not wait for the end. */
  onNote?(text: string): void;
}

export interface Prepared {
  readonly planned: Planned;
  readonly build: Build;
  readonly wanted: ReadonlySet<TableName>;
}

const mostDetailed = 100;
/** A game that is run again, as with more battles, is not compiled again. */
const lastBuilds = new WeakMap<Planned['scenario'], { key: string; build: Build }>();

/** Compiles the scenario for the tables wanted, and makes sure that its units can enter. */
export function prepareScenario(planned: Planned, sinks: readonly Sink[]): Prepared {
  const { game, scenario } = planned;
  const program = programOf(game);
  const wanted = new Set(
    sinks.flatMap((sink) => sink.wants(planned)).filter((table) => hasTable(program, scenario, table)),
  );
  const figures = figureTables.filter((table) => wanted.has(table));
  const options = { tallies: needsTallies(wanted), figures };
  const [key, last] = [JSON.stringify(options), lastBuilds.get(scenario)];
  if (last?.key === key) return { planned, build: last.build, wanted };
  const build = compileToRun(game, scenario, options);
  const mistakes = lineupMistakes(game, build);
  if (mistakes.length > 0) throw diagnosedError(mistakes, program.sources);
  lastBuilds.set(scenario, { key, build });
  return { planned, build, wanted };
}

function needsTallies(wanted: ReadonlySet<TableName>): boolean {
  return talliedTables.some((table) => wanted.has(table));
}

export async function playScenario(prepared: Prepared, context: RunContext): Promise<ScenarioRecord> {
  const { planned, build, wanted } = prepared;
  const { game, scenario, seed } = planned;
  const { sinks, signal } = context;
  const tabulated = tabulatedOf(prepared);
  const tabulator = createTabulator(tabulated, wanted);
  const findTypical = typicalBattleFinder(build, seed, signal);
  const record = emptyRecord(prepared);
  const delivery = deliveryTo(sinks, planned);

  for (const sink of sinks) sink.begin?.(planned);
  const request = requestOf(prepared, context);
  if (wanted.has('battles'))
    request.onRows = (columns, variant) => {
      emitBattleRows(tabulated, columns, variant, delivery.add);
      return delivery.drain();
    };
  let lacksFigures = false;
  try {
    for await (const result of context.runner.run(request)) {
      lacksFigures ||= build.catalogue.figures.length > 0 && !result.tally.figures;
      record.battles += result.tally.battles;
      record.seats = result.variant.contenders;
      if (context.details && record.details.length < mostDetailed) {
        record.details.push(variantDetail(tabulated, result, await findTypical(result)));
      }
      tabulator.add(result, delivery.add);
      const draining = delivery.drain();
      if (draining) await draining;
    }
  } catch (error) {
    throw explainFailure(error, game, { scenario, build, seed });
  }
  if (lacksFigures) {
    const tables = listed(build.catalogue.figures);
    context.onNote?.(
      `"${planned.name}": what an earlier Fray stored has no rows for ${tables}; run it afresh for those`,
    );
  }
  record.findings = [...playerFindings(prepared), ...tabulator.findings()];
  if (context.details) record.levels = levelMaps(build.catalogue);
  for (const sink of sinks) await sink.end?.(record);
  return record;
}

/** Whoever reads the results may never have seen the warning. */
function playerFindings({ planned: { game, scenario }, build }: Prepared): Finding[] {
  const player = build.players?.learned?.player;
  const doubt = player && doubtAbout(player, game, scenario);
  return doubt
    ? [{ kind: 'player', text: `The learned player ${doubt.cause}, so it may play far worse than it could.` }]
    : [];
}

function tabulatedOf({
  planned: { name, game, scenario, seed, amount },
  build,
}: Prepared): TabulatedScenario {
  const hasVariants = variantCount(build) > 1;
  return {
    name,
    program: programOf(game),
    scenario,
    catalogue: build.catalogue,
    precision: 'runs' in amount ? undefined : amount.precision,
    replayCommand: ({ index }, battle) =>
      replayCommand(game, scenario, { variant: hasVariants ? index : undefined, battle, seed }),
  };
}

export function requestOf(
  prepared: Prepared,
  context: Pick<RunContext, 'signal' | 'onProgress' | 'onNote'>,
): RunRequest {
  const { planned, build, wanted } = prepared;
  const { name, seed, amount } = planned;
  const timeoutNote = (variant: Variant, battles: number): string => {
    const place = [`"${name}"`, variantTitle(variant)].filter((part) => part !== '').join(', ');
    const replay = tabulatedOf(prepared).replayCommand(variant, 1);
    return `${place}: nothing but timeouts in the first ${counted(battles, trialNoun(planned.scenario.contest.kind))}; see why with: ${replay}`;
  };
  return {
    build,
    seed,
    battles: 'runs' in amount ? amount.runs : precisionRule(amount.precision, amount.maxRuns),
    details: needsTallies(wanted),
    signal: context.signal,
    onProgress: ({ battles, fraction }) => context.onProgress?.({ scenario: name, battles, fraction }),
    onTimeouts: planned.scenario.stopsOnPurpose
      ? undefined
      : (variant, battles) => context.onNote?.(timeoutNote(variant, battles)),
  };
}

function emptyRecord({ planned, build }: Prepared): ScenarioRecord {
  const { name, game, scenario, seed, amount, swept, measures } = planned;
  return {
    name,
    file: game.file,
    // Only a test can have a team and no contest.
    contest: scenario.contest.kind as ScenarioRecord['contest'],
    seed,
    ...('runs' in amount ? { runs: amount.runs } : { precision: amount.precision }),
    maxRounds: scenario.maxRounds,
    variants: variantCount(build),
    seats: 0,
    battles: 0,
    swept,
    measures,
    ...(repeatsStages(scenario) && { repeatsStages: true }),
    ...(retriesStages(programOf(game), scenario) && { retriesStages: true }),
    ...ladderRecord(scenario),
    findings: [],
    levels: [],
    details: [],
  };
}

import {
  MAX_LEAGUE,
  withCommas,
  type Build,
  type BuildData,
  type CacheEntry,
  type Code,
  type CodeCache,
  type Variants,
  type WorkbenchNames,
} from '@fray/abi';
import type { Program, Scenario, Test, Trial } from '@fray/checker';
import { takesAdvice } from './battle/deliberation.ts';
import { CompileError } from './compile-error.ts';
import { addressesOf, catalogueOf, playersOf, templateEntries, variantsOf } from './describe.ts';
import { Context } from './emit/context.ts';
import { gridsOf } from './emit/grids.ts';
import { exportBatch, exportLineups } from './entry/batch.ts';
import { exportSteps } from './entry/exact.ts';
import { exportInspection } from './entry/inspect.ts';
import { exportRollCall } from './entry/roll-call.ts';
import { exportSaveAndLoad, exportSeed } from './entry/state.ts';
import { exportTests } from './entry/test.ts';
import { exportWorkbench } from './entry/workbench.ts';
import type { Module } from './ir/ir.ts';
import { roundUp } from './layout/cells.ts';
import { Facts } from './layout/facts.ts';
import { assumeAllMentioned } from './lower/foresight.ts';
import { keptBuild } from './kept-builds.ts';
import { optimiserOf } from './optimiser.ts';
import { runPasses, type PassOptions } from './passes/pipeline.ts';
import { suspends, usualPlan, type Plan } from './plan.ts';
import { requirePlayer } from './players/player-file.ts';
import { assemble } from './wasm/assemble.ts';

/** Addresses are signed 32-bit numbers, and the passes take a little more. */
const MAX_MEMORY = 2 ** 31 - 2 ** 25;
const FRAME_MEGABYTES = 16;
/** Most games are settled in three or four. */
const PATIENT_LOWERINGS = 8;
const PLAIN: PassOptions = { optimise: false, narrow: false };

export interface CompileOptions extends Partial<
  Pick<Plan, 'dice' | 'decisions' | 'events' | 'knobs' | 'figures' | 'bans' | 'players'>
> {
  /** Whether to count per unit and per stage. */
  tallies?: boolean;
  /** False gives the plainest code there is, which plays the very same battles. By default, true without events. */
  optimise?: boolean;
  /** With one, optimising is put off: see `Build.optimiser`. */
  cache?: CodeCache;
  afterPass?: PassOptions['afterPass'];
  /** Whether only chosen pairings will be played, so that a league may be of any size. By default, true with events. */
  somePairings?: boolean;
}

/** Writes the functions that a build exports. */
type Entries = (c: Context) => WorkbenchNames | void;

interface Lowered {
  c: Context;
  variants: Variants;
  workbench: WorkbenchNames | undefined;
}

/** Lowers until a lowering finds nothing that it had assumed away. Facts only grow, so this ends. */
function lowerFully(plan: Plan, facts: Facts, entries: Entries, isNarrow: boolean): Lowered {
  for (let attempt = 1; ; attempt++) {
    facts.stale = false;
    const c = new Context(plan, facts, isNarrow);
    const variants = variantsOf(c);
    const workbench = entries(c) ?? undefined;
    if (takesAdvice(c)) exportSaveAndLoad(c);
    c.writeRoutines();
    gridsOf(c);
    if (!facts.stale) return { c, variants, workbench };
    if (attempt >= PATIENT_LOWERINGS) assumeAllMentioned(c);
  }
}

function moduleOf(c: Context): Module {
  const { halted, steps, depth, scratch, dice, frames, spills, suspended } = c.cells.control;
  const message = [
    `the calls that are open here need more than the ${FRAME_MEGABYTES} MB set aside for them`,
  ];
  return {
    routines: c.routines,
    sites: c.sites,
    seeds: () => c.data.seeds(),
    end: roundUp(c.data.end, 16),
    allocate(size) {
      return (this.end += roundUp(size, 16)) - roundUp(size, 16);
    },
    frames: {
      start: undefined,
      size: FRAME_MEGABYTES * 2 ** 20,
      used: frames,
      overflow: c.sites.push({ message, span: c.plan.trial?.span }) - 1,
    },
    spills: suspends(c.plan, c.facts) ? { ...c.map.spills, used: spills, suspended } : undefined,
    comparesStops: c.plan.dice === 'asked',
    trails: { start: 0, end: 0 },
    control: { halted, steps, depth, scratch, dice },
  };
}

function codeOf(c: Context, module: Module, options: PassOptions): Code {
  if (c.data.end > MAX_MEMORY) {
    throw new CompileError({
      severity: 'error',
      message: 'the units, tables and levels in play need more than 2 GB',
      span: c.plan.trial?.span,
    });
  }
  const { kindOf, graph } = runPasses(module, options);
  return {
    wasm: assemble(module, graph),
    data: c.data.encode(kindOf),
    narrowInputs: c.inputs.map(({ cell }) => kindOf(cell) === 'i32'),
  };
}

type Asked = Pick<Plan, 'program'> & Partial<Plan>;

/** The codes of one plan. They come from the same facts, so they agree on every address. */
interface Compilation {
  data: BuildData;
  optimise(isNarrow: boolean): Code;
}

function compilationOf(asked: Asked, options: PassOptions, entries: Entries): Compilation {
  const plan: Plan = { ...usualPlan(), ...asked };
  const facts = new Facts();
  const { c, variants, workbench } = lowerFully(plan, facts, entries, options.narrow);
  const module = moduleOf(c);
  const data: BuildData = {
    ...codeOf(c, module, options),
    catalogue: catalogueOf(c),
    variants,
    inputs: c.inputs.map(({ address, whole, low, high }) => ({ address, whole, low, high })),
    addresses: addressesOf(c, module),
    sites: c.sites,
    notes: c.notes,
    series: c.series,
    templates: templateEntries(c),
    causes: c.causes.entries(),
    stages: [...facts.stages.all()],
    seed: plan.trial?.seed ?? 1,
    rolls: plan.test?.rolls,
    workbench,
    ...playersOf(c),
  };
  const optimise = (narrow: boolean): Code => {
    const again = lowerFully(plan, facts, entries, narrow).c;
    return codeOf(again, moduleOf(again), { optimise: true, narrow });
  };
  return { data, optimise };
}

function asItsOwnWide(data: BuildData): Build {
  const wide: Code = { wasm: data.wasm, data: data.data, narrowInputs: data.narrowInputs };
  return { ...data, widen: () => wide };
}

function compile(asked: Asked, options: PassOptions, entries: Entries): Build {
  const { data, optimise } = compilationOf(asked, options, entries);
  let wide: Code | undefined;
  return options.narrow ? { ...data, widen: () => (wide ??= optimise(false)) } : asItsOwnWide(data);
}

/** Puts off optimising, and all compiling if `kept` has the build. */
function compileHastily(
  asked: Asked,
  entries: Entries,
  cache: CodeCache,
  kept?: CacheEntry<BuildData>,
): Build {
  let compilation: Compilation | undefined;
  const compiled = (): Compilation => (compilation ??= compilationOf(asked, PLAIN, entries));
  const data = kept?.read() ?? compiled().data;
  if (compilation) kept?.write(data);
  const build = asItsOwnWide(data);
  return { ...build, optimiser: optimiserOf(build, cache, (isNarrow) => compiled().optimise(isNarrow)) };
}

function refuseLargeLeague({ contest }: Scenario): void {
  if (contest.kind !== 'league' || contest.entrants.length <= MAX_LEAGUE) return;
  throw new CompileError({
    severity: 'error',
    message: `a league of ${withCommas(contest.entrants.length)} entrants is too large to play in full`,
    span: contest.span,
    label: `the limit is ${withCommas(MAX_LEAGUE)}`,
    hint: '`fray meta` finds the teams worth playing without every pairing. Leave this scenario out with `--scenario`.',
  });
}

/** One build serves every variant of the scenario. */
export function compileScenario(program: Program, scenario: Scenario, options: CompileOptions = {}): Build {
  const { dice = 'seeded', decisions = 'tactics', tallies = false, knobs = [], afterPass } = options;
  const { events = decisions === 'caller', optimise = !events } = options;
  if (!(options.somePairings ?? events)) refuseLargeLeague(scenario);
  const { figures = [], bans = false, players = 'playing' } = options;
  const { sweeps, measures, keyedMeasures, goals } = scenario;
  const specialise = options.optimise !== false;
  const plan = {
    program,
    dice,
    decisions,
    players,
    goals,
    events,
    trial: scenario,
    sweeps,
    measures,
    knobs,
    tallies,
    figures,
    keyedMeasures,
    bans,
    specialise,
  };
  // Only a batch can start again when a number outgrows 32 bits.
  const narrow = optimise && dice === 'seeded' && !events;
  const entries: Entries = (c) => {
    (dice === 'asked' ? exportSteps : exportBatch)(c, scenario);
    if (events) exportInspection(c);
    if (decisions === 'caller') exportSeed(c);
  };
  const build =
    options.cache && narrow
      ? compileHastily(plan, entries, options.cache, keptBuild(program, scenario, options))
      : compile(plan, { optimise, narrow, afterPass }, entries);
  const { learned, optimal } = build.players ?? {};
  if (learned && players === 'playing' && dice === 'seeded')
    learned.player = requirePlayer(program, scenario);
  if (optimal && players !== 'survey') {
    const asked = { dice: 'asked', players: 'survey', knobs, bans, somePairings: true } as const;
    const { widen, ...survey } = compileScenario(
      program,
      { ...scenario, measures: [], keyedMeasures: [] },
      asked,
    );
    optimal.survey = survey;
  }
  return build;
}

/** A test runs once, so by default it is not worth optimising. */
export function compileTest(program: Program, test: Test, { optimise = false } = {}): Build {
  return compile({ program, trial: test, test, players: 'playing' }, { optimise, narrow: optimise }, (c) =>
    exportTests(c, [test]),
  );
}

/** A build for each test of a group, all with the same code. Their messages are in the terms of the first. */
export function compileTestsTogether(program: Program, group: Test[]): Build[] {
  const [first] = group;
  const plan = { program, trial: first, test: first, players: 'playing', specialise: false } as const;
  const build = compile(plan, PLAIN, (c) => exportTests(c, group));
  return group.map(({ seed, rolls }, testPosition) => ({ ...build, seed, rolls, testPosition }));
}

/** A build that only brings in the teams of each variant, for `checkLineups`. */
export function compileLineups(program: Program, scenario: Scenario): Build {
  const plan = { program, trial: scenario, sweeps: scenario.sweeps, specialise: false };
  return compile(plan, PLAIN, (c) => exportLineups(c, scenario));
}

/** A build that makes each declared unit once. */
export function compileRollCall(program: Program): Build {
  return compile({ program }, PLAIN, exportRollCall);
}

/** A trial, which must have no battle, lends its `set` lines. */
export function compileWorkbench(program: Program, trial?: Trial): Build {
  const plan = { program, trial, events: true, specialise: false, overridesStats: true };
  return compile(plan, PLAIN, exportWorkbench);
}

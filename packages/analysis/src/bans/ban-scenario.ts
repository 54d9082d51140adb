import { counted, required, type Build } from '@fray/abi';
import type { Scenario } from '@fray/checker';
import type { CompileOptions } from '@fray/compiler';
import { compileToRun, InputError, type Selected } from '@fray/game';
import { writeText } from '@fray/parser';
import type { BattleRows, RunRequest } from '@fray/runner';
import { ALPHA, alphaPerLook, doublingLooks, square, zScore } from '@fray/stats';
import { listed } from '@fray/tables';
import { AnalysisRun } from '../sampling/analysis-run.ts';
import { eachVariant } from '../sampling/variant-groups.ts';
import type { Ban, BanOptions } from './ban.ts';
import { candidatesIn, knobsFor, offersIn, type Candidate } from './candidates.ts';
import { race, stillRunning, type PlayWins } from './race.ts';
import { rankBans } from './ranking.ts';

const FIRST_LOOK = 1024;
const USUAL_PRECISION = 0.01;

/** So many battles show what a team is offered, and fewer whether a ban leaves it with the option all the same. */
const PILOT = { whole: 4096, ban: 256 };

export interface Found {
  bans: Ban[];
  notes: string[];
}

/** `runs` from the caller is exact. The scenario's own is the most that any ban gets. */
function looksOf(
  analysis: AnalysisRun,
  options: BanOptions,
  scenario: Scenario,
): { looks: number[]; precision: number } {
  const precision = options.precision ?? scenario.precision ?? USUAL_PRECISION;
  if (options.runs !== undefined) return { looks: [options.runs], precision };
  const enough = Math.ceil(square(zScore(ALPHA / 16) / precision));
  const most = Math.min(
    analysis.budget.maxRuns,
    (options.precision === undefined ? scenario.runs : undefined) ?? enough,
  );
  return { looks: doublingLooks(most, FIRST_LOOK), precision };
}

export async function banInScenario(
  selected: Selected,
  analysis: AnalysisRun,
  options: BanOptions,
  found: Found,
): Promise<void> {
  const { game, scenario } = selected;
  const compile = (more: CompileOptions): Build =>
    compileToRun(game, { ...scenario, measures: [] }, { bans: true, ...more });
  const [plain, counting] = [compile({}), compile({ figures: ['choices'], tallies: true })];
  const [sampler, seed] = [analysis.samplerOf(selected), analysis.seedOf(scenario)];
  const effort = looksOf(analysis, options, scenario);
  const only = [options.only ?? []].flat().map((name) => name.normalize());
  for (const { title, variants } of eachVariant(plain)) {
    const variant = required(variants[0]);
    const about = `scenario ${writeText(scenario.name)}${title && ` with ${title}`}`;
    const seat = options.team === undefined ? 0 : variant.teams.indexOf(options.team.normalize());
    if (seat < 0 || seat >= variant.contenders) {
      found.notes.push(`${about} has no team \`${options.team}\``);
      continue;
    }
    const request = (build: Build, candidate: Candidate | undefined, battles: number): RunRequest => ({
      build,
      knobs: knobsFor(build, seat, candidate),
      seed,
      variants: [variant.index],
      battles,
    });
    await analysis.begin(scenario.name);
    const pilot = await sampler.play({
      ...request(counting, undefined, Math.min(PILOT.whole, required(effort.looks.at(-1)))),
      details: true,
    });
    const offeredUnder = async (candidate: Candidate): Promise<string[]> => {
      const tally = await sampler
        .play(request(counting, candidate, Math.min(PILOT.ban, pilot.battles)))
        .catch((error: unknown) => {
          // The race meets the failure again, and tells of it.
          if (!(error instanceof InputError)) throw error;
        });
      return (tally ? offersIn(tally, seat) : []).flatMap(({ path: [decision = '', option] }) =>
        option === candidate.option ? [decision] : [],
      );
    };
    const candidates = await candidatesIn(
      { scenario, build: counting, variant, seat, pilot, offeredUnder },
      only,
    );
    const play: PlayWins = async (candidate, skip, battles) => {
      const wins = new Uint8Array(battles);
      const onRows = ({ first, outcomes }: BattleRows): void =>
        outcomes.forEach((outcome, at) => (wins[first - skip - 1 + at] = Number(outcome === seat)));
      await analysis.begin(`${scenario.name}: ${candidate ? `without ${candidate.option}` : 'as it is'}`);
      await sampler.play({ ...request(plain, candidate, battles), skip, onRows });
      return wins;
    };
    const field = await race(candidates, play, effort, ({ option }, { problems: [problem] }) =>
      found.notes.push(`${about} cannot do without ${option}: ${problem?.message}`),
    );
    // Which items a team ever holds is not known, so those that may never be in play are kept out of the ranking.
    const idle = field.filter(
      ({ candidate, lost, gained }) => candidate.cause === 'item' && lost + gained === 0,
    );
    if (idle.length > 0)
      found.notes.push(
        `no battle of ${about} ends otherwise without ${listed(idle.map(({ candidate }) => candidate.option))}`,
      );
    const alpha = alphaPerLook(effort.looks.length);
    const isCutShort = options.runs === undefined && stillRunning(field, alpha, effort.precision).length > 0;
    if (isCutShort)
      found.notes.push(
        `${about} stops at ${counted(required(effort.looks.at(-1)), 'battle')}, with some worths still rough; ${options.precision === undefined ? '--precision 1%' : 'a higher --max-runs'} plays on`,
      );
    const place = { scenario: scenario.name, variant: title, team: required(variant.teams[seat]) };
    for (const ban of rankBans(
      field.filter((each) => !idle.includes(each)),
      offersIn(pilot, seat),
      alpha,
    ))
      found.bans.push({ ...place, ...ban });
  }
}

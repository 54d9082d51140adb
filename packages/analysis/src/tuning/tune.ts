import { required } from '@fray/abi';
import type { Program, Scenario } from '@fray/checker';
import { square } from '@fray/stats';
import { compileForOdds, solveVariant, type Pause } from '../exact/solve.ts';
import { aimsOf, bestSoFar, effortOf, settingsOf, type Attempts } from './attempts.ts';
import { originOf, valuesAt } from './axes.ts';
import { closestPoint, distanceOf, type Measure } from './closest.ts';
import { missOf, pullOf, type Goal, type Standing } from './goals.ts';
import { worstMiss, type Assess } from './landscape.ts';
import { freshAttempt, prepareSearch, withTuned, type TuneRequest } from './request.ts';
import { search } from './search.ts';
import type { Proposal, Tuning } from './tuning.ts';

/** Standard errors per tolerance: while searching, and when confirming. */
const SEARCHING = 5;
const CONFIRMING = 7;
const SLOPE_TRIALS = 4096;
const MOST_CONFIRMATIONS = 3;
/** Exact odds are a bonus here, so they get about a second. */
const QUICK_SOLVE = 0.3;

/** A point far from its aims needs only a rough figure. The last clause ends a percentile that will not settle. */
function isKnown(standings: Standing[], errors: number, precision: number): boolean {
  const worst = standings.reduce((most, standing) => Math.max(most, Math.abs(missOf(standing))), 1);
  return standings.every(
    ({ error, goal, trials }) =>
      error * errors <= worst * goal.tolerance || trials >= square(errors / precision),
  );
}

/** Whether a tolerance holds so many standard errors of every aim. */
function hasErrorsWithin(standings: Standing[], errors: number, precision: number): boolean {
  return standings.every(
    ({ error, goal, trials }) =>
      error * errors <= goal.tolerance || trials * square(precision) >= square(errors),
  );
}

function isMet({ aims }: Proposal): boolean {
  return aims.every(({ met }) => met);
}

function isClearlyCloser(one: Proposal, other: Proposal): boolean {
  return distanceOf(one.aims).most < distanceOf(other.aims).least;
}

function isSurelyMet({ aims }: Proposal): boolean {
  return aims.every(({ aim, tolerance, low, high }) => low >= aim - tolerance && high <= aim + tolerance);
}

export async function tuneScenario(request: TuneRequest): Promise<Tuning> {
  const attempts: Attempts = new Map();
  try {
    const { kind, proposals } = await propose(request, attempts);
    const { scenario, ...effort } = effortOf(request.scenario, attempts);
    return { scenario, kind, proposals, ...effort };
  } catch (error) {
    const best = bestSoFar(request.scenario, attempts);
    const { scenario, ...effort } = effortOf(request.scenario, attempts);
    if (best) request.onStopped?.({ scenario, kind: 'unfinished', proposals: [best], ...effort });
    throw error;
  }
}

async function propose(
  request: TuneRequest,
  attempts: Attempts,
): Promise<Pick<Tuning, 'kind' | 'proposals'>> {
  const { precision } = request;
  const { current, axes, goals, attemptAt } = prepareSearch(request, attempts);
  const assess: Assess = async (point, purpose) => {
    const standings = await attemptAt(point).sampleUntil(
      (soFar) =>
        isKnown(soFar, SEARCHING, precision) &&
        (purpose === 'miss' || soFar.every(({ trials }) => trials >= SLOPE_TRIALS)),
    );
    return { point, misses: standings.map(missOf), pulls: standings.map(pullOf) };
  };
  const measure: Measure = async (point, error) =>
    distanceOf(
      aimsOf(await attemptAt(point).sampleUntil((soFar) => hasErrorsWithin(soFar, 1 / error, precision))),
    );

  const confirmations = new Map<string, Promise<Proposal>>();
  const confirmed = (values: number[], isExactWanted: boolean): Promise<Proposal> => {
    const key = [...values, isExactWanted].join();
    const proposal = confirmations.get(key) ?? confirm(request, goals, values, isExactWanted);
    confirmations.set(key, proposal);
    return proposal;
  };

  const present = current.filter((value) => value !== undefined);
  const hasStart = present.length === axes.length;
  if (hasStart && worstMiss(await assess(originOf(axes), 'miss')) <= 1) {
    const unchanged = await confirmed(present, false);
    if (isSurelyMet(unchanged)) return { kind: 'met', proposals: [unchanged] };
  }

  const { ranked, crossing } = await search(axes, assess);
  // After the smallest change, the safest ones, in case fresh dice do not bear it out.
  const hopefuls = ranked.filter((each) => worstMiss(each) <= 1.4);
  const safest = hopefuls.slice(1).sort((a, b) => worstMiss(a) - worstMiss(b));
  let narrowlyMet: Proposal | undefined;
  for (const { point } of [...hopefuls.slice(0, 1), ...safest].slice(0, MOST_CONFIRMATIONS)) {
    const proposal = await confirmed(valuesAt(axes, point), false);
    if (isSurelyMet(proposal)) return { kind: 'met', proposals: [proposal] };
    if (isMet(proposal)) narrowlyMet ??= proposal;
  }
  if (narrowlyMet) return { kind: 'met', proposals: [narrowlyMet] };

  const ends = crossing ? [crossing.short, crossing.past] : [];
  const neighbours = [];
  for (const point of ends.map((end) => end.point).sort(([a = 0], [b = 0]) => a - b)) {
    neighbours.push(await confirmed(valuesAt(axes, point), true));
  }
  const met = neighbours.find(isMet);
  if (met) return { kind: 'met', proposals: [met] };
  // An outcome may jump over its aim in one place, and come nearer to it in another.
  const isJumpNearest = ends.some((end) => ranked.every((other) => worstMiss(other) >= worstMiss(end)));
  if (isJumpNearest) return { kind: 'between', proposals: neighbours };

  const point = await closestPoint(
    axes,
    ranked.map((each) => each.point),
    measure,
  );
  const found = await confirmed(valuesAt(axes, point ?? originOf(axes)), true);
  const start = hasStart ? await confirmed(present, true) : found;
  const closest = isClearlyCloser(found, start) || (isMet(found) && !isMet(start)) ? found : start;
  if (isMet(closest)) return { kind: 'met', proposals: [closest] };
  return neighbours.every((neighbour) => isClearlyCloser(closest, neighbour))
    ? { kind: 'missed', proposals: [closest] }
    : { kind: 'between', proposals: neighbours };
}

async function confirm(
  request: TuneRequest,
  goals: Goal[],
  values: number[],
  isExactWanted: boolean,
): Promise<Proposal> {
  const { program, scenario, pause, precision } = request;
  const tuned = withTuned(scenario, values);
  let standings = isExactWanted ? await solveGoals(program, tuned, goals, pause) : undefined;
  let battles: number | undefined;
  if (!standings) {
    const attempt = freshAttempt(request, goals, values);
    // The size depends on the noise alone, not on the miss, so the plain 95% interval holds.
    standings = await attempt.sampleUntil((soFar) => hasErrorsWithin(soFar, CONFIRMING, precision));
    battles = attempt.battles;
  }
  return { values: settingsOf(scenario, values), aims: aimsOf(standings), battles };
}

async function solveGoals(
  program: Program,
  scenario: Scenario,
  goals: Goal[],
  pause: Pause,
): Promise<Standing[] | undefined> {
  const [goal] = goals;
  const [variant, ...others] = goal?.group.variants ?? [];
  if (!goal || !variant || goals.length > 1 || others.length > 0) return undefined;
  const { quantity } = goal;
  if (
    quantity.kind === 'percentile' ||
    quantity.kind === 'figure' ||
    (quantity.kind === 'mean' && quantity.measure !== 'rounds')
  ) {
    return undefined;
  }
  const odds = await solveVariant(compileForOdds(program, scenario), variant.index, pause, QUICK_SOLVE);
  if (odds.kind === 'refused') return undefined;
  const value =
    quantity.kind === 'win_rate'
      ? required(odds.wins[variant.teams.indexOf(quantity.team)])
      : { draw_rate: odds.draw, timeout_rate: odds.timeout, mean: odds.meanRounds }[quantity.kind];
  return [{ goal, value, low: value, high: value, error: 0, trials: Infinity }];
}

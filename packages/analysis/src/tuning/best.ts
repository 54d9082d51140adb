import { required } from '@fray/abi';
import type { Scenario } from '@fray/checker';
import { square, type Interval } from '@fray/stats';
import { aimsOf, effortOf, settingsOf, type Attempts } from './attempts.ts';
import { valuesAt } from './axes.ts';
import { NoSample, type Attempt } from './goals.ts';
import { heightOf, isClearlyAbove, type Seeks } from './heights.ts';
import { freshAttempt, prepareSearch, type TuneRequest } from './request.ts';
import { findSummit } from './summit.ts';
import type { Proposal, Tuning } from './tuning.ts';

/** The search's last heat gives a rate a standard error of at most this share of the precision. */
const ERROR = 0.5;
/** On fresh dice, as shares of that heat's battles: the winner and the present values, and all rivals together. */
const CONFIRMING = { each: 2, rivals: 24 };
/** A statistic to which few battles give a sample gets up to this many times the battles. */
const PATIENCE = 8;

interface Setting {
  values: number[];
  attempt: Attempt;
}

function proposalOf(scenario: Scenario, seeks: Seeks, { values, attempt }: Setting): Proposal {
  const worst = heightOf(attempt.standings, seeks).value;
  const aim = seeks === 'highest' ? worst : -worst;
  const aims = aimsOf(attempt.standings).map((each) => ({ ...each, aim, tolerance: 0, met: true }));
  return { values: settingsOf(scenario, values), aims, battles: attempt.battles };
}

function inOrder({ values: ones }: Setting, { values: others }: Setting): number {
  return ones.reduce((order, value, at) => order || value - required(others[at]), 0);
}

/** The search picks a winner on shared dice. Only fresh dice then give its figure, and say what it is better than. */
export async function tuneForBest(request: TuneRequest, seeks: Seeks): Promise<Tuning> {
  const { scenario } = request;
  const attempts: Attempts = new Map();
  try {
    const found = await propose(request, seeks, attempts);
    const { scenario: name, ...effort } = effortOf(scenario, attempts);
    return { scenario: name, kind: 'best', seeks, ...found, ...effort };
  } catch (error) {
    // Rough figures flatter, so the best so far is the one whose worst case is best.
    const [best] = [...attempts.values()]
      .filter(({ attempt }) => attempt.standings.length > 0)
      .map((setting) => ({ setting, least: heightOf(setting.attempt.standings, seeks).low }))
      .sort((a, b) => b.least - a.least || 0);
    const proposals = best ? [proposalOf(scenario, seeks, best.setting)] : [];
    if (best) request.onStopped?.({ ...effortOf(scenario, attempts), kind: 'unfinished', seeks, proposals });
    throw error;
  }
}

async function propose(
  request: TuneRequest,
  seeks: Seeks,
  attempts: Attempts,
): Promise<Pick<Tuning, 'proposals' | 'ties' | 'present'>> {
  const { scenario, precision } = request;
  const { current, axes, goals, attemptAt } = prepareSearch(request, attempts);
  const groups = new Set(goals.map(({ group }) => group)).size;
  const heightIn = ({ attempt }: Setting): Interval => heightOf(attempt.standings, seeks);

  let lack = new NoSample('no battle gives a sample for its aim');
  if (goals.length === 0) throw lack;
  /** How long it plays does not depend on how well it does, so the plain intervals hold. */
  const play = async (attempt: Attempt, share: number): Promise<Interval | undefined> => {
    const wanted = share * square(0.5 / (ERROR * precision));
    try {
      const standings = await attempt.sampleUntil(
        (soFar) =>
          soFar.every(({ trials }) => trials >= wanted) || attempt.battles >= PATIENCE * wanted * groups,
      );
      return heightOf(standings, seeks);
    } catch (error) {
      if (!(error instanceof NoSample)) throw error;
      lack = error;
      return undefined;
    }
  };

  const summit = await findSummit(axes, (point, share) => play(attemptAt(point), share));
  if (!summit) throw lack;
  const top = required(await play(attemptAt(summit), 1));
  const tried = [...attempts.values()].filter(({ attempt }) => attempt.standings.length > 0);
  const rivals = tried.filter((each) => !isClearlyAbove(top, heightIn(each), tried.length));

  const fresh = new Map<string, Setting>();
  const confirmed = async (values: number[], share: number): Promise<Setting | undefined> => {
    const setting = fresh.get(values.join()) ?? { values, attempt: freshAttempt(request, goals, values) };
    if (!(await play(setting.attempt, share))) return undefined;
    fresh.set(values.join(), setting);
    return setting;
  };
  const winner = await confirmed(valuesAt(axes, summit), CONFIRMING.each);
  if (!winner) throw lack;
  const known = current.filter((value) => value !== undefined);
  const present = known.length === axes.length ? await confirmed(known, CONFIRMING.each) : undefined;
  for (const { values } of rivals) {
    await confirmed(values, Math.min(CONFIRMING.each, CONFIRMING.rivals / rivals.length));
  }

  const isAllowed = ({ values }: Setting): boolean =>
    scenario.tunes.every(({ low, high }, at) => required(values[at]) >= low && required(values[at]) <= high);
  const field = [...fresh.values()].filter(isAllowed);
  const isBeaten = (one: Setting): boolean =>
    field.some((other) => isClearlyAbove(heightIn(other), heightIn(one), Math.max(field.length - 1, 1)));
  const unbeaten = field.filter((each) => !isBeaten(each));
  const best =
    [present, winner].find((each) => each && unbeaten.includes(each)) ??
    required(unbeaten.toSorted((a, b) => heightIn(b).value - heightIn(a).value)[0]);
  const described = (setting: Setting): Proposal => proposalOf(scenario, seeks, setting);
  return {
    proposals: [described(best)],
    ties: unbeaten
      .filter((each) => each !== best)
      .sort(inOrder)
      .map(described),
    ...(present && present !== best && { present: described(present) }),
  };
}

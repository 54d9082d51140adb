import { DRAW, required, TIMEOUT, type Build } from '@fray/abi';
import type { Variant } from '@fray/engine';
import { meanChange, measuresOf, mergePairedTallies, rateChange } from '@fray/runner';
import {
  alphaPerLook,
  fewestTrialsOf,
  meanOf,
  normalEstimate,
  pairedRateDifference,
  square,
} from '@fray/stats';
import { nameOf, type Quantity } from '../sampling/quantities.ts';
import { looksFor, type Budget } from '../sampling/sample.ts';
import { seedFor, type Sampler } from '../sampling/source.ts';
import { contendersOf, type VariantGroup } from '../sampling/variant-groups.ts';
import { shareChange, shiftBy, type Match, type Shift } from './changes.ts';
import { figureShifts, type FigureShifts } from './figures.ts';

const FIRST_LOOK = 1024;

export interface Pairing {
  sampler: Sampler;
  seed: number;
  before: Build;
  after: Build;
  /** Where one build serves for both. */
  knobs?: { before: number[]; after: number[] };
  /** Without `runs`, battles are played until every win rate's change is known to `precision`. */
  budget: Budget & { precision?: number };
}

/** A battle that ends differently on the same dice. An ending is a winner's name, `draw` or `timeout`. */
export interface Flip {
  battle: number;
  seed: number;
  before: { variant: Variant; outcome: number };
  after: { variant: Variant; outcome: number };
}

export interface PairedShifts {
  shifts: Shift[];
  /** Of each pairing, where the builds count any. */
  figures: FigureShifts[];
  battles: number;
  flipped: number;
  flip: Flip | undefined;
}

/** A team keeps its name if it can, and otherwise is taken to have been renamed in its seat. */
function earlierOutcome({ before, after }: Match, outcome: number): number {
  if (outcome < 0) return outcome;
  const byName = before.teams.indexOf(after.teams[outcome] ?? '');
  if (byName >= 0) return byName;
  const isTaken = outcome >= before.teams.length || after.teams.includes(before.teams[outcome] ?? '');
  return isTaken ? before.teams.length : outcome;
}

function total<Item>(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

type Measured = Omit<Shift, 'variant' | 'outcome'>;

function rateShift(places: { match: Match; outcome: number }[], alpha: number): Measured {
  const changes = places.map(({ match, outcome }) =>
    rateChange(match.tally, earlierOutcome(match, outcome), outcome),
  );
  const battles = total(places, ({ match }) => match.tally.battles);
  const count = total(places, ({ match: { tally }, outcome }) =>
    total(tally.transitions, (each) => (each.after === outcome ? each.battles : 0)),
  );
  const [gained, lost] = [total(changes, (each) => each.gained), total(changes, (each) => each.lost)];
  const difference = shiftBy(pairedRateDifference(gained, lost, battles, alpha));
  return {
    unit: 'rate',
    before: (count - gained + lost) / battles,
    after: count / battles,
    battles,
    ...difference,
  };
}

/** Over a league, this is the mean of its pairings' means. */
function meanShift(matches: Match[], name: string, build: Build, alpha: number): Measured | undefined {
  const parts = matches.flatMap(({ tally }) => {
    const change = meanChange(tally, name);
    const samples = measuresOf(tally.after, build.catalogue).get(name);
    if (!change || !samples) return [];
    return {
      ...change,
      after: required(meanOf(samples)),
      battles: tally.battles,
      trials: fewestTrialsOf(samples),
    };
  });
  if (parts.length === 0) return undefined;
  const change = total(parts, (part) => part.value) / parts.length;
  const error = Math.sqrt(total(parts, (part) => square(part.error))) / parts.length;
  const after = total(parts, (part) => part.after) / parts.length;
  const battles = total(parts, (part) => part.battles);
  const interval = build.catalogue.trueOrFalse.includes(name)
    ? shareChange(
        change,
        error,
        total(parts, (part) => part.trials),
        alpha,
      )
    : normalEstimate(change, error, alpha);
  return {
    unit: 'number',
    before: after - change,
    after,
    battles,
    ...shiftBy(interval),
  };
}

function shiftsOf(matches: Match[], title: string, build: Build, alpha: number): Shift[] {
  const shifts: Shift[] = [];
  const add = (quantity: Quantity, measured: Measured | undefined): void => {
    if (measured) shifts.push({ variant: title, outcome: nameOf(quantity), ...measured });
  };
  const teams = contendersOf({ title, variants: matches.map(({ after }) => after) });
  const places = new Map(teams.map((team) => [team, [] as { match: Match; outcome: number }[]]));
  for (const match of matches) {
    match.after.teams.forEach((team, outcome) => places.get(team)?.push({ match, outcome }));
  }
  for (const [team, seats] of places) add({ kind: 'win_rate', team }, rateShift(seats, alpha));
  for (const [kind, outcome] of [
    ['draw_rate', DRAW],
    ['timeout_rate', TIMEOUT],
  ] as const) {
    const shift = rateShift(
      matches.map((match) => ({ match, outcome })),
      alpha,
    );
    if (shift.before > 0 || shift.after > 0) add({ kind }, shift);
  }
  for (const measure of ['rounds', ...build.catalogue.measures, ...build.catalogue.records]) {
    add({ kind: 'mean', measure }, meanShift(matches, measure, build, alpha));
  }
  return shifts;
}

/** The example is of the commonest way in which battles flipped, so that it shows the change and not the noise. */
function flipsOf(matches: Match[], seed: number): Pick<PairedShifts, 'flipped' | 'flip'> {
  const flips = matches.flatMap((match) =>
    match.tally.transitions
      .filter((each) => each.before !== earlierOutcome(match, each.after))
      .map((each) => ({ ...each, match })),
  );
  const [commonest] = flips.sort((a, b) => b.battles - a.battles || a.firstBattle - b.firstBattle);
  return {
    flipped: total(flips, (each) => each.battles),
    flip: commonest && {
      battle: commonest.firstBattle,
      seed: seedFor(seed, commonest.match.after),
      before: { variant: commonest.match.before, outcome: commonest.before },
      after: { variant: commonest.match.after, outcome: commonest.after },
    },
  };
}

/** Plays two groups battle by battle on the same dice. Of a league, the pairings that both have count. */
export async function comparePaired(
  earlier: VariantGroup,
  later: VariantGroup,
  pairing: Pairing,
): Promise<PairedShifts> {
  const { sampler, seed, budget } = pairing;
  const keyOf = (variant: Variant): string => (variant.pairing ? JSON.stringify(variant.teams) : '');
  const partners = new Map(earlier.variants.map((variant) => [keyOf(variant), variant]));
  const looks = looksFor(later, budget, FIRST_LOOK);
  const matches = new Map<Variant, Match>();
  let shifts: Shift[] = [];
  let played = 0;

  for (const look of looks) {
    for (const after of later.variants) {
      const before = partners.get(keyOf(after));
      if (!before) continue;
      const added = await sampler.compare({
        before: { build: pairing.before, knobs: pairing.knobs?.before },
        after: { build: pairing.after, knobs: pairing.knobs?.after },
        seed: seedFor(seed, after),
        variants: [[before.index, after.index]],
        skip: played,
        battles: look - played,
      });
      const soFar = matches.get(after)?.tally;
      matches.set(after, { before, after, tally: soFar ? mergePairedTallies(soFar, added) : added });
    }
    if (matches.size === 0) break;
    played = look;
    shifts = shiftsOf([...matches.values()], later.title, pairing.after, alphaPerLook(looks.length));
    const rates = shifts.filter(({ unit }) => unit === 'rate');
    if (rates.every(({ low, high }) => (high - low) / 2 <= (budget.precision ?? 0))) break;
  }
  const figures = [...matches.values()].map((match) =>
    figureShifts(match, later.title, alphaPerLook(looks.length)),
  );
  return { shifts, figures, battles: played * matches.size, ...flipsOf([...matches.values()], seed) };
}

import type { Expression, Level, Roster, Template } from '@fray/checker';
import { alternatives, boardOf, isJourney, rostersByTeam, type Plan } from '../plan.ts';
import type { Facts } from './facts.ts';

/** A set of seats is one 32-bit word. */
const MAX_SEATS = 32;

/** Who can be in one place of the line-up, over all variants and stages: the templates, by team. */
export type Seat = Map<number, Set<Template>>;

type CountOf = (count: Expression) => number | undefined;

function lineupOf(roster: Roster, countOf: CountOf): Template[] | undefined {
  const lineup: Template[] = [];
  for (const { template, count } of roster.entries) {
    const copies = count ? countOf(count) : 1;
    if (copies === undefined || !Number.isInteger(copies) || copies < 0 || copies > MAX_SEATS)
      return undefined;
    lineup.push(...Array<Template>(copies).fill(template));
  }
  return lineup;
}

function occupantsOf(level: Level | undefined): Template[] {
  return level?.occupants.map(({ template }) => template) ?? [];
}

function foeLineups(plan: Plan, facts: Facts, countOf: CountOf): (Template[] | undefined)[] {
  const contest = plan.trial?.contest;
  const board = boardOf(contest);
  if (!isJourney(contest)) return board ? alternatives(board).map(occupantsOf) : [];
  const met = facts.foes
    .all()
    .map(({ roster, level }) => lineupOf(roster, countOf)?.concat(occupantsOf(level)));
  return [...facts.levels.all().map(occupantsOf), ...met];
}

/**
 * The seats, if the line-ups are small and nobody joins later. A list of units is then a word of bits,
 * and much about each unit is known as the code is written.
 */
export function seatsOf(plan: Plan, facts: Facts, countOf: CountOf): Seat[] | undefined {
  if (!plan.specialise || !plan.trial || facts.features.has('newcomers')) return undefined;
  const teams = rostersByTeam(plan.trial.contest).map((rosters) =>
    rosters.map((each) => lineupOf(each, countOf)),
  );
  const seats: Seat[] = [];
  let starts = new Set([0]);
  for (const [team, lineups] of [...teams, foeLineups(plan, facts, countOf)].entries()) {
    const ends = new Set<number>();
    for (const lineup of lineups) {
      for (const start of starts) {
        if (!lineup || start + lineup.length > MAX_SEATS) return undefined;
        ends.add(start + lineup.length);
        lineup.forEach((template, at) => {
          const seat = (seats[start + at] ??= new Map<number, Set<Template>>());
          seat.set(team, (seat.get(team) ?? new Set<Template>()).add(template));
        });
      }
    }
    starts = ends;
  }
  return seats;
}

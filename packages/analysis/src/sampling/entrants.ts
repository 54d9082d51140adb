import type { Roster, Scenario } from '@fray/checker';

export interface Entrant {
  roster: Roster;
  team: string;
  seat: number;
  isSwept: boolean;
}

/** Every roster that can start a battle of the scenario. */
export function entrantsOf({ contest }: Scenario): Entrant[] {
  const named = (roster: Roster, seat: number, isSwept = false): Entrant => ({
    roster,
    team: roster.name,
    seat,
    isSwept,
  });
  if (contest.kind === 'league') return contest.entrants.map((roster, seat) => named(roster, seat));
  return ('sides' in contest ? contest.sides : [contest.side]).flatMap(({ roster: side }, seat) => {
    if (side.kind === 'fixed') return [named(side.value, seat)];
    if (side.kind === 'rosters') return side.values.map((roster) => named(roster, seat, true));
    return side.set.rosters.map((roster) => ({ roster, team: side.set.name, seat, isSwept: false }));
  });
}

import { required, WEIGHED, type PlayerImports, type Players } from '@fray/abi';
import { Machine } from '../machine.ts';
import { Learned, type Coach } from './learned.ts';
import { Optimal } from './optimal.ts';
import type { Weighed } from './racing.ts';
import { Search } from './search.ts';

/** How many of the options weighed an explanation shows. */
const MOST_EXPLAINED = 4;

/** The engine's side of `search`, `learned` and `optimal`, for one machine. */
export class AutomaticPlayers {
  readonly search: Search | undefined;
  readonly imports: PlayerImports;

  constructor(machine: Machine, players: Players, coach: Coach | undefined) {
    const learned = players.learned && new Learned(machine.build, coach);
    const optimal = players.optimal && new Optimal(machine, players.optimal);
    const search = (this.search =
      players.searches && machine.build.addresses.suspension ? new Search(machine, learned) : undefined);
    let last: { weighed(): Weighed[] } | undefined;
    this.imports = {
      ended: (team, goal, progress) =>
        search?.playout ? search.ended(team, goal, progress) : coach?.ended(team, goal, progress),
      weighed(rank, column) {
        const {
          position = -1,
          worth = 0,
          playouts = 0,
        } = last?.weighed().slice(0, MOST_EXPLAINED)[rank] ?? {};
        return column === WEIGHED.position ? position : column === WEIGHED.worth ? worth : playouts;
      },

      search: (team, count, pass, playouts, advice, basis) =>
        search?.ask({ team, count, pass, playouts, advice, basis }),
      steer: (team, count, advice, basis) => required(search).steer(team, count, advice, basis),
      playout: () => search?.playout ?? 0,
      searched: () => required((last = search)).option,

      // From one module straight to the other.
      seePart: learned?.network.sums.seePart ?? ignore,
      see: learned?.network.sums.see ?? ignore,
      seenPosition(team, progress, isReal) {
        learned?.seenPosition(team, progress, isReal !== 0);
        return Number(search?.cuts(team) ?? false);
      },
      seenOption: (tries) => learned?.seenOption(tries),
      learned: (luck) => required((last = learned)).choose(luck),

      markPart: (part) => optimal?.marks.beginPart(part),
      mark: (family, first, second, value) => optimal?.marks.mark(family, first, second, value),
      optimal: (team, count) => required((last = optimal)).choose(team, count),
    };
  }
}

function ignore(): void {}

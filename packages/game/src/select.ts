import type { Scenario } from '@fray/checker';
import { writeText } from '@fray/parser';
import { diagnosedError, inputError } from './errors.ts';
import { programOf, type Game } from './game.ts';
import { unknownName } from './unknown-name.ts';

export interface Selected {
  readonly game: Game;
  readonly scenario: Scenario;
}

/** The named scenarios, or all of them, in the order of the files. */
export function selectScenarios(games: readonly Game[], names?: string | readonly string[]): Selected[] {
  const all = games.flatMap((game) => programOf(game).scenarios.map((scenario) => ({ game, scenario })));
  const place = games.length === 1 ? games[0]?.file : 'these files';
  if (all.length === 0) {
    throw inputError(
      `there is no scenario in ${place}`,
      'add one, such as: scenario "Duel" { battle A vs B }',
    );
  }
  const wanted = [names ?? []].flat().map((name) => String(name).normalize());
  const known = all.map(({ scenario }) => scenario.name);
  const missing = wanted.find((name) => !known.includes(name));
  if (missing !== undefined)
    throw unknownName(`there is no scenario \`${missing}\` in ${place}`, missing, known);
  return wanted.length === 0 ? all : all.filter(({ scenario }) => wanted.includes(scenario.name));
}

/** What a command needs of a scenario, and what it says where that is lacking. */
export interface Fitness {
  fits(scenario: Scenario): boolean;
  noneFits: string;
  unfit(name: string): string;
  example: string;
}

/** The named scenarios, which must all fit, or else all that do. */
export function selectFitting(
  game: Game,
  names: string | readonly string[] | undefined,
  { fits, noneFits, unfit, example }: Fitness,
): Selected[] {
  const areNamed = [names ?? []].flat().length > 0;
  const chosen = selectScenarios([game], names).filter(({ scenario }) => areNamed || fits(scenario));
  if (chosen.length === 0) throw inputError(noneFits, example);
  const other = chosen.find(({ scenario }) => !fits(scenario))?.scenario;
  if (!other) return chosen;
  throw diagnosedError(
    [{ severity: 'error', message: unfit(writeText(other.name)), span: other.contest.span, hint: example }],
    programOf(game).sources,
  );
}

/** The named scenario, or the only one. */
export function selectScenario(game: Game, name?: string | readonly string[]): Scenario {
  const [first, ...others] = selectScenarios([game], name);
  if (first && others.length === 0) return first.scenario;
  throw unknownName(`${game.file} has several scenarios; name one with --scenario`, '', game.scenarios);
}

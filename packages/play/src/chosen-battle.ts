import { DRAW, TIMEOUT, type Build } from '@fray/abi';
import type { Scenario } from '@fray/checker';
import { compileScenario } from '@fray/compiler';
import { describeVariant, type BattleResult } from '@fray/engine';
import { chooseVariant, explaining, programOf, selectScenario, wholeOption, type Game } from '@fray/game';
import type { Ending } from './log/ending.ts';

/** Names one battle of a run. */
export interface BattleOptions {
  /** Needed when the game has several. */
  readonly scenario?: string;
  /** A number from 1, or a title such as `Bo.attack=3` or `Ana vs Bo`. Needed when there are several. */
  readonly variant?: number | string;
  /** From 1, and 1 unless given. */
  readonly battle?: number;
  readonly seed?: number;
}

/** One battle, compiled to be told event by event. */
export interface ChosenBattle {
  readonly game: Game;
  readonly scenario: Scenario;
  readonly build: Build;
  /** From 0. */
  readonly variant: number;
  readonly seed: number;
  readonly battle: number;
}

const builds = { tactics: new WeakMap<Scenario, Build>(), caller: new WeakMap<Scenario, Build>() };

/** Compiled once, however many battles of the scenario are played. */
export function toldBuild(game: Game, scenario: Scenario, decisions: keyof typeof builds): Build {
  const build =
    builds[decisions].get(scenario) ??
    explaining(game, () => compileScenario(programOf(game), scenario, { events: true, decisions }));
  builds[decisions].set(scenario, build);
  return build;
}

export function chooseBattle(
  game: Game,
  options: BattleOptions,
  decisions: keyof typeof builds,
): ChosenBattle {
  const scenario = selectScenario(game, options.scenario);
  const seed = wholeOption('seed', options.seed ?? scenario.seed, 0);
  const battle = wholeOption('battle', options.battle ?? 1, 1);
  const build = toldBuild(game, scenario, decisions);
  return { game, scenario, build, variant: chooseVariant(build, options.variant), seed, battle };
}

export function endingOf(
  { build, variant }: ChosenBattle,
  { outcome, rounds, measures }: BattleResult,
): Ending {
  const { teams, contenders } = describeVariant(build, variant);
  const decided = outcome < contenders ? 'win' : 'loss';
  return {
    contest: build.catalogue.contest,
    outcome: outcome === TIMEOUT ? 'timeout' : outcome === DRAW ? 'draw' : decided,
    team: teams[decided === 'win' ? outcome : 0],
    isAlone: contenders === 1,
    rounds,
    measures: build.catalogue.measures.map((name, at) => [name, measures[at]]),
  };
}

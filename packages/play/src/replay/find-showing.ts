import { DRAW, TIMEOUT, type BattleEvent } from '@fray/abi';
import { createTracer, describeVariant, type BattleView } from '@fray/engine';
import { explaining, matchingVariants, selectScenario, type Game } from '@fray/game';
import { occasionalPause } from '@fray/runner';
import type { Sought } from '@fray/tables';
import { toldBuild } from '../chosen-battle.ts';
import { findBattle, findOutcome, searchedRuns, type FindOptions, type FoundBattle } from './find-battle.ts';

type ByEvent = Exclude<Sought, { kind: 'battle' | 'win' | 'loss' | 'draw' | 'timeout' | 'condition' }>;

function shows(sought: ByEvent, event: BattleEvent, view: BattleView): boolean {
  const isNamed = (text: string): boolean => text === sought.name || text.startsWith(`${sought.name} (`);
  const isOf = (name: string, template: string | undefined): boolean =>
    template === undefined || view.units().some((unit) => unit.name === name && unit.template === template);
  switch (sought.kind) {
    case 'lost-stage':
      return event.kind === 'stage-end' && event.name === sought.name && event.result !== 'cleared';
    case 'death':
      return event.kind === 'death' && isOf(event.unit, sought.name);
    case 'use':
      if (event.kind === 'pick') return isNamed(event.choice);
      if (event.kind === 'status') return event.status === sought.name;
      return (
        event.kind === 'action' &&
        [event.action, ...event.targets].some(isNamed) &&
        isOf(event.unit, sought.unit)
      );
  }
}

/** The first battle of a run that shows what a figure counts. */
export async function findShowing(
  game: Game,
  sought: Sought,
  options: FindOptions,
): Promise<FoundBattle | undefined> {
  if (sought.kind === 'condition') return findBattle(game, sought.text, options);
  if (sought.kind === 'draw' || sought.kind === 'timeout')
    return findOutcome(game, () => (sought.kind === 'draw' ? DRAW : TIMEOUT), options);
  if (sought.kind === 'loss') return findOutcome(game, () => 1, options);
  if (sought.kind === 'win') {
    const { team, against } = sought;
    const seatIn = (teams: string[]): number | undefined =>
      teams.includes(team) && teams.includes(against ?? team) ? teams.indexOf(team) : undefined;
    return findOutcome(game, (build, variant) => seatIn(describeVariant(build, variant).teams), options);
  }

  const scenario = selectScenario(game, options.scenario);
  const build = toldBuild(game, scenario, 'tactics');
  const variants = matchingVariants(build, options.variant);
  const seed = options.seed ?? scenario.seed;
  const found = (variant: number, battle: number): FoundBattle => ({
    scenario: scenario.name,
    variant: variant + 1,
    battle,
    seed,
  });
  if (sought.kind === 'battle') return found(variants[0] ?? 0, sought.battle);

  const tracer = createTracer(build);
  const pauseNowAndThen = occasionalPause(options.signal);
  const last = options.runs ?? searchedRuns(scenario);
  for (let battle = options.from ?? 1; battle <= last; battle++) {
    for (const variant of variants) {
      let isShown = false;
      const listen = (event: BattleEvent, view: BattleView): void =>
        void (isShown ||= shows(sought, event, view));
      explaining(game, () => tracer.trace({ variant, seed, battle }, listen), { scenario, build, seed });
      if (isShown) return found(variant, battle);
      await pauseNowAndThen();
    }
    options.onProgress?.({ done: battle, total: last });
  }
  return undefined;
}

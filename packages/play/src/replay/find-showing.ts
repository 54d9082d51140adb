import { DRAW, TIMEOUT, type BattleEvent } from '@fray/abi';
import { createTracer, describeVariant, type BattleView } from '@fray/engine';
import { explaining, matchingVariants, selectScenario, type Game } from '@fray/game';
import { occasionalPause } from '@fray/runner';
import type { Sought } from '@fray/tables';
import { toldBuild } from '../chosen-battle.ts';
import { isCounted } from '../recording/recorder.ts';
import { findBattle, findOutcome, searchedRuns, type FindOptions, type FoundBattle } from './find-battle.ts';

type ByEvent = Exclude<Sought, { kind: 'battle' | 'win' | 'loss' | 'draw' | 'timeout' | 'condition' }>;

/** `moment` counts events as a recording's steps do: up to the event that shows it, or to the start of the stage that is lost. */
export type Showing = FoundBattle & { moment?: number };

function shows(sought: ByEvent, event: BattleEvent, view: BattleView): boolean {
  const isNamed = (text: string): boolean => text === sought.name || text.startsWith(`${sought.name} (`);
  const isOf = (name: string, template: string | undefined): boolean =>
    template === undefined || view.units().some((unit) => unit.name === name && unit.template === template);
  const isIn = (name: string, team: string | undefined): boolean =>
    team === undefined ||
    view.units().some((unit) => unit.name === name && view.teams()[unit.team]?.name === team);
  switch (sought.kind) {
    case 'lost-stage':
      return event.kind === 'stage-end' && event.name === sought.name && event.result !== 'cleared';
    case 'death':
      return event.kind === 'death' && isOf(event.unit, sought.name);
    case 'use':
      if (event.kind === 'pick') return isNamed(event.choice) && (sought.team ?? event.team) === event.team;
      if (event.kind === 'status') return event.status === sought.name;
      return (
        event.kind === 'action' &&
        [event.action, ...event.targets].some(isNamed) &&
        isOf(event.unit, sought.unit) &&
        isIn(event.unit, sought.team)
      );
  }
}

/** The first battle of a run that shows what a figure counts. */
export async function findShowing(
  game: Game,
  sought: Sought,
  options: FindOptions,
): Promise<Showing | undefined> {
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
      let [heard, stageStart] = [0, 0];
      let moment: number | undefined;
      const listen = (event: BattleEvent, view: BattleView): void => {
        if (event.kind === 'stage') stageStart = heard;
        if (moment === undefined && shows(sought, event, view))
          moment = sought.kind === 'lost-stage' ? stageStart : heard;
        heard += Number(isCounted(event));
      };
      explaining(game, () => tracer.trace({ variant, seed, battle }, listen), { scenario, build, seed });
      if (moment !== undefined) return { ...found(variant, battle), moment };
      await pauseNowAndThen();
    }
    options.onProgress?.({ done: battle, total: last });
  }
  return undefined;
}

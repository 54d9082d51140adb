import { required, type Build } from '@fray/abi';
import type { Contest, Param, Scenario, Side, Sweep, Tactics, TacticsSweep } from '@fray/checker';
import { compileScenario } from '@fray/compiler';
import { firstPosition, type Position } from '@fray/engine';
import { explaining, programOf } from '@fray/game';
import type { ChosenBattle } from '../chosen-battle.ts';

// The scenario is compiled again with every side searching from its own tactics. A search of one playout only takes their
// advice, so that build follows the battle cheaply, and then searches at the one decision that is asked about.

const PLAYOUTS = 200;
/** The other tactics look ahead as they are. */
const SEARCHED_FROM: Tactics['kind'][] = ['default', 'policy', 'learned'];
const builds = new WeakMap<Scenario, Build>();

function withSearch(scenario: Scenario, param: Param): Scenario {
  const playouts = { kind: 'param', param, type: param.type, span: param.span } as const;
  const wrap = (from: Tactics): Tactics =>
    SEARCHED_FROM.includes(from.kind) ? { kind: 'search', playouts, from, label: 'search' } : from;
  const swept = new Map<Sweep, TacticsSweep>();
  for (const sweep of scenario.sweeps)
    if (sweep.kind === 'tactics') swept.set(sweep, { ...sweep, values: sweep.values.map(wrap) });
  const wrapped = <Holder extends Pick<Side, 'tactics'>>({ ...holder }: Holder): Holder => {
    const { tactics } = holder;
    holder.tactics =
      tactics.kind === 'fixed' ? { ...tactics, value: wrap(tactics.value) } : required(swept.get(tactics));
    return holder;
  };
  const own = scenario.contest;
  const contest: Contest =
    own.kind === 'league'
      ? wrapped(own)
      : own.kind === 'battle'
        ? { ...own, sides: own.sides.map(wrapped) }
        : { ...own, side: wrapped(own.side) };
  return { ...scenario, contest, sweeps: scenario.sweeps.map((sweep) => swept.get(sweep) ?? sweep) };
}

function hintBuild({ game, scenario }: ChosenBattle): Build {
  const param: Param = { name: 'playouts', span: scenario.span, type: { kind: 'number' }, value: undefined };
  const knobs = [{ target: { kind: 'param', param } as const, low: 1, high: PLAYOUTS, whole: true }];
  const build =
    builds.get(scenario) ??
    compileScenario(programOf(game), withSearch(scenario, param), { decisions: 'caller', knobs });
  builds.set(scenario, build);
  return build;
}

/** Where these answers, to every decision of every team, lead. Its `policyChoice` is what `search` would do there. */
export function searchedPosition(chosen: ChosenBattle, answers: readonly number[]): Position {
  const { game, variant, seed, battle } = chosen;
  const knobs = [answers.length === 0 ? PLAYOUTS : 1];
  const request = { variant, seed, battle, knobs, deciderOf: () => 'advisedCaller' as const };
  return explaining(game, () =>
    answers.reduce(
      (position, answer, at) => {
        if (at === answers.length - 1) knobs[0] = PLAYOUTS;
        return position.question ? position.choose(answer, () => {}) : position;
      },
      firstPosition(hintBuild(chosen), request, () => {}),
    ),
  );
}

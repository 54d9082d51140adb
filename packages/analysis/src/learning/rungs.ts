import { required } from '@fray/abi';
import {
  constantOf,
  describeTactics,
  lineage,
  rostersOf,
  sidesOf,
  tacticsIn,
  type Expression,
  type Program,
  type Scenario,
  type Side,
  type Tactics,
  type TacticsSweep,
} from '@fray/checker';
import { compileScenario } from '@fray/compiler';
import { diagnosisOf, explaining, InputError, type Selected } from '@fray/game';
import { ALPHA, meanEstimate, rateEstimate } from '@fray/stats';
import { AnalysisRun } from '../sampling/analysis-run.ts';

/** How one way of playing did in the learner's place. */
export interface Rung {
  /** `random play`, or as after `using`. */
  readonly player: string;
  readonly battles: number;
  /** With its 95% interval, as is `goal`. */
  readonly winRate: { readonly value: number; readonly low: number; readonly high: number };
  /** The mean of the side's `goal` line, if it has one. */
  readonly goal?: { readonly value: number; readonly low: number; readonly high: number };
}

/** The policies that could play the side: those with no arguments, and those that a scenario gives constant ones. */
function writtenPolicies(program: Program, side: Side): Tactics[] {
  const classes = rostersOf(side).flatMap(({ entries }) =>
    entries.flatMap(({ template }) => lineage(template.class)),
  );
  const plain = program.policies
    .filter(({ parameters }) => parameters.length === 0)
    .map((policy): Tactics => ({ kind: 'policy', policy, args: [], label: policy.name }));
  const fitting = [...plain, ...program.scenarios.flatMap(({ contest }) => tacticsIn(contest))].filter(
    (each) =>
      each.kind === 'policy' &&
      each.args.every((arg) => constantOf(arg)) &&
      (each.policy.forTeam || classes.some((of) => each.policy.forClass.has(of))),
  );
  const own: Tactics[] = classes.some(({ policy }) => policy) ? [{ kind: 'default' }] : [];
  return [...own, ...new Map(fitting.map((each) => [describeTactics(each), each])).values()];
}

/** Plays one variant with random play, each written policy and `learned` in turn in one side's place. */
export async function playRungs(
  { game, scenario }: Selected,
  program: Program,
  place: { variant: number; variants: number; seat: number; battles: number },
  analysis: AnalysisRun,
): Promise<{ rungs: Rung[]; notes: string[] }> {
  const { contest, span } = scenario;
  const { seat, battles } = place;
  if (contest.kind === 'league') return { rungs: [], notes: [] };
  const side = required(sidesOf(contest)[seat]);
  const share: Expression = {
    kind: 'constant',
    value: { kind: 'number', value: 1 },
    type: { kind: 'number' },
    span,
  };
  const values: Tactics[] = [
    { kind: 'sloppy', share, from: { kind: 'default' }, label: 'random play' },
    ...writtenPolicies(program, side),
    { kind: 'learned', span },
  ];
  const tactics: TacticsSweep = { kind: 'tactics', name: 'player', span, values };
  const goal = scenario.goals.get(seat);
  const ladder: Scenario = {
    ...scenario,
    contest:
      contest.kind === 'battle'
        ? { ...contest, sides: contest.sides.with(seat, { ...side, tactics }) }
        : { ...contest, side: { ...side, tactics } },
    sweeps: [tactics, ...scenario.sweeps],
    measures: goal ? [{ name: 'goal', span, value: goal, when: undefined }] : [],
    keyedMeasures: [],
  };
  const build = explaining(game, () => compileScenario(program, ladder));
  const sampler = analysis.samplerOf({ game, scenario });
  const [rungs, notes]: [Rung[], string[]] = [[], []];
  for (const [rung, player] of values.entries()) {
    const variants = [rung * place.variants + place.variant];
    const tally = await sampler
      .play({ build, seed: analysis.seedOf(scenario), variants, battles })
      .catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        const cause = diagnosisOf(error).diagnostics[0]?.message;
        notes.push(`${describeTactics(player)} is left out, since a battle of its broke a rule: ${cause}`);
      });
    if (!tally) continue;
    const { wins, measures } = tally;
    const mean = goal && meanEstimate(required(measures[0]));
    rungs.push({
      player: describeTactics(player),
      battles,
      winRate: rateEstimate(required(wins[seat]), battles, ALPHA),
      ...(mean && { goal: { value: mean.value, low: mean.low, high: mean.high } }),
    });
  }
  return { rungs, notes };
}

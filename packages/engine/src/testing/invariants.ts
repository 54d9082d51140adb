import type { Build } from '@fray/abi';
import type { Program } from '@fray/checker';
import { compileScenario } from '@fray/compiler';
import type { Listener } from '../battle-view.ts';
import { RuleFailure } from '../failures.ts';
import { createSimulator } from '../simulator.ts';
import { createTracer } from '../tracer.ts';
import { describeVariant, variantCount } from '../variants.ts';
import { Ledger } from './invariants/ledger.ts';
import { Breach, demand, type Happening, type Rule } from './invariants/model.ts';
import { Oracle } from './invariants/oracle.ts';
import { withProbes } from './invariants/probes.ts';
import { checkTallies } from './invariants/tallies.ts';

export interface InvariantOptions {
  battles?: number;
  /** Whether the batch, which has no probes, runs optimised code. */
  optimise?: boolean;
  /** Stands between the tracer and the oracle, for tests of the oracle itself. */
  tamper?: (listener: Listener) => Listener;
}

export type Finding =
  | { kind: 'held'; events: number }
  /** The game's own rules went wrong, and the invariants held until then. */
  | { kind: 'failed'; failure: RuleFailure }
  /** The log is that of the last battle traced, up to the breach. */
  | { kind: 'breach'; rule: Rule; detail: string; battle: number; log: Happening[] };

interface Played {
  outcome: number | undefined;
  rounds: number | undefined;
  measures: number[];
  records: number[];
}

function compareWithBatch(build: Build, variant: number, traced: Played[], ledger: Ledger): void {
  const simulator = createSimulator(build);
  const batch = simulator.run({ variant, seed: 1, first: 1, count: traced.length });
  traced.forEach((played, at) => {
    const batched: Played = {
      outcome: batch.outcomes[at],
      rounds: batch.rounds[at],
      measures: batch.measures.map((column) => column[at] ?? NaN),
      records: batch.records.flatMap(({ battles, values }) =>
        values.filter((_, sample) => battles[sample] === at + 1),
      ),
    };
    const [one, other] = [JSON.stringify(played), JSON.stringify(batched)];
    demand(
      one === other,
      'a batch plays the battle that is traced',
      () => `battle ${at + 1} is ${other}, not ${one}`,
    );
  });
  const tallies = simulator.takeTallies();
  checkTallies(tallies);
  ledger.compareWith(tallies, describeVariant(build, variant).teams);
}

/**
 * Holds the first scenario's last variant to the manual's rules: after every event of some traced battles, and then in the
 * results and tallies of a batch of the same battles.
 */
export function checkInvariants(program: Program, options: InvariantOptions = {}): Finding {
  const { battles = 4, optimise = false, tamper = (listener) => listener } = options;
  const probed = withProbes(program);
  const [scenario, probedScenario] = [program.scenarios[0], probed.scenarios[0]];
  if (!scenario || !probedScenario) throw new Error('the file has no scenario');
  const build = compileScenario(probed, probedScenario, { events: true });
  const [tracer, variant, ledger] = [createTracer(build), variantCount(build) - 1, new Ledger()];
  const logs: Happening[][] = [];

  const trace = (battle: number): Played => {
    const oracle = new Oracle(program, scenario, build.catalogue.levels, ledger);
    logs.push(oracle.log);
    const listener = tamper((event, view) => oracle.hear(event, view));
    // Only an explained battle tells which actions are cooling down, and it is the slower.
    const end = tracer.trace({ variant, seed: 1, battle, explain: battle === 1 }, listener);
    const { outcome, rounds, measures } = end;
    oracle.hear({ kind: 'finish', outcome, rounds }, end.view);
    const records = build.catalogue.records.flatMap((name) =>
      oracle.log.flatMap((event) => (event.kind === 'record' && event.name === name ? [event.value] : [])),
    );
    return { outcome, rounds, measures: measures.map((sample) => sample ?? NaN), records };
  };

  try {
    const traced = Array.from({ length: battles }, (_, at) => trace(at + 1));
    compareWithBatch(
      compileScenario(program, scenario, { tallies: true, optimise }),
      variant,
      traced,
      ledger,
    );
    return { kind: 'held', events: logs.reduce((sum, log) => sum + log.length, 0) };
  } catch (error) {
    if (error instanceof RuleFailure) return { kind: 'failed', failure: error };
    if (!(error instanceof Breach)) throw error;
    return {
      kind: 'breach',
      rule: error.rule,
      detail: error.detail,
      battle: logs.length,
      log: logs.at(-1) ?? [],
    };
  }
}

import type { Build } from '@fray/abi';
import { RuleFailure } from '../failures.ts';
import type { Tallies } from '../results.ts';
import { createSimulator } from '../simulator.ts';
import { createTracer } from '../tracer.ts';
import { variantCount } from '../variants.ts';

function orFailure<T>(play: () => T): T | { failed: string; battle: number | undefined } {
  try {
    return play();
  } catch (error) {
    if (!(error instanceof RuleFailure)) throw error;
    return { failed: error.message, battle: error.failure.battle };
  }
}

function row(
  outcome: number | undefined,
  rounds: number | undefined,
  measures: (number | undefined)[],
): unknown[] {
  return [outcome, rounds, ...measures.map((sample) => (sample ?? NaN) + 0)];
}

/** Each battle of the last variant, and the tallies, as plain data that two builds can be compared by. */
export function playedInBatch(
  build: Build,
  count: number,
  { afterCheck = false } = {},
): { battles: unknown; tallies: Tallies | undefined } {
  const simulator = createSimulator(build);
  if (afterCheck) simulator.checkLineups();
  const battles = orFailure(() => {
    const { outcomes, rounds, measures } = simulator.run({
      variant: variantCount(build) - 1,
      seed: 1,
      first: 1,
      count,
    });
    return [...outcomes].map((outcome, at) =>
      row(
        outcome,
        rounds[at],
        measures.map((column) => column[at]),
      ),
    );
  });
  return { battles, tallies: Array.isArray(battles) ? simulator.takeTallies() : undefined };
}

export function playedOneByOne(build: Build, count: number): unknown {
  const tracer = createTracer(build);
  return orFailure(() =>
    Array.from({ length: count }, (_, at) => {
      const request = { variant: variantCount(build) - 1, seed: 1, battle: at + 1, explain: true };
      const end = tracer.trace(request, (event, view) => event.kind === 'round-end' && view.units());
      return row(end.outcome, end.rounds, end.measures);
    }),
  );
}

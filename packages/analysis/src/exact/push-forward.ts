import { required, TIMEOUT } from '@fray/abi';
import type { Ending, Stepper } from '@fray/engine';
import { COSTS, type Budget } from './budget.ts';
import { RoundFlow, Spread } from './round-flow.ts';
import { Sum } from './sum.ts';
import { isEnding, numberOfRest, Transitions } from './transitions.ts';

/** The solver stops when this little probability is still in play. */
const SETTLED = 1e-14;
/** A state this unlikely is left over, which keeps a counter that can grow for ever from doing so. */
const UNLIKELY = 1e-21;
/** For the far ends of the measures' distributions. */
const SPARE_CHANCES = 20_000;

export interface Chain {
  stepper: Stepper;
  measures: number;
  /**
   * So many rounds are alike: what follows a state does not depend on which of them it is. They are all played as the
   * first, once for each state.
   */
  alikeRounds: number;
  /** What comes after those: rounds that are each played afresh, a timeout, or nothing that can be told. */
  then: 'afresh' | 'timeout' | 'unknown';
}

export interface Outcomes {
  endings: (Ending & { probability: number })[];
  /** By number of rounds, the probability of ending after just so many. */
  lengths: number[];
  meanRounds: number;
  /** The probability that was not followed to an outcome. No rate is short by more. */
  leftOver: number;
  states: number;
}

/**
 * Pushes probability forward over the distinct states, a round at a time. Yields how many it has seen when a pause is
 * due. Gives nothing if the battle comes to rounds that are `unknown`. Throws `TooLarge`.
 */
export function* pushForward(chain: Chain, budget: Budget): Generator<number, Outcomes | undefined> {
  const graph = new Transitions(chain.stepper, budget);
  const rounds = playRounds(chain, graph, budget);
  for (let step = rounds.next(); ; step = rounds.next()) {
    if (step.done) return step.value;
    yield graph.seen;
  }
}

function* playRounds(
  chain: Chain,
  graph: Transitions,
  budget: Budget,
): Generator<void, Outcomes | undefined> {
  const flow = new RoundFlow(graph, budget, chain.measures > 0 ? SPARE_CHANCES : 0);
  const ended = new Spread();
  const lengths: number[] = [];
  const meanRounds = new Sum();
  let now = new Spread();
  const opening = graph.opening();
  if (!flow.isExplored(opening)) yield* flow.explore(opening, 1);
  flow.add(opening, 1);

  for (let round = 0; ; round++) {
    yield* flow.drain();
    [now, flow.arrived] = [flow.arrived, now];
    const [over, inPlay] = takeEndings(now, ended);
    const isPast = round >= chain.alikeRounds;
    const timedOut = isPast && chain.then === 'timeout' ? inPlay : 0;
    lengths.push(over + timedOut);
    if (timedOut > 0 || inPlay < SETTLED) {
      const endings = Array.from(ended.rests.subarray(0, ended.count), (rest) => ({
        ...graph.ending(numberOfRest(rest)),
        probability: required(ended.mass[rest]),
      }));
      return {
        endings: [...endings, { outcome: TIMEOUT, samples: [], probability: timedOut }],
        lengths,
        meanRounds: meanRounds.value,
        leftOver: flow.dropped + (inPlay - timedOut),
        states: graph.states.size,
      };
    }
    if (isPast && chain.then === 'unknown') return undefined;
    if (isPast) flow.forget();
    meanRounds.add(inPlay);
    graph.round = round + 1;
    graph.spend(COSTS.round + COSTS.state * now.count);
    for (let at = 0; at < now.count; at++) {
      const rest = now.rests[at] ?? 0;
      const mass = now.mass[rest] ?? 0;
      now.mass[rest] = 0;
      if (mass < UNLIKELY) {
        flow.dropped += mass;
        continue;
      }
      const entry = graph.entryOf(numberOfRest(rest), isPast ? round : 0);
      if (!flow.isExplored(entry)) yield* flow.explore(entry, 1);
      flow.add(entry, mass);
      if (budget.isPauseDue()) yield;
    }
    now.count = 0;
  }
}

/** Moves the endings from one spread to the other. Gives their probability, and that of the states that stay. */
function takeEndings(now: Spread, ended: Spread): [over: number, inPlay: number] {
  const [over, inPlay] = [new Sum(), new Sum()];
  for (let at = 0; at < now.count; at++) {
    const rest = now.rests[at] ?? 0;
    const mass = now.mass[rest] ?? 0;
    (isEnding(rest) ? over : inPlay).add(mass);
    if (!isEnding(rest)) continue;
    ended.add(rest, mass);
    now.mass[rest] = 0;
  }
  return [over.value, inPlay.value];
}

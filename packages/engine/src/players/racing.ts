import { required } from '@fray/abi';

/** An option as a player rated it. */
export interface Weighed {
  position: number;
  worth: number;
  playouts: number;
}

export interface Race {
  /** The options, the likeliest first. The first is the one advised. */
  candidates: number[];
  playouts: number;
  /** Whether the advice stands unless there is evidence against it. */
  isAdviceTrusted: boolean;
  /** An option that is taken only on evidence in any case, since it is seldom right. */
  pass: number;
  /** Plays a playout, counted from 1, and gives its score. */
  play(option: number, playout: number): number;
}

/** In standard errors: what overrules advice, or puts an option out of the race at once. A battle has many decisions to err in. */
const EVIDENCE = 2.75;
/** Options that have come out the same so often are taken to be the same, such as two copies of a card. */
const TWINS = 24;

interface Runner {
  option: number;
  scores: number[];
  total: number;
}

/** On the same dice, in standard errors. The spread is taken about 0, so that a few equal gains do not pass for certainty. */
function leadOf(one: Runner, other: Runner): number | undefined {
  let [sum, squares] = [0, 0];
  for (let at = Math.min(one.scores.length, other.scores.length) - 1; at >= 0; at--) {
    const gain = (one.scores[at] ?? 0) - (other.scores[at] ?? 0);
    sum += gain;
    squares += gain * gain;
  }
  return squares > 0 ? sum / Math.sqrt(squares) : undefined;
}

function isOut(runner: Runner, leader: Runner, isDoubted: boolean): boolean {
  const lead = leadOf(leader, runner);
  return lead === undefined ? runner.scores.length >= TWINS : lead >= (isDoubted ? 0 : EVIDENCE);
}

function stagesFor(count: number): number {
  return Math.max(1, 32 - Math.clz32(count - 1));
}

/**
 * Successive halving: each stage shares its part of the playouts among the options still in the race, and the worse half
 * drops out. Advice that is trusted runs to the end, to be compared with the winner. Gives the option to take first.
 */
export function race({ candidates, playouts, isAdviceTrusted, pass, play }: Race): Omit<Weighed, 'worth'>[] {
  let count = candidates.length;
  while (count > 2 && count * (isAdviceTrusted ? 2 : 1) * stagesFor(count) > playouts) count--;
  const all = candidates.slice(0, count).map((option): Runner => ({ option, scores: [], total: 0 }));
  const advised = required(all[0]);
  let [runners, left] = [all, playouts];
  const playMore = (each: number): void => {
    for (const runner of runners) {
      for (let played = 0; played < each; played++, left--) {
        const score = play(runner.option, runner.scores.length + 1);
        runner.scores.push(score);
        runner.total += score;
      }
    }
    const leader = required(runners.sort((a, b) => b.total - a.total)[0]);
    runners = runners.filter(
      (runner) =>
        runner === leader ||
        !isOut(runner, leader, runner.option === pass && runner !== advised) ||
        (isAdviceTrusted && runner === advised && runners.length > 2),
    );
  };
  for (let stages = stagesFor(count); stages > 0 && runners.length > 1; stages--) {
    const until = left - Math.max(left / stages, runners.length);
    // In doubling steps, so that a clear case is soon closed.
    while (runners.length > 1 && left - runners.length >= Math.max(until, 0))
      playMore(
        Math.min(
          Math.max(4, required(runners[0]).scores.length),
          Math.floor((left - Math.max(until, 0)) / runners.length),
        ),
      );
    const kept = runners.slice(0, Math.max(2, Math.ceil(runners.length / 2)));
    runners =
      isAdviceTrusted && runners.includes(advised) && !kept.includes(advised) ? kept.with(-1, advised) : kept;
  }

  const meanOf = ({ total, scores }: Runner): number => total / scores.length;
  const ranked = all
    .filter(({ scores }) => scores.length > 0)
    .sort((a, b) => b.scores.length - a.scores.length || meanOf(b) - meanOf(a));
  const [leader = advised, second = advised] = ranked;
  const fallback = isAdviceTrusted ? advised : leader.option === pass ? second : leader;
  const taken = (leadOf(leader, fallback) ?? 0) >= EVIDENCE ? leader : fallback;
  return [taken, ...ranked.filter((runner) => runner !== taken)].map(({ option, scores }) => ({
    position: option,
    playouts: scores.length,
  }));
}

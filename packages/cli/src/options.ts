import { InvalidArgumentError, Option } from 'commander';

/** The options that mean the same in every command that has them. */
export interface SharedOptions {
  scenario?: string[];
  runs?: number;
  /** As a fraction. */
  precision?: number;
  maxRuns?: number;
  seed?: number;
  /** Each is `NAME=VALUE`. */
  set?: string[];
  workers?: number;
  watch?: boolean;
  quiet?: boolean;
}

/** The most that a `runs` line may ask for. */
const mostRuns = 1e12;

const definitions: Record<keyof SharedOptions, () => Option> = {
  scenario: () => new Option('--scenario <name>', 'only this scenario').argParser(repeatable(String)),
  runs: () => new Option('--runs <n>', 'battles per variant').argParser(wholeNumber(1, mostRuns)),
  precision: () =>
    new Option('--precision <p>', 'sample until every win rate is within p, such as 0.5%')
      .argParser(rate)
      .conflicts('runs'),
  maxRuns: () =>
    new Option('--max-runs <n>', 'most battles per variant when sampling (default: 100,000,000)').argParser(
      wholeNumber(1, mostRuns),
    ),
  seed: () => new Option('--seed <n>', 'seed for the dice').argParser(wholeNumber(0)),
  set: () =>
    new Option('--set <name=value>', 'change a param or a stat; may be repeated').argParser(
      repeatable(assignment),
    ),
  workers: () =>
    new Option('--workers <n>', 'threads (default: one per core)').argParser(wholeNumber(1, 256)),
  watch: () => new Option('--watch', 'run again whenever a file is saved'),
  quiet: () => new Option('--quiet', 'no progress, warnings or notes'),
};

export function sharedOptions(...names: (keyof SharedOptions)[]): Option[] {
  return names.map((name) => definitions[name]());
}

/** Takes `10000`, `10_000` and `1e4`. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+(_\d+)*(e\d+)?$/.test(text) ? Number(text.replaceAll('_', '')) : NaN;
    if (value >= least && value <= most) return value;
    // A limit that nobody meets by accident is mentioned only when it is passed.
    const isBounded = most < mostRuns || value > most;
    const range = isBounded ? `from ${least} to ${most}` : `of ${least} or more`;
    const advice = /\d[,. ]\d{3}/.test(text) ? ' Write thousands as 10000 or 10_000.' : '';
    throw new InvalidArgumentError(`It must be a whole number ${range}.${advice}`);
  };
}

/** Takes `0.5%` and `0.005`, and gives the fraction. */
export function rate(text: string): number {
  const [, digits, percent] = /^(\d*\.?\d+(?:e-\d+)?)(%?)$/.exec(text) ?? [];
  const value = percent ? Number((Number(digits) / 100).toPrecision(15)) : Number(digits);
  if (value > 0 && value < 0.5) return value;
  throw new InvalidArgumentError('It must be above 0 and under 50%, written as 0.5% or 0.005.');
}

export function repeatable<Value>(
  parse: (text: string) => Value,
): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

function assignment(text: string): string {
  if (/^[^=]*\S[^=]*=.*\S/s.test(text)) return text;
  throw new InvalidArgumentError('It must be NAME=VALUE, such as Bo.attack=7.');
}

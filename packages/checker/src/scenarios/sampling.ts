import type { ScenarioLine, SettingLine, TestLine } from '@fray/parser';
import { type Context, quote, report } from '../context/context.ts';
import type { Scenario, Trial } from '../program/index.ts';
import { linesOf, onlyOne } from './draft.ts';
import { checkNumber, checkRate, checkWhole } from './numbers.ts';

const DEFAULT_SEED = 1;
const DEFAULT_MAX_ROUNDS = 10_000;
const MAX_ROUNDS = 1_000_000_000;
const MAX_RUNS = 1_000_000_000_000;

type Line = ScenarioLine | TestLine;

export function checkSeedAndLength(context: Context, lines: Line[]): Pick<Trial, 'seed' | 'maxRounds'> {
  const [seed, rounds] = [setting(context, lines, 'seed'), setting(context, lines, 'max_rounds')];
  return {
    seed: (seed && checkWhole(context, seed.value, 'a seed', 0, Number.MAX_SAFE_INTEGER)) ?? DEFAULT_SEED,
    maxRounds:
      (rounds && checkWhole(context, rounds.value, '`max_rounds`', 1, MAX_ROUNDS)) ?? DEFAULT_MAX_ROUNDS,
  };
}

export function checkSampling(context: Context, lines: Line[]): Pick<Scenario, 'runs' | 'precision'> {
  const [runs, precision] = [setting(context, lines, 'runs'), setting(context, lines, 'precision')];
  if (runs && precision) {
    report(context, precision.span, 'a scenario takes `runs` or `precision`, not both', {
      related: [{ span: runs.span, label: 'the number of runs is set here' }],
      hint: 'To cap the sampling for a precision, pass `--max-runs`.',
    });
  }
  return {
    runs: runs && checkWhole(context, runs.value, 'the number of runs', 1, MAX_RUNS),
    precision: precision && checkPrecision(context, precision),
  };
}

export function checkTolerance(context: Context, lines: Line[]): Scenario['tolerance'] {
  const tolerance = (ofMean: boolean): number | undefined => {
    const given = linesOf(lines, 'tolerance').filter((line) => line.ofMean === ofMean);
    const line = onlyOne(context, given, 'this tolerance is given twice');
    return line && checkRate(context, line.value, 'a tolerance');
  };
  return { rate: tolerance(false), mean: tolerance(true) };
}

function checkPrecision(context: Context, line: SettingLine): number | undefined {
  const value = checkNumber(context, line.value, 'a precision');
  if (value === undefined || (value > 0 && value < 0.5)) return value;
  report(context, line.value.span, 'a precision must be more than 0% and less than 50%', {
    label: value >= 0.5 && value < 50 ? `did you mean \`${value}%\`?` : undefined,
  });
  return undefined;
}

function setting(context: Context, lines: Line[], kind: SettingLine['kind']): SettingLine | undefined {
  return onlyOne(context, linesOf(lines, kind), `${quote(kind)} is given twice`);
}

import { decimal, DEFAULT_MAX_ROUNDS, withCommas } from '@fray/abi';
import type { Expression as Syntax, ScenarioLine, SettingLine, TestLine } from '@fray/parser';
import { contains } from '../analysis/walk.ts';
import { checkFixed } from '../constants/check.ts';
import { quote, report, reportDuplicate, type Context } from '../context/context.ts';
import type { Contest, Scenario, Trial } from '../program/index.ts';
import { NUMBER } from '../types/types.ts';
import { linesOf, onlyOne, ROUND_LIMIT, settingScope, type Draft } from './draft.ts';
import { checkNumber, checkRate, checkWhole } from './numbers.ts';
import { largestValue } from './param-values.ts';

const DEFAULT_SEED = 1;
const MAX_ROUNDS = 1_000_000_000;
const MAX_RUNS = 1_000_000_000_000;

type Line = ScenarioLine | TestLine;

export function checkSeedAndLength(
  draft: Draft,
  lines: Line[],
  contest: Contest | undefined,
): Pick<Trial, 'seed' | 'maxRounds' | 'roundLimit' | 'stopsOnPurpose'> {
  const { context } = draft;
  const seed = setting(context, lines, 'seed');
  const limit = setting(context, lines, 'max_rounds');
  const play = onlyOne(context, linesOf(lines, 'play-rounds'), '`play` is given twice');
  if (play && (limit || draft.limitsRounds))
    report(context, play.span, 'a scenario takes `play` or `max_rounds`, not both');
  else if (play && contest && contest.kind !== 'battle' && contest.kind !== 'league') {
    report(context, play.span, 'only a `battle` or a `league` can stop after so many rounds', {
      hint: 'To limit each battle on the way, use `max_rounds`.',
    });
  }
  return {
    seed: (seed && checkWhole(context, seed.value, 'a seed', 0, Number.MAX_SAFE_INTEGER)) ?? DEFAULT_SEED,
    ...(play && !limit && !draft.limitsRounds
      ? { ...checkLength(draft, play.value, 'the number of rounds'), stopsOnPurpose: true }
      : checkLength(draft, limit?.value, '`max_rounds`')),
  };
}

function checkLength(
  draft: Draft,
  written: Syntax | undefined,
  what: string,
): Pick<Trial, 'maxRounds' | 'roundLimit'> {
  const { context } = draft;
  const swept = draft.limitsRounds ? draft.standIns.get(ROUND_LIMIT) : undefined;
  if (swept && written) reportDuplicate(context, '`max_rounds` is given twice', written.span, swept.span);
  const syntax: Syntax | undefined = swept
    ? { kind: 'name', name: { text: swept.name, quoted: false, span: swept.span }, span: swept.span }
    : written;
  const limit = syntax && checkFixed(settingScope(draft), syntax, NUMBER, what);
  const largest = limit && largestValue(draft, limit);
  if (!limit || largest === undefined) return { maxRounds: DEFAULT_MAX_ROUNDS };
  if (!decimal.isWhole(largest) || largest < 1 || largest > MAX_ROUNDS)
    report(context, limit.span, `${what} must be a whole number from 1 to ${withCommas(MAX_ROUNDS)}`);
  return {
    maxRounds: Math.round(largest),
    ...(contains(limit, ({ kind }) => kind === 'param') && { roundLimit: limit }),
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

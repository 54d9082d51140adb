/** `open`: sampling reached its cap before the answer was clear. */
export type Verdict = 'passed' | 'failed' | 'open';

/** What the battles said about one outcome in one variant. */
export interface Reading {
  /** The swept values, or empty without a sweep. */
  readonly variant: string;
  /** As an `expect` line names it: `win_rate(Ana)`, `mean(rounds)`. */
  readonly outcome: string;
  readonly unit: 'rate' | 'number';
  readonly verdict: Verdict;
  readonly battles: number;
  /** With the interval that decided the verdict. Absent when no battle gave a sample. */
  readonly estimate?: { readonly value: number; readonly low: number; readonly high: number };
  /** In a baseline check: the saved value, and how far the outcome may move. */
  readonly saved?: { readonly value: number; readonly tolerance: number };
  /** What the numbers alone do not say. */
  readonly remark?: string;
}

/** One `test` block, one `expect` line, or one scenario against its baseline. */
export interface Check {
  readonly file: string;
  readonly line: number;
  /** `scenario` stands for one that could not be played. */
  readonly kind: 'test' | 'expect' | 'baseline' | 'scenario';
  /** Of the test or the scenario. */
  readonly name: string;
  /** The `expect` line as written, without `expect`. Empty for the other kinds. */
  readonly text: string;
  /** `error`: a rule failed in mid-battle. */
  readonly verdict: Verdict | 'error';
  readonly battles: number;
  /** How many readings had each verdict. */
  readonly counts: Readonly<Record<Verdict, number>>;
  /** Failed ones first, then open ones; at most 20. */
  readonly readings: readonly Reading[];
  /** The diagnostic of a failed test or of an error, as the command prints it. */
  readonly problem?: string;
}

/** News about a baseline that fails nothing. */
export interface Notice {
  readonly file: string;
  readonly kind: 'new' | 'missing' | 'renamed' | 'saved' | 'imprecise';
  readonly text: string;
}

export interface TestReport {
  /** The worst of the checks. */
  readonly verdict: Verdict | 'error';
  readonly checks: readonly Check[];
  readonly notices: readonly Notice[];
}

const WORST_FIRST = ['error', 'failed', 'open', 'passed'] as const;
const READINGS_KEPT = 20;

export function worstOf(verdicts: readonly Check['verdict'][]): Check['verdict'] {
  return WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? 'passed';
}

/** Counts the readings of one check, and keeps the few worth showing however many variants there are. */
export class Findings {
  battles = 0;
  readonly counts = { passed: 0, failed: 0, open: 0 };
  private readonly kept: Record<Verdict, Reading[]> = { passed: [], failed: [], open: [] };

  add(reading: Reading): void {
    if (this.counts[reading.verdict]++ < READINGS_KEPT) this.kept[reading.verdict].push(reading);
  }

  summary(): Pick<Check, 'verdict' | 'battles' | 'counts' | 'readings'> {
    const { failed, open, passed } = this.kept;
    const readings = [...failed, ...open, ...passed].slice(0, READINGS_KEPT);
    return {
      verdict: readings[0]?.verdict ?? 'passed',
      battles: this.battles,
      counts: this.counts,
      readings,
    };
  }
}

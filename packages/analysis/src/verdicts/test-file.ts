import type { Named, Scenario, Test } from '@fray/checker';
import type { TestResult } from '@fray/engine';
import { compileToRun, diagnosedError, explaining, InputError, programOf, type Game } from '@fray/game';
import { positionOf, renderDiagnostic, writeText } from '@fray/parser';
import { termsOf, toleranceOf, type Baseline, type SavedVariant } from '../baselines/baseline.ts';
import { compareWithBaseline, type Comparison } from '../baselines/compare.ts';
import { saveBaseline } from '../baselines/files.ts';
import { recordBaseline } from '../baselines/record.ts';
import type { AnalysisRun } from '../sampling/analysis-run.ts';
import { groupsFor, patternsIn } from '../sampling/figures.ts';
import type { Check, Notice } from './checks.ts';
import { judgeExpectations, type Trial } from './expectations.ts';
import { testRunner } from './test-runner.ts';

/** What is to be checked in one file. */
export interface FilePlan {
  game: Game;
  tests: Test[];
  scenarios: Scenario[];
  baseline: Baseline | undefined;
}

export interface Suite {
  analysis: AnalysisRun;
  update: boolean;
  /** Whether only some scenarios were asked for. */
  isPartial: boolean;
  /** The chance of a false failure that each scenario may add. */
  risk: number;
  check(check: Check): Promise<void>;
  notice(notice: Notice): Promise<void>;
}

/** A new scenario is tried against this many of those that have gone, to see if it is one of them. */
const MOST_FORMER_NAMES = 3;
const MOST_LISTED = 5;
const UNSAMPLED = { text: '', battles: 0, counts: { passed: 0, failed: 0, open: 0 }, readings: [] };

export class FileTest {
  private readonly plan: FilePlan;
  private readonly suite: Suite;
  /** Saved scenarios that the file no longer has. */
  private readonly gone: Baseline;
  private readonly recorded: Baseline = new Map();

  constructor(plan: FilePlan, suite: Suite) {
    this.plan = plan;
    this.suite = suite;
    this.gone = new Map([...(plan.baseline ?? [])].filter(([name]) => !plan.game.scenarios.includes(name)));
  }

  async run(): Promise<void> {
    const { tests, scenarios, baseline } = this.plan;
    const { update, isPartial } = this.suite;
    const resultOf = testRunner(programOf(this.plan.game), tests);
    for (const test of tests) await this.guarded('test', test, () => this.runTest(test, resultOf));
    for (const scenario of scenarios) {
      if (!update && !baseline && scenario.expectations.length === 0) continue;
      await this.guarded('scenario', scenario, () => this.runScenario(scenario));
    }
    for (const name of isPartial ? [] : this.gone.keys()) {
      const fate = update ? 'is dropped from the baseline' : 'is in the baseline but missing from the file';
      await this.notice('missing', `scenario ${writeText(name)} ${fate}`);
    }
    if (update && (scenarios.length > 0 || (baseline && !isPartial))) await this.save();
  }

  private async guarded(kind: Check['kind'], named: Named, work: () => Promise<void>): Promise<void> {
    await this.suite.analysis.begin(named.name);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      await this.suite.check({
        ...this.about(kind, named),
        ...UNSAMPLED,
        verdict: 'error',
        problem: error.message,
      });
    }
  }

  private async runTest(test: Test, resultOf: (test: Test) => TestResult): Promise<void> {
    const { game } = this.plan;
    const program = programOf(game);
    const result = explaining(game, () => resultOf(test));
    const problem =
      result.kind === 'passed' ? undefined : renderDiagnostic(result.diagnostic, program.sources);
    await this.suite.check({ ...this.about('test', test), ...UNSAMPLED, verdict: result.kind, problem });
  }

  private async runScenario(scenario: Scenario): Promise<void> {
    const { game, baseline } = this.plan;
    const { analysis, update, risk } = this.suite;
    if ((update || baseline) && Object.values(toleranceOf(scenario)).includes(0)) {
      const message = 'no number of battles can show that an outcome has moved by less than a tolerance of 0';
      const hint = 'the default is `tolerance 1%`; a tenth of it takes a hundred times the battles';
      throw diagnosedError(
        [{ severity: 'error', message, span: scenario.span, hint }],
        programOf(game).sources,
      );
    }
    const figures = groupsFor(
      update || baseline
        ? termsOf(programOf(this.plan.game), scenario).tracked
        : patternsIn(scenario.expectations),
    );
    const build = compileToRun(game, scenario, { figures });
    const source = {
      sampler: analysis.samplerOf({ game, scenario }),
      build,
      seed: analysis.seedOf(scenario),
    };
    const isShared = scenario.expectations.length > 0 && baseline && !update;
    const trial = { source, budget: analysis.budget, risk: isShared ? risk / 2 : risk };

    for (const { expectation, findings } of await judgeExpectations(scenario.expectations, trial)) {
      const about = this.about('expect', { name: scenario.name, span: expectation.span });
      await this.suite.check({ ...about, text: expectation.text, ...findings.summary() });
    }
    if (update) await this.record(scenario, trial);
    else if (baseline) await this.compare(scenario, baseline.get(scenario.name), trial);
  }

  private async record(scenario: Scenario, { source, budget }: Trial): Promise<void> {
    const { variants, isPrecise } = await recordBaseline(
      source,
      termsOf(programOf(this.plan.game), scenario),
      budget,
    );
    this.recorded.set(scenario.name, variants);
    if (isPrecise) return;
    const text = `scenario ${writeText(scenario.name)} has too few battles for its tolerance, so later checks may stay open`;
    await this.notice('imprecise', text);
  }

  private async compare(scenario: Scenario, saved: SavedVariant[] | undefined, trial: Trial): Promise<void> {
    const comparison = saved
      ? await compareWithBaseline(saved, termsOf(programOf(this.plan.game), scenario), trial)
      : await this.findFormerName(scenario, trial);
    const name = `scenario ${writeText(scenario.name)}`;
    if (!comparison) return this.notice('new', `${name} is new, and has no baseline yet`);

    const { findings, added, gone } = comparison;
    const summary = findings.summary();
    if (summary.readings.length > 0) {
      await this.suite.check({ ...this.about('baseline', scenario), text: '', ...summary });
    }
    if (added.size > 0) await this.notice('new', `new in ${name}, with no baseline yet: ${listed(added)}`);
    if (gone.size > 0)
      await this.notice('missing', `missing from ${name}, but in the baseline: ${listed(gone)}`);
  }

  /** A scenario counts as renamed when it has the variants and outcomes of one that has gone, and they agree. */
  private async findFormerName(scenario: Scenario, trial: Trial): Promise<Comparison | undefined> {
    let tried = 0;
    for (const [name, saved] of this.gone) {
      const comparison = await compareWithBaseline(
        saved,
        termsOf(programOf(this.plan.game), scenario),
        trial,
      );
      const { findings, added, gone } = comparison;
      if (added.size + gone.size === 0 && findings.summary().verdict === 'passed') {
        this.gone.delete(name);
        await this.notice(
          'renamed',
          `scenario ${writeText(name)} seems renamed to ${writeText(scenario.name)}`,
        );
        return comparison;
      }
      if (findings.battles > 0 && ++tried === MOST_FORMER_NAMES) break;
    }
    return undefined;
  }

  /** What was not played this time, or could not be, keeps what it had. */
  private async save(): Promise<void> {
    const { game, baseline } = this.plan;
    const names = [...game.scenarios, ...(this.suite.isPartial ? this.gone.keys() : [])];
    const entries = names.flatMap((name): [string, SavedVariant[]][] => {
      const variants = this.recorded.get(name) ?? baseline?.get(name);
      return variants ? [[name, variants]] : [];
    });
    const hasNothing = this.recorded.size === 0 && game.scenarios.length > 0;
    if (!hasNothing) await this.suite.notice(saveBaseline(game, new Map(entries)));
  }

  private notice(kind: Notice['kind'], text: string): Promise<void> {
    return this.suite.notice({ file: this.plan.game.file, kind, text });
  }

  private about(kind: Check['kind'], { name, span }: Named): Pick<Check, 'file' | 'line' | 'kind' | 'name'> {
    const { game } = this.plan;
    const { line } = positionOf(programOf(game).sources.get(span.file) ?? '', span.start);
    return { file: game.file, line, kind, name };
  }
}

function listed(names: Set<string>): string {
  const rest = names.size > MOST_LISTED ? ` and ${names.size - MOST_LISTED} more` : '';
  return [...names].slice(0, MOST_LISTED).join(', ') + rest;
}

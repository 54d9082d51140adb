import type { Build } from '@fray/abi';
import { variantCount } from '@fray/engine';
import { defaultRuns, selectScenario, type Game } from '@fray/game';
import type { Change } from '../answers.ts';
import { rankShifts } from '../diff/changes.ts';
import { comparePaired } from '../diff/paired.ts';
import { AnalysisRun } from '../sampling/analysis-run.ts';
import { eachCombination } from '../sampling/variant-groups.ts';
import { knobBuild, type KnobBuild } from './knob-build.ts';
import type { Turns } from './turned-game.ts';

/** A first look has about this many battles, or a 40th of the run if that is less. Each has four times the last. */
const FIRST_LOOK = { battles: 512, share: 1 / 40, leastEach: 8 };
const GROWTH = 4;
/** Early looks stop at this share of the run, or once one takes this long. */
const LAST_LOOK = { share: 1 / 4, ms: 250 };
const MOST_VARIANTS = 2000;

/** Says what turning numbers does to one scenario, on shared dice. */
export class WhatIf {
  private knobs: KnobBuild | undefined;

  constructor(
    private readonly saved: Game,
    private readonly scenario: string,
  ) {}

  /** Compiles now, so that the first turn need not. */
  prepare(turns: Turns = new Map()): void {
    if (!this.knobs?.valuesFor(turns)) this.knobs = knobBuild(this.saved, this.scenario, turns) ?? this.knobs;
  }

  /** Tells of early figures on ever more battles, or of none if a number cannot be an input. `diff` has the last word. */
  async look(turns: Turns, onLook: (changes: Change[]) => void, signal?: AbortSignal): Promise<void> {
    this.prepare(turns);
    const [before, after] = [this.knobs?.valuesFor(new Map()), this.knobs?.valuesFor(turns)];
    if (!this.knobs || !before || !after || variantCount(this.knobs.build) > MOST_VARIANTS) return;
    const { game, build } = this.knobs;
    const scenario = selectScenario(game, this.scenario);
    const all = scenario.runs ?? defaultRuns;
    await AnalysisRun.run({ signal, workers: 1 }, async (analysis) => {
      const sampler = analysis.samplerOf({ game, scenario });
      for (let runs = firstRuns(build, all); ; runs *= GROWTH) {
        const started = performance.now();
        const pairing = {
          sampler,
          seed: scenario.seed,
          before: build,
          after: build,
          knobs: { before, after },
          budget: { runs, maxRuns: runs },
        };
        const shifts = [];
        for (const group of eachCombination(build))
          shifts.push(...(await comparePaired(group, group, pairing)).shifts);
        onLook(rankShifts(shifts.map((shift) => ({ scenario: scenario.name, ...shift }))));
        if (runs * GROWTH > all * LAST_LOOK.share || performance.now() - started > LAST_LOOK.ms / GROWTH)
          return;
      }
    });
  }
}

function firstRuns(build: Build, all: number): number {
  const { battles, share, leastEach } = FIRST_LOOK;
  return Math.min(all, Math.max(leastEach, Math.floor(Math.min(battles / variantCount(build), all * share))));
}

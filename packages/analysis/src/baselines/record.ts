import { required } from '@fray/abi';
import type { FigurePattern } from '@fray/checker';
import { square } from '@fray/stats';
import { figureQuantity, figuresMatching, kindOfFigure } from '../sampling/figures.ts';
import { evidenceOf, type Evidence } from '../sampling/quantities.ts';
import { emptySample, extend, looksFor, type Budget, type Sample } from '../sampling/sample.ts';
import { onOtherDice, type BattleSource } from '../sampling/source.ts';
import { eachCombination, type VariantGroup } from '../sampling/variant-groups.ts';
import {
  allowedMove,
  allowedMoveOf,
  leastTolerance,
  outcomesOf,
  type SavedVariant,
  type Terms,
  type Tolerance,
} from './baseline.ts';
import { fingerprintOf, trialsToVouchFor } from './fingerprint.ts';

const FIRST_LOOK = 256;
/** A measure with fewer samples is saved as too rare, and is waited for during `PATIENCE` battles only. */
const FEWEST_SAMPLES = 100;
const PATIENCE = 16_384;

function isPrecise(name: string, evidence: Evidence, battles: number, tolerance: Tolerance): boolean {
  if (evidence.kind === 'mean' && battles >= square(20 / tolerance.mean)) return true;
  // Figures are waited for only as long as an even match would be.
  if (kindOfFigure(name) && battles >= square(5 / tolerance.rate)) return true;
  return leastTolerance(evidence) <= allowedMove(evidence, battles, tolerance);
}

/** A pattern that has no figure worth saving is saved itself, so that it is not news each time. */
function figureOutcomes(sample: Sample, tracked: FigurePattern[]): SavedVariant['outcomes'] {
  const outcomes: SavedVariant['outcomes'] = new Map();
  for (const pattern of tracked) {
    const saved = figuresMatching(sample, pattern)
      .map((quantity) => [quantity.name, required(evidenceOf(sample, quantity))] as const)
      .filter(([, { trials }]) => trials >= FEWEST_SAMPLES);
    for (const [name, evidence] of saved) outcomes.set(name, evidence);
    if (saved.length === 0) outcomes.set(figureQuantity(pattern).name, undefined);
  }
  return outcomes;
}

/** A measure that has not varied yet may have a rare prize, which later samples would find and a baseline lack. */
function mayHideAPrize(name: string, evidence: Evidence, battles: number, tolerance: Tolerance): boolean {
  const isConstant = evidence.kind === 'mean' && evidence.min === evidence.max;
  return isConstant && name !== 'mean(rounds)' && !kindOfFigure(name) && battles < square(5 / tolerance.mean);
}

export interface Recording {
  variants: SavedVariant[];
  /** False if the budget ended before every outcome was known well enough for its tolerance. */
  isPrecise: boolean;
}

export async function recordBaseline(source: BattleSource, terms: Terms, budget: Budget): Promise<Recording> {
  const recording: Recording = { variants: [], isPrecise: true };
  for (const group of eachCombination(source.build)) {
    const { saved, precise } = await recordGroup(group, source, terms, budget);
    recording.variants.push(saved);
    recording.isPrecise &&= precise;
  }
  return recording;
}

async function recordGroup(
  group: VariantGroup,
  source: BattleSource,
  { tolerance, tracked }: Terms,
  budget: Budget,
): Promise<{ saved: SavedVariant; precise: boolean }> {
  const quantities = outcomesOf(group, source.build.catalogue);
  const sample = emptySample();
  const outcomes: SavedVariant['outcomes'] = new Map();
  let precise = false;
  for (const look of looksFor(group, budget, FIRST_LOOK)) {
    // On its own dice, a baseline is independent of every later sample, whatever the seed of that.
    await extend(sample, look, group, onOtherDice(source, 'baseline'));
    outcomes.clear();
    for (const [name, quantity] of quantities) {
      const evidence = evidenceOf(sample, quantity);
      const isRare = evidence?.kind === 'mean' && evidence.trials < FEWEST_SAMPLES;
      outcomes.set(name, isRare ? undefined : evidence);
    }
    for (const [name, evidence] of figureOutcomes(sample, tracked)) outcomes.set(name, evidence);
    precise = [...outcomes].every(([name, evidence]) =>
      evidence
        ? isPrecise(name, evidence, sample.battles, tolerance) &&
          !mayHideAPrize(name, evidence, sample.battles, tolerance)
        : sample.battles >= PATIENCE,
    );
    if (precise) break;
  }

  const share = [...outcomes].reduce((most, [name, evidence]) => {
    if (!evidence) return most;
    const needed = trialsToVouchFor(evidence, allowedMoveOf(name, evidence, sample.battles, tolerance));
    return Math.max(most, needed / evidence.trials);
  }, 0);
  const each = Math.min(sample.each, 2 ** Math.max(0, Math.ceil(Math.log2(share * sample.each))));
  const fingerprint = { each, digest: await fingerprintOf(group, each, source, outcomes) };
  return { saved: { title: group.title, battles: sample.battles, fingerprint, outcomes }, precise };
}

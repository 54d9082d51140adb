import { digestOf } from '@fray/game';
import { measuresOf } from '@fray/runner';
import { ln, meanOf } from '@fray/stats';
import { sampledFigure } from '../sampling/figures.ts';
import { reachOf, type Evidence } from '../sampling/quantities.ts';
import { seedFor, type BattleSource } from '../sampling/source.ts';
import type { VariantGroup } from '../sampling/variant-groups.ts';
import type { SavedVariant } from './baseline.ts';

/** The part of the chance of missing a move that goes to fingerprints. */
export const FINGERPRINT_RISK = 0.002;

/**
 * How many battles must come out exactly as they did to rule out a move of twice the tolerance. Such a move
 * changes at least a share `2 × move / reach` of all battles, and so many would hardly all escape it.
 */
export function trialsToVouchFor(saved: Evidence, move: number): number {
  return (ln(1 / FINGERPRINT_RISK) * (saved.kind === 'rate' ? 1 : reachOf(saved))) / (2 * move);
}

/** A digest of how each of the first battles ended, and of what they give for the figures that are saved. */
export async function fingerprintOf(
  group: VariantGroup,
  each: number,
  source: BattleSource,
  outcomes: SavedVariant['outcomes'],
): Promise<string> {
  const { sampler, build, seed } = source;
  const lines: string[] = [];
  for (const variant of group.variants) {
    lines.push(JSON.stringify([variant.teams, build.catalogue.measures]));
    const tally = await sampler.play({
      build,
      seed: seedFor(seed, variant),
      variants: [variant.index],
      battles: each,
      onRows({ outcomes, rounds, measures }) {
        outcomes.forEach((outcome, at) => {
          lines.push(`${outcome} ${rounds[at]} ${measures.map((column) => column[at]).join(' ')}\n`);
        });
      },
    });
    const samples = measuresOf(tally, build.catalogue);
    for (const name of build.catalogue.records) {
      const recorded = samples.get(name);
      lines.push(JSON.stringify([name, recorded?.count, recorded && meanOf(recorded)]));
    }
    const figures = (tally.figures ?? []).flatMap((figure) => {
      const { name } = sampledFigure(figure, variant).quantity;
      return outcomes.get(name) ? [JSON.stringify([name, figure.samples.count, meanOf(figure.samples)])] : [];
    });
    lines.push(figures.sort().join(''));
  }
  return digestOf(lines.join('')).slice(0, 12);
}

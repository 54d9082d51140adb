import type { Build } from '@fray/abi';
import type { Variant } from '@fray/engine';
import type { PairedRequest, PairedTally, RunRequest, Tally } from '@fray/runner';

/** Plays a request of one variant. Whoever supplies it owns the threads, the progress bar and the errors. */
export interface Sampler {
  play(request: RunRequest): Promise<Tally>;
  compare(request: PairedRequest): Promise<PairedTally>;
}

/** Where battles come from. */
export interface BattleSource {
  sampler: Sampler;
  build: Build;
  seed: number;
  knobs?: number[];
}

/** Streams of dice that have nothing in common with a seed's own, nor with each other. */
const STREAMS = { baseline: 0x172fe94f000000n, confirmation: 0xe5fd29e000000n, learning: 0x9b05688c00000n };

function offsetSeed(seed: number, offset: bigint): number {
  return Number(BigInt.asUintN(53, BigInt(seed) + offset));
}

export function onOtherDice<Source extends { seed: number }>(
  source: Source,
  stream: keyof typeof STREAMS,
): Source {
  return { ...source, seed: offsetSeed(source.seed, STREAMS[stream]) };
}

/** Each pairing of a league rolls its own dice, so that its battles count in full when pairings are added up. */
export function seedFor(seed: number, { pairing }: Variant): number {
  return pairing ? offsetSeed(seed, BigInt(1000 * pairing[0] + pairing[1])) : seed;
}

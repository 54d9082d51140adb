import type { BuildData, CacheEntry, CodeCache } from '@fray/abi';
import { originOf, type Program, type Scenario } from '@fray/checker';
import type { Knob } from './plan.ts';
import { hasVectors } from './wasm/vectors.ts';

/** Copying more than this would take as long as compiling it, and as much memory again. */
const MOST_DATA = 16 * 2 ** 20;

/** The place for a whole build. There is none for knobs or a changed scenario, since no text stands for those. */
export function keptBuild(
  program: Program,
  scenario: Scenario,
  { cache, ...options }: { cache?: CodeCache; knobs?: Knob[] },
): CacheEntry<BuildData> | undefined {
  const [origin, position] = [originOf(program), program.scenarios.indexOf(scenario)];
  if (!cache || !origin || position < 0 || options.knobs) return undefined;
  const entry = cache.entry<BuildData>([JSON.stringify([position, options, hasVectors()]), ...origin]);
  // A build with players is not finished until it has been given them.
  const write = (build: BuildData): unknown =>
    !build.players && build.data.length <= MOST_DATA && entry.write(build);
  return { read: entry.read, write };
}

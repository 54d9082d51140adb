import { describeVariant, variantCount } from '@fray/engine';
import { mergeTallies, type Job, type Tally, type VariantResult } from '@fray/runner';
import { inputError } from '../errors/index.ts';
import { planRun, type Planned, type SamplingOptions } from '../run/plan.ts';
import type { Surroundings } from '../run/play-scenario.ts';
import { breather } from './breather.ts';
import { readEntries, scenarioEntry, type Entry, type EntryReader } from './entries.ts';
import { damagedShard, openShards } from './find-shards.ts';
import { gamesOf, type Snapshot } from './snapshot.ts';

/** The shards of one run, ready to be played back as if the run were happening here. */
export interface Merge {
  readonly plan: readonly Planned[];
  readonly sampling: SamplingOptions;
  /** Whether the shards hold a row for each battle. */
  readonly battles: boolean;
  readonly runner: Surroundings['runner'];
}

interface Source {
  path: string;
  entries: EntryReader;
}

/** A shard ends with an entry that says so. */
function peek({ path, entries }: Source): Entry {
  const entry = entries.peek();
  if (!entry) throw damagedShard(path);
  return entry;
}

function beginScenario(source: Source, job: Job): void {
  const [found, wanted] = [peek(source), scenarioEntry(job)];
  if (found.kind !== 'scenario') throw damagedShard(source.path);
  // Compiled for other tables, the same rules give other code.
  if (found.details === wanted.details && found.code !== wanted.code) {
    throw inputError(
      `${source.path} was made by another build of Fray, which compiles these rules differently`,
    );
  }
  source.entries.advance();
}

async function* playBack(sources: readonly Source[], job: Job): AsyncGenerator<VariantResult, void> {
  const { build, battles: each, onRows, onProgress } = job;
  for (const source of sources) beginScenario(source, job);
  const variants = variantCount(build);
  const breathe = breather(job.signal);
  for (let index = 0; index < variants; index++) {
    const variant = describeVariant(build, index);
    let tally: Tally | undefined;
    for (const source of sources) {
      for (let entry = peek(source); 'variant' in entry && entry.variant === index; entry = peek(source)) {
        source.entries.advance();
        if (entry.kind === 'rows') await onRows?.(entry.rows, variant);
        else tally = tally ? mergeTallies(tally, entry.tally) : entry.tally;
        await breathe();
      }
    }
    if (!tally || tally.battles !== each) throw inputError('the shards do not add up to the whole run');
    onProgress?.({ battles: (index + 1) * tally.battles, fraction: (index + 1) / variants });
    yield { variant, tally, looks: 1, settled: true };
  }
}

/** Refuses missing, repeated and mismatched shards. The caller closes the runner. */
export function openMerge(paths: readonly string[]): Merge {
  const shards = openShards(paths);
  const close = (): void => shards.forEach(({ frames }) => frames.close());
  try {
    const [first, ...others] = shards;
    const snapshotIn = ({ path, frames }: typeof first): Snapshot => {
      const snapshot = frames.next() as Snapshot | undefined;
      if (!snapshot) throw damagedShard(path);
      return snapshot;
    };
    const games = gamesOf(snapshotIn(first));
    others.forEach(snapshotIn);
    const sources = shards.map(({ path, frames }) => ({ path, entries: readEntries(frames) }));
    return {
      plan: planRun(games, first.sampling),
      sampling: first.sampling,
      battles: first.identity.battles,
      runner: { run: (job) => playBack(sources, job), close: async () => close() },
    };
  } catch (error) {
    close();
    throw error;
  }
}

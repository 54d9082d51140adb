import { createHash } from 'node:crypto';
import type { Build } from '@fray/abi';
import { describeVariant } from '@fray/engine';
import type { BattleRows, RunRequest, Tally, VariantResult } from '@fray/runner';
import type { FrameReader } from './frames.ts';
import { unpackResults, type PackedResults } from './packed-results.ts';

/** What a run produced, in order. After its header, each frame of a shard or checkpoint is a list of these. */
export type Entry =
  /** The next scenario begins. Where `code` is the reader's own, the battles are surely the same. It decides no more. */
  | { kind: 'scenario'; code: string; details: boolean }
  | { kind: 'rows'; variant: number; rows: BattleRows }
  | ({ kind: 'result'; variant: number } & Omit<VariantResult, 'variant'>)
  /** In a checkpoint: the tally so far of the variant under way. */
  | { kind: 'partial'; tally: Tally }
  /** In a shard: nothing is missing. */
  | { kind: 'end' };

/** As a frame has it. */
export type StoredEntry = Entry | PackedResults;

export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export function scenarioEntry({ build, details = false }: RunRequest): EntryOf<'scenario'> {
  return { kind: 'scenario', code: createHash('sha256').update(build.wasm).digest('hex'), details };
}

export function resultEntry({ variant, tally, looks, settled }: VariantResult): EntryOf<'result'> {
  return { kind: 'result', variant: variant.index, tally, looks, settled };
}

export function resultOf({ variant, tally, looks, settled }: EntryOf<'result'>, build: Build): VariantResult {
  return { variant: describeVariant(build, variant), tally, looks, settled };
}

/** A frame is read whole, and a merge holds one of every shard, so they are kept to about this weight. */
export const frameWeight = 32_768;

/** Roughly how many numbers an entry holds. */
export function weightOf(entry: Entry): number {
  if (entry.kind === 'rows') return 32 + entry.rows.outcomes.length;
  if (entry.kind !== 'result') return 0;
  const { rounds, measures, details, figures = [] } = entry.tally;
  const values = measures.reduce((sum, { values }) => sum + values.length, rounds.values.length);
  return 64 + 2 * values + 32 * ((details?.units.length ?? 0) + figures.length);
}

export interface EntryReader {
  /** Undefined at the end, or where the file is damaged. */
  peek(): Entry | undefined;
  advance(): void;
}

function entriesIn(frame: unknown): Entry[] | undefined {
  return (frame as StoredEntry[] | undefined)?.flatMap((entry): Entry[] =>
    entry.kind === 'packed' ? unpackResults(entry) : [entry],
  );
}

export function readEntries(frames: FrameReader): EntryReader {
  let entries: Entry[] | undefined = [];
  let index = 0;
  return {
    peek() {
      while (entries && index >= entries.length) [entries, index] = [entriesIn(frames.next()), 0];
      return entries?.[index];
    },
    advance: () => void index++,
  };
}

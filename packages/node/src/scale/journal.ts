import { closeSync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { onFile } from '../files/file-errors.ts';
import { writeFileAtomically } from '../files/pending-file.ts';
import { weightOf, type Entry, type StoredEntry } from './entries.ts';
import { frameOf, latestFormats, type Format } from './frames.ts';
import { ResultPacker } from './packed-results.ts';

/** A run that ends sooner never touches the disk, and one that is killed loses about this much. */
const intervalMilliseconds = 1000;
/** Tallies that are held for longer outlive the young heap, and cost far more to collect. */
const heldWeight = 4096;

/** A new file's first bytes, or how much of an existing one to keep, and its format. */
export type JournalStart = { header: Uint8Array } | { keep: number; format: Format };

/** Appends entries to a checkpoint. Every frame ends where the run can be picked up again. */
export class Journal {
  private readonly path: string;
  private readonly start: JournalStart;
  private readonly format: Format;
  private descriptor: number | undefined;
  private frames: Uint8Array[] = [];
  private entries: StoredEntry[] = [];
  /** The results that come after `entries`. */
  private readonly packer = new ResultPacker();
  private weight = 0;
  /** Rows that no tally covers yet, and that a resumed run would play again. */
  private loose: Entry[] = [];
  private due = performance.now() + intervalMilliseconds;

  constructor(path: string, start: JournalStart) {
    this.path = path;
    this.start = start;
    this.format = 'format' in start ? start.format : latestFormats.checkpoint;
  }

  get isOnDisk(): boolean {
    return this.descriptor !== undefined;
  }

  add(entry: Entry): void {
    if (entry.kind === 'rows') return void this.loose.push(entry);
    // A later tally covers all that an earlier partial one did.
    if (this.entries.at(-1)?.kind === 'partial') this.entries.pop();
    if (this.loose.length > 0) for (const rows of this.loose.splice(0)) this.hold(rows);
    this.hold(entry);
    if (this.weight + this.packer.weight >= heldWeight) this.seal();
    if (performance.now() >= this.due) this.save();
  }

  save(): void {
    this.seal();
    const descriptor = (this.descriptor ??= this.open());
    for (const frame of this.frames.splice(0))
      onFile('write', this.path, () => writeFileSync(descriptor, frame));
    this.due = performance.now() + intervalMilliseconds;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private hold(entry: Entry): void {
    if (entry.kind === 'result' && this.format >= 3) return this.packer.add(entry);
    this.closePacker();
    this.weight += weightOf(entry);
    this.entries.push(entry);
  }

  private closePacker(): void {
    if (this.packer.weight === 0) return;
    this.weight += this.packer.weight;
    this.entries.push(this.packer.take());
  }

  private seal(): void {
    this.closePacker();
    if (this.entries.length > 0) this.frames.push(frameOf(this.entries, this.format));
    this.entries = [];
    this.weight = 0;
  }

  private open(): number {
    const { path, start } = this;
    if ('header' in start) writeFileAtomically(path, start.header);
    else onFile('write', path, () => truncateSync(path, start.keep));
    return onFile('write', path, () => openSync(path, 'a'));
  }
}

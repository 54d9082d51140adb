import { closeSync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { onFile } from '../files/file-errors.ts';
import { writeFileAtomically } from '../files/pending-file.ts';
import { weightOf, type Entry } from './entries.ts';
import { frameOf, type Format } from './frames.ts';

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
  private descriptor: number | undefined;
  private frames: Uint8Array[] = [];
  private entries: Entry[] = [];
  private weight = 0;
  /** Rows that no tally covers yet, and that a resumed run would play again. */
  private loose: Entry[] = [];
  private due = performance.now() + intervalMilliseconds;

  constructor(path: string, start: JournalStart) {
    this.path = path;
    this.start = start;
  }

  get isOnDisk(): boolean {
    return this.descriptor !== undefined;
  }

  add(entry: Entry): void {
    this.loose.push(entry);
    if (entry.kind === 'rows') return;
    // A later tally covers all that an earlier partial one did.
    if (this.entries.at(-1)?.kind === 'partial') this.entries.pop();
    for (const each of this.loose.splice(0)) {
      this.entries.push(each);
      this.weight += weightOf(each);
    }
    if (this.weight >= heldWeight) this.seal();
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

  private seal(): void {
    const format = 'format' in this.start ? this.start.format : undefined;
    if (this.entries.length > 0) this.frames.push(frameOf(this.entries, format));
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

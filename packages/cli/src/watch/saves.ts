import { readdirSync, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

const lookMilliseconds = 150;
/** Excel moves the old file away before it moves the new one in. */
const mostLooksWhileMissing = 10;
/** A `.fray` file, or what a level is usually called. */
const sourceName = /^[^.]+$|^[^.].*\.(fray|txt|map|lvl|tmx|tmj|ldtk)$/i;

/** The files and folders that a command has asked for, each as it stood at that moment. */
export class Readings extends Set<string> {
  readonly #stamps = new Map<string, string>();

  override add(path: string): this {
    if (!this.has(path)) this.#stamps.set(path, stampOf(path));
    return super.add(path);
  }

  /** Whether a file that was there has gone. */
  lacksOne(): boolean {
    return [...this].some((path) => stampOf(path) === 'missing' && this.#stamps.get(path) !== 'missing');
  }

  changed(): string | undefined {
    return [...this].find((path) => stampOf(path) !== this.#stamps.get(path));
  }
}

/**
 * Resolves to the first path that changes. Looking at a few files' stamps, unlike the system's notices, misses
 * no save made while the command was reading, and works for missing files, replaced files and network drives.
 */
export async function nextSave(readings: Readings, signal: AbortSignal): Promise<string> {
  for (;;) {
    await setTimeout(lookMilliseconds, undefined, { signal });
    const path = readings.changed();
    if (path === undefined) continue;
    for (let looks = 0; looks < mostLooksWhileMissing && readings.lacksOne(); looks++)
      await setTimeout(lookMilliseconds, undefined, { signal });
    // An editor may save in several steps.
    for (let stamp = ''; stamp !== stampOf(path); await setTimeout(lookMilliseconds / 3))
      stamp = stampOf(path);
    // A program's own temporary file may have come and gone.
    const changed = readings.changed();
    if (changed !== undefined) return changed;
  }
}

/** A folder's stamp leaves out what a run itself may write there. */
function stampOf(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
    const sources = readdirSync(path, { withFileTypes: true })
      .filter((entry) => !entry.isDirectory() && sourceName.test(entry.name))
      .map(({ name }) => name);
    return `folder ${sources.sort().join('/')}`;
  } catch {
    return 'missing';
  }
}

import { signal } from '@preact/signals';
import { versionOf } from '../../project/paths.ts';
import { routes, type Listing } from '../../project/protocol.ts';
import type { Workspace } from './workspace.ts';

const PAUSE_MS = 300;
/** Excel moves the old file away before it moves the new one in. */
const LOOKS_WHILE_MISSING = 4;

function addressOf(path: string, more: Record<string, string> = {}): string {
  return `${routes.file}?${new URLSearchParams({ path, ...more })}`;
}

/** Keeps a workspace and the served folder alike: saves its drafts, and takes up what is saved elsewhere. */
export class DiskLink {
  readonly isLost = signal(false);
  /** Why a draft could not be saved. */
  readonly refusal = signal<string | undefined>(undefined);
  private readonly asked = new Set<string>();
  private readonly missedLooks = new Map<string, number>();

  constructor(private readonly workspace: Workspace) {}

  /** The server lists only what it knows the rules to read. */
  askFor(paths: readonly string[]): void {
    for (const path of paths) this.asked.add(path);
  }

  /** One thing at a time, so that a save is never taken for a change from elsewhere. */
  async keepUp(): Promise<never> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      this.isLost.value = await this.save()
        .then(() => this.fetchChanges())
        .then(
          () => false,
          () => true,
        );
    }
  }

  async fetchChanges(): Promise<void> {
    const asked = [...this.asked];
    const response = await fetch(
      routes.files,
      asked.length > 0 ? { method: 'POST', body: JSON.stringify(asked) } : {},
    );
    if (!response.ok) throw new Error(await response.text());
    for (const path of asked) this.asked.delete(path);
    const listing = new Map(Object.entries((await response.json()) as Listing));
    const known = this.workspace.base.peek();
    const changed = [...listing].filter(([path, version]) => {
      const bytes = known.get(path);
      return !bytes || versionOf(bytes) !== version;
    });
    const fetched = await Promise.all(
      changed.map(async ([path]) => {
        const file = await fetch(addressOf(path));
        return file.ok ? [[path, new Uint8Array(await file.arrayBuffer())] as const] : [];
      }),
    );
    for (const path of known.keys())
      this.missedLooks.set(path, listing.has(path) ? 0 : (this.missedLooks.get(path) ?? 0) + 1);
    const kept = [...this.workspace.base.peek()].filter(
      ([path]) => (this.missedLooks.get(path) ?? 0) < LOOKS_WHILE_MISSING,
    );
    if (fetched.flat().length > 0 || kept.length < known.size)
      this.workspace.base.value = new Map([...kept, ...fetched.flat()]);
  }

  private async save(): Promise<void> {
    const { workspace } = this;
    let refusal: string | undefined;
    for (const path of workspace.drafts.peek().keys()) {
      const draft = workspace.beginSave(path);
      if (!draft) continue;
      const { bytes, over } = draft;
      const response = await fetch(addressOf(path, { over }), { method: 'PUT', body: bytes as BodyInit });
      if (response.ok) workspace.noteSaved(path, bytes);
      else if (response.status !== 409) refusal = await response.text();
    }
    this.refusal.value = refusal;
  }
}

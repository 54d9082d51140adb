import { batch, computed, signal } from '@preact/signals';
import { versionOf, type ProjectFiles } from '../../project/paths.ts';
import { draftsOf, keepDraft, type Draft } from './shelf.ts';

function versionOr(bytes: Uint8Array | undefined): string {
  return bytes ? versionOf(bytes) : '';
}

/** A project's files: those that it came with, or that are on disk, and over them what has been changed here. */
export class Workspace {
  readonly base = signal<ProjectFiles>(new Map());
  readonly drafts = signal<ReadonlyMap<string, Draft>>(new Map());
  /** Whether the browser has refused to keep a draft. */
  readonly isShelfBroken = signal(false);
  /** How many drafts are on their way to the shelf. */
  unshelved = 0;
  private lastFiles: ProjectFiles = new Map();
  private readonly otherTabs: BroadcastChannel;

  /** The same map for as long as it has the same contents, so that saving starts no run. */
  readonly files = computed((): ProjectFiles => {
    const files = new Map([
      ...this.base.value,
      ...[...this.drafts.value].map(([path, { bytes }]) => [path, bytes] as const),
    ]);
    const isSame =
      files.size === this.lastFiles.size &&
      [...files].every(([path, bytes]) => this.lastFiles.get(path) === bytes);
    return (this.lastFiles = isSame ? this.lastFiles : files);
  });

  /** The drafts whose files have changed beneath them. */
  readonly conflicts = computed(() =>
    [...this.drafts.value]
      .filter(([path, { bytes, over }]) => {
        const version = versionOr(this.base.value.get(path));
        return version !== over && version !== versionOf(bytes);
      })
      .map(([path]) => path),
  );

  constructor(
    readonly id: string,
    readonly name: string,
    readonly kind: 'served' | 'exported' | 'bundled' | 'copy',
  ) {
    this.otherTabs = new BroadcastChannel(`fray-studio ${id}`);
    this.otherTabs.onmessage = ({ data: [path, draft, base] }: MessageEvent<[string, Draft?, Uint8Array?]>) =>
      batch(() => {
        if (base) this.setBase(path, base);
        this.hold(path, draft);
      });
  }

  async restoreDrafts(): Promise<void> {
    try {
      this.drafts.value = await draftsOf(this.id);
    } catch {
      this.isShelfBroken.value = true;
    }
  }

  /** `from` is the project that the new contents were worked out from. If the file has changed since, that is a conflict. */
  write(path: string, bytes: Uint8Array, from = this.files.peek()): void {
    const isCurrent = from.get(path) === this.files.peek().get(path);
    const own = this.drafts.peek().get(path);
    if (own && !isCurrent)
      throw new Error(`${path} was changed meanwhile, so it is left as it is. Try again.`);
    this.setDraft(path, { bytes, over: own?.over ?? versionOr(from.get(path)) });
  }

  /** Settles a conflict, or gives up a draft. */
  settle(path: string, keeps: 'mine' | 'theirs'): void {
    const own = this.drafts.peek().get(path);
    const over = versionOr(this.base.peek().get(path));
    this.setDraft(path, own && keeps === 'mine' ? { ...own, over } : undefined);
  }

  /** These contents are on disk now. Typing may have gone on meanwhile. */
  noteSaved(path: string, bytes: Uint8Array): void {
    const own = this.drafts.peek().get(path);
    batch(() => {
      this.setBase(path, bytes);
      this.setDraft(path, own && own.bytes !== bytes ? { ...own, over: versionOf(bytes) } : undefined, bytes);
    });
  }

  private setBase(path: string, bytes: Uint8Array): void {
    this.base.value = new Map(this.base.peek()).set(path, bytes);
  }

  private setDraft(path: string, draft: Draft | undefined, saved?: Uint8Array): void {
    this.hold(path, draft);
    this.otherTabs.postMessage([path, draft, saved]);
    this.unshelved++;
    keepDraft(this.id, path, draft)
      .catch(() => (this.isShelfBroken.value = true))
      .finally(() => this.unshelved--);
  }

  private hold(path: string, draft: Draft | undefined): void {
    const drafts = new Map(this.drafts.peek());
    if (draft) drafts.set(path, draft);
    else drafts.delete(path);
    this.drafts.value = drafts;
  }
}

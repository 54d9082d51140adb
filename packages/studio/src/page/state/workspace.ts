import { batch, computed, signal } from '@preact/signals';
import { versionOf, type ProjectFiles } from '../../project/paths.ts';
import { draftsOf, keepDraft, rescue, type Draft } from './shelf.ts';

/** The store for rescued drafts holds about 5 MB. */
const MOST_RESCUED_BYTES = 1_000_000;

function versionOr(bytes: Uint8Array | undefined): string {
  return bytes ? versionOf(bytes) : '';
}

/** A project's files: those that it came with, or that are on disk, and over them what has been changed here. */
export class Workspace {
  readonly base = signal<ProjectFiles>(new Map());
  readonly drafts = signal<ReadonlyMap<string, Draft>>(new Map());
  /** Whether the browser has refused to keep a draft. */
  readonly isShelfBroken = signal(false);
  /** The latest write of each draft that is still on its way to the shelf. */
  private readonly unshelved = new Map<string, Promise<void>>();
  private lastFiles: ProjectFiles = new Map();
  private readonly otherTabs: BroadcastChannel | undefined;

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
      .filter(([path, { bytes, over, sent }]) => {
        const version = versionOr(this.base.value.get(path));
        return ![over, sent, versionOf(bytes)].includes(version);
      })
      .map(([path]) => path),
  );

  constructor(
    readonly id: string,
    readonly name: string,
    readonly kind: 'served' | 'exported' | 'bundled' | 'copy',
  ) {
    // On disk the files themselves keep tabs alike. Two that both saved one draft would undo each other's typing.
    if (kind === 'served') return;
    this.otherTabs = new BroadcastChannel(`fray-studio ${id}`);
    this.otherTabs.onmessage = ({ data: [path, draft] }: MessageEvent<[string, Draft?]>) =>
      this.hold(path, draft);
  }

  async restoreDrafts(): Promise<void> {
    try {
      this.drafts.value = await draftsOf(this.id);
      // The files may have caught up with a draft, which would later pass for a conflict.
      for (const [path, { bytes }] of this.drafts.peek())
        if (versionOf(bytes) === versionOr(this.base.peek().get(path))) this.settle(path, 'theirs');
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
    this.setDraft(path, { over: versionOr(from.get(path)), ...own, bytes });
  }

  /** Settles a conflict, or gives up a draft. */
  settle(path: string, keeps: 'mine' | 'theirs'): void {
    const own = this.drafts.peek().get(path);
    const over = versionOr(this.base.peek().get(path));
    this.setDraft(path, own && keeps === 'mine' ? { ...own, over } : undefined);
  }

  /** Gives a draft to send, with the version on disk that it replaces. Undefined if it is gone or in conflict. */
  beginSave(path: string): Draft | undefined {
    const own = this.drafts.peek().get(path);
    if (!own || this.conflicts.peek().includes(path)) return undefined;
    const draft = {
      bytes: own.bytes,
      over: versionOr(this.base.peek().get(path)),
      sent: versionOf(own.bytes),
    };
    if (draft.sent !== own.sent) this.setDraft(path, draft);
    return draft;
  }

  /** These contents are on disk now. Typing may have gone on meanwhile. */
  noteSaved(path: string, bytes: Uint8Array): void {
    const own = this.drafts.peek().get(path);
    batch(() => {
      this.base.value = new Map(this.base.peek()).set(path, bytes);
      this.setDraft(
        path,
        own && own.bytes !== bytes ? { bytes: own.bytes, over: versionOf(bytes) } : undefined,
      );
    });
  }

  /** For when the page is closing, and cannot wait for the shelf. */
  rescueDrafts(): void {
    rescue(
      this.id,
      [...this.unshelved.keys()].map((path) => [path, this.drafts.peek().get(path)]),
    );
  }

  mayLoseTyping(): boolean {
    const drafts = this.drafts.peek();
    const waiting = [...this.unshelved.keys()].reduce(
      (sum, path) => sum + (drafts.get(path)?.bytes.length ?? 0),
      0,
    );
    return waiting > MOST_RESCUED_BYTES || (this.isShelfBroken.peek() && drafts.size > 0);
  }

  private setDraft(path: string, draft: Draft | undefined): void {
    this.hold(path, draft);
    this.otherTabs?.postMessage([path, draft]);
    const keeping = keepDraft(this.id, path, draft)
      .catch(() => void (this.isShelfBroken.value = true))
      .finally(() => this.unshelved.get(path) === keeping && this.unshelved.delete(path));
    this.unshelved.set(path, keeping);
  }

  private hold(path: string, draft: Draft | undefined): void {
    const drafts = new Map(this.drafts.peek());
    if (draft) drafts.set(path, draft);
    else drafts.delete(path);
    this.drafts.value = drafts;
  }
}

import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { isRules, type ProjectFiles } from '../../project/paths.ts';
import type { SiteInfo } from '../../project/protocol.ts';
import type { Subject } from '../../worker/desk.ts';
import type { Snapshot } from '../../worker/host.ts';
import type { Outline } from '../../worker/jobs/outline.ts';
import type { DiskLink } from './disk-link.ts';
import { lanes } from './lane.ts';
import { passingNotice } from './notice.ts';
import type { Opened } from './opening.ts';
import { Task } from './task.ts';
import type { Workspace } from './workspace.ts';

export const TABS = {
  results: 'Results',
  knobs: 'Knobs',
  battles: 'Battles',
  rules: 'Rules',
  sheets: 'Sheets',
  questions: 'Questions',
};
export type Tab = keyof typeof TABS;

/** What comes back with the page. */
interface Remembered {
  file?: string;
  scenario?: string;
  turns?: [string, number][];
}

const TYPING_PAUSE_MS = 200;

function remembered(key: string): Remembered {
  try {
    return Object(JSON.parse(localStorage.getItem(key) ?? '{}'));
  } catch {
    return {};
  }
}

/** An open project, and what is being looked at in it. */
export class Session {
  readonly workspace: Workspace;
  readonly disk: DiskLink | undefined;
  readonly tab = signal<Tab>('results');
  /** The project once typing has paused. All jobs are of this. */
  readonly snapshot;
  readonly studies = new Task<Map<string, string[]>>();
  /** With the files that it is of. */
  readonly outline = new Task<Outline & { files: ProjectFiles }>();
  readonly turns = signal<ReadonlyMap<string, number>>(new Map());
  /** A place in the rules for the editor to show. */
  readonly caret = signal<{ file: string; line?: number; column?: number } | undefined>(undefined);
  readonly notice = passingNotice();
  private readonly wanted = signal<Remembered>({});

  /** The wanted file and scenario while they are there, and else the nearest thing. */
  readonly file = computed(() => {
    const [studies, { file = '' }] = [this.studies.value.value, this.wanted.value];
    const rules = [...this.snapshot.value.files.keys()].filter(isRules);
    return rules.includes(file)
      ? file
      : studies && ([...studies.keys()].sort(byDepth)[0] ?? rules.sort(byDepth)[0]);
  });
  readonly scenario = computed(() => {
    const [studies, { scenario }] = [this.studies.value.value, this.wanted.value];
    const names = studies?.get(this.file.value ?? '') ?? [];
    return !studies || names.includes(scenario ?? '') ? scenario : names[0];
  });
  readonly subject = computed((): Subject | undefined => {
    const [file, scenario] = [this.file.value, this.scenario.value];
    return file === undefined || scenario === undefined
      ? undefined
      : { file, scenario, turns: this.turns.value };
  });
  /** Changes only when another scenario is chosen. */
  readonly place = computed(() => JSON.stringify([this.file.value, this.scenario.value]));

  constructor(
    readonly site: SiteInfo,
    { workspace, disk, opens }: Opened,
  ) {
    this.workspace = workspace;
    this.disk = disk;
    const { version, rulesets } = site;
    this.snapshot = signal<Snapshot>({ version, rulesets, files: workspace.files.peek() });
    effect(() => {
      void workspace.files.value;
      const timer = setTimeout(() => this.catchUp(), TYPING_PAUSE_MS);
      return () => clearTimeout(timer);
    });
    this.remember(`fray-studio 1 ${workspace.id}`, opens);
    effect(() => {
      const snapshot = this.snapshot.value;
      untracked(
        () => void this.studies.run((signal) => lanes.checks.call(snapshot, 'studies', [], { signal })),
      );
    });
    effect(() => {
      const [snapshot, file] = [this.snapshot.value, this.file.value];
      if (file !== undefined)
        untracked(() => void this.outline.run((signal) => this.check(snapshot, file, signal)));
    });
  }

  /** Calls `onChange` now, and whenever the project, the subject or one of `more` changes. For another scenario, `onLeave` comes first. */
  follow(onChange: () => void, onLeave: () => void, more: ReadonlySignal[] = []): void {
    let place = this.place.peek();
    effect(() => {
      for (const each of [this.snapshot, this.subject, ...more]) void each.value;
      untracked(() => {
        if (place !== this.place.peek()) onLeave();
        place = this.place.peek();
        onChange();
      });
    });
  }

  choose(file: string, scenario: string | undefined): void {
    batch(() => {
      if (file !== this.file.peek()) {
        this.turns.value = new Map();
        this.outline.clear();
      }
      this.wanted.value = { file, scenario };
    });
  }

  /** Does not wait for a pause in typing. */
  catchUp(): void {
    const [snapshot, files] = [this.snapshot.peek(), this.workspace.files.peek()];
    if (files !== snapshot.files) this.snapshot.value = { ...snapshot, files };
  }

  showInRules(caret: NonNullable<Session['caret']['value']>): void {
    batch(() => {
      this.caret.value = caret;
      this.tab.value = 'rules';
    });
  }

  private async check(
    snapshot: Snapshot,
    file: string,
    signal: AbortSignal,
  ): Promise<Outline & { files: ProjectFiles }> {
    const checking = lanes.checks.call(snapshot, 'outline', [file], { signal });
    if (this.disk)
      lanes.checks.call(snapshot, 'missing', [], { signal }).then(
        (paths) => this.disk?.askFor(paths),
        () => {},
      );
    return { ...(await checking), files: snapshot.files };
  }

  private remember(key: string, opens: Remembered = {}): void {
    const { turns, ...place } = { ...opens, ...remembered(key) };
    this.wanted.value = place;
    this.turns.value = new Map(turns);
    effect(() => {
      const { file, scenario, turns } = this.subject.value ?? {};
      try {
        if (turns)
          localStorage.setItem(
            key,
            JSON.stringify({ file, scenario, turns: [...turns] } satisfies Remembered),
          );
      } catch {
        // The page says already that this browser keeps nothing.
      }
    });
  }
}

function byDepth(a: string, b: string): number {
  return a.split('/').length - b.split('/').length || (a < b ? -1 : 1);
}

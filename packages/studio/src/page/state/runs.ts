import { batch, signal } from '@preact/signals';
import type { Subject } from '../../worker/desk.ts';
import type { Snapshot } from '../../worker/host.ts';
import type { Effect } from '../../worker/jobs/knobs.ts';
import type { Results } from '../../worker/jobs/results.ts';
import { lanes } from './lane.ts';
import type { Session } from './session.ts';
import { delay, Task } from './task.ts';

/** A slider that rests so long is taken to have been let go. */
const RESTING_MS = 250;

/** What a figure was worked out from. Whatever is not of the present ones is shown as out of date. */
export interface Basis {
  snapshot: Snapshot;
  subject: Subject;
}

/** Keeps the results, and the effect of the knobs, up with the project. */
export class Runs {
  readonly results = new Task<Results & Basis>();
  readonly effect = signal<(Effect & Basis & { isFinal: boolean }) | undefined>(undefined);
  /** From 0 to 1. */
  readonly progress = signal(0);
  private looking = new AbortController();

  constructor(private readonly session: Session) {
    session.follow(
      () => this.start(),
      () => {
        this.results.clear();
        this.effect.value = undefined;
      },
    );
  }

  isCurrent({ snapshot, subject }: Basis): boolean {
    return snapshot === this.session.snapshot.value && subject === this.session.subject.value;
  }

  start(): void {
    const [snapshot, subject] = [this.session.snapshot.peek(), this.session.subject.peek()];
    this.looking.abort();
    this.looking = new AbortController();
    if (!subject) return;
    const basis = { snapshot, subject };
    this.progress.value = 0;
    if (subject.turns.size === 0) this.effect.value = undefined;
    else this.lookEarly(basis, this.looking.signal);
    void this.results.run((signal) => this.play(basis, signal));
  }

  private lookEarly(basis: Basis, signal: AbortSignal): void {
    const onNews = (early: Effect): void => {
      const shown = this.effect.peek();
      if (!shown?.isFinal || !this.isCurrent(shown))
        this.effect.value = { ...early, ...basis, isFinal: false };
    };
    // A rule that fails here fails in the whole run too, which shows it in the text that makes it fail.
    lanes.knobs.call(basis.snapshot, 'earlyEffect', [basis.subject], { signal, onNews }).catch(() => {});
  }

  private async play(basis: Basis, signal: AbortSignal): Promise<Results & Basis> {
    const { snapshot, subject } = basis;
    if (subject.turns.size > 0) {
      await delay(RESTING_MS, signal);
      this.effect.value = {
        ...(await lanes.runs.call(snapshot, 'effect', [subject], { signal })),
        ...basis,
        isFinal: true,
      };
    }
    const results = await lanes.runs.call(snapshot, 'results', [subject], {
      signal,
      onNews: (news) =>
        batch(() => {
          if ('progress' in news)
            this.progress.value = Math.max(this.progress.peek(), news.progress.fraction);
          else this.results.value.value = { ...news.early, ...basis };
        }),
    });
    return { ...results, ...basis };
  }
}

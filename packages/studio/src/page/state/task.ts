import type { Problem } from '@fray/game';
import { batch, signal } from '@preact/signals';
import { problemsIn } from './lane.ts';

/** Work of which only the latest matters. Its last good value stays while the next is under way, or fails. */
export class Task<Value> {
  readonly value = signal<Value | undefined>(undefined);
  readonly problems = signal<readonly Problem[]>([]);
  readonly isGoing = signal(false);
  private stopper = new AbortController();

  async run(work: (signal: AbortSignal) => Promise<Value>): Promise<void> {
    this.stopper.abort();
    const stopper = (this.stopper = new AbortController());
    this.isGoing.value = true;
    const outcome = await work(stopper.signal).then(
      (value) => ({ value, problems: [] }),
      (error) => ({ problems: problemsIn(error) }),
    );
    if (stopper !== this.stopper) return;
    batch(() => {
      if ('value' in outcome) this.value.value = outcome.value;
      this.problems.value = outcome.problems;
      this.isGoing.value = false;
    });
  }

  stop(): void {
    this.stopper.abort();
  }

  clear(): void {
    this.stop();
    this.stopper = new AbortController();
    batch(() => {
      this.value.value = undefined;
      this.problems.value = [];
      this.isGoing.value = false;
    });
  }
}

export function delay(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    signal.addEventListener('abort', () => (clearTimeout(timer), resolve()), { once: true });
  });
}

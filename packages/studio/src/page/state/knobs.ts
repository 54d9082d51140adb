import { batch, effect, signal, untracked } from '@preact/signals';
import type { Snapshot } from '../../worker/host.ts';
import type { Knob } from '../../worker/jobs/knobs.ts';
import { lanes, problemsIn, type AnswerOf } from './lane.ts';
import type { Runs } from './runs.ts';
import type { Session } from './session.ts';
import { Task } from './task.ts';

/** A game with so few has a build that is too quick to slow a run. */
const FEW_KNOBS = 40;

/** The numbers that can be turned, and keeping what they are turned to. */
export class Knobs {
  readonly query = signal('');
  readonly list = new Task<AnswerOf<'knobs'>>();
  /** Turns that the scenario in view has no knob for. They come back with the next scenario of the file. */
  private parked = { file: '', turns: new Map<string, number>() };
  private prepared: { snapshot: Snapshot; place: string; stopper: AbortController } | undefined;

  constructor(
    private readonly session: Session,
    runs: Runs,
  ) {
    effect(() => {
      void [session.snapshot.value, session.place.value, this.query.value];
      untracked(() => void this.refresh());
    });
    effect(() => {
      const [shown, count = Infinity] = [runs.results.value.value, this.list.value.value?.count];
      if (shown && (shown.tables || count <= FEW_KNOBS)) untracked(() => this.prepare());
    });
  }

  /** Makes the knobs' own build: once a run has left the cores free, or when a knob is about to be turned. */
  prepare(): void {
    const [snapshot, subject, place] = [
      this.session.snapshot.peek(),
      this.session.subject.peek(),
      this.session.place.peek(),
    ];
    if (!subject || (this.prepared?.snapshot === snapshot && this.prepared.place === place)) return;
    this.prepared?.stopper.abort();
    this.prepared = { snapshot, place, stopper: new AbortController() };
    lanes.knobs
      .call(snapshot, 'prepareKnobs', [subject], { signal: this.prepared.stopper.signal })
      .catch(() => {});
  }

  turn(knob: Knob, value: number): void {
    const turns = new Map(this.session.turns.peek());
    if (value === (turns.get(knob.name) ?? knob.value)) return;
    if (value === knob.value) turns.delete(knob.name);
    else turns.set(knob.name, value);
    const list = this.list.value.peek();
    batch(() => {
      this.session.turns.value = turns;
      if (list && !list.turned.some(({ name }) => name === knob.name))
        this.list.value.value = { ...list, turned: [...list.turned, knob] };
    });
  }

  /** Shows another scenario. */
  takeTo(file: string, scenario: string): void {
    const { session, parked } = this;
    batch(() => {
      session.choose(file, scenario);
      if (parked.file === file && parked.turns.size > 0)
        session.turns.value = new Map([...parked.turns, ...session.turns.peek()]);
      parked.turns.clear();
    });
  }

  async turnAll(values: ReadonlyMap<string, number>): Promise<void> {
    this.session.turns.value = new Map([...this.session.turns.peek(), ...values]);
    await this.refresh();
  }

  reset(): void {
    this.parked.turns.clear();
    this.session.turns.value = new Map();
  }

  /** Writes the turned numbers in their places. Those that the studio cannot write stay turned. */
  async keep(): Promise<void> {
    const { session } = this;
    session.catchUp();
    const [snapshot, subject] = [session.snapshot.peek(), session.subject.peek()];
    if (!subject) return;
    try {
      const { turned } = await lanes.checks.call(snapshot, 'knobs', [subject, '']);
      const files = await lanes.checks.call(snapshot, 'written', [subject]);
      const kept = turned.filter(({ obstacle }) => !obstacle).map(({ name }) => name);
      batch(() => {
        for (const [path, bytes] of files) session.workspace.write(path, bytes, snapshot.files);
        session.turns.value = new Map([...session.turns.peek()].filter(([name]) => !kept.includes(name)));
        session.catchUp();
        if (files.size > 0) session.notice.value = `Kept in ${[...files.keys()].join(', ')}.`;
      });
    } catch (error) {
      session.notice.value = problemsIn(error)[0]?.message;
    }
  }

  private refresh(): Promise<void> {
    const { session } = this;
    const [snapshot, subject] = [session.snapshot.peek(), session.subject.peek()];
    if (!subject) return Promise.resolve(this.list.clear());
    return this.list.run(async (signal) => {
      const list = await lanes.checks.call(snapshot, 'knobs', [subject, this.query.peek()], { signal });
      const saved = new Map(list.turned.map(({ name, value }) => [name, value]));
      const gone = [...subject.turns.keys()].filter((name) => !saved.has(name));
      const left = [...session.turns.peek()].filter(
        ([name, value]) => !gone.includes(name) && saved.get(name) !== value,
      );
      if (this.parked.file !== subject.file) this.parked = { file: subject.file, turns: new Map() };
      for (const [name, value] of subject.turns) if (gone.includes(name)) this.parked.turns.set(name, value);
      if (left.length < session.turns.peek().size) session.turns.value = new Map(left);
      if (gone.length > 0)
        session.notice.value = `This scenario has no knob for ${gone.join(', ')}: it is swept, worked out or gone.`;
      return list;
    });
  }
}

import { counted } from '@fray/abi';
import type { Choices, Step, Takeover } from '@fray/play';
import type { Sighting } from '@fray/tables';
import { batch, signal } from '@preact/signals';
import type { Subject } from '../../worker/desk.ts';
import type { Place, Watched } from '../../worker/jobs/battles.ts';
import { lanes } from './lane.ts';
import type { Basis } from './runs.ts';
import type { Session } from './session.ts';
import { Task } from './task.ts';

export interface Shown extends Watched, Basis {
  /** The step to open on. */
  start: number;
  hand?: { takeover: Takeover; choices: Choices | undefined; hint?: number };
}

/** The battle in the viewer. After an edit it is played again, with the moves that were made by hand. */
export class Battles {
  readonly shown = new Task<Shown>();
  /** Whether to leave the knobs as they are saved. */
  readonly ignoresKnobs = signal(false);
  readonly explains = signal(false);
  /** What the battle was found by, for finding the next. */
  readonly sighting = signal<Sighting | undefined>(undefined);
  private place: Place = { variant: 1, battle: 1 };
  /** Those of the latest load. */
  private settings: unknown[] = [];

  constructor(private readonly session: Session) {
    session.follow(
      () => this.catchUp(),
      () => {
        this.shown.clear();
        this.sighting.value = undefined;
        this.place = { variant: 1, battle: 1 };
      },
      [session.tab, this.ignoresKnobs, this.explains],
    );
  }

  watch(place: Place): void {
    batch(() => {
      this.sighting.value = undefined;
      this.load(async () => place);
    });
  }

  find(sighting: Sighting, from = 1, ignoresKnobs = from > 1 && this.ignoresKnobs.peek()): void {
    batch(() => {
      this.ignoresKnobs.value = ignoresKnobs;
      this.sighting.value = sighting.sought.kind === 'battle' ? undefined : sighting;
      this.load(({ snapshot, subject }, signal) =>
        lanes.battles.call(snapshot, 'find', [subject, sighting, from], { signal }),
      );
    });
  }

  takeOver(team: number, { heard }: Step): void {
    this.play({ team, heard, moves: [] });
  }

  move(move: number): void {
    const takeover = this.shown.value.peek()?.hand?.takeover;
    if (takeover && !this.shown.isGoing.peek()) this.play(takeover, move);
  }

  undo(): void {
    const takeover = this.shown.value.peek()?.hand?.takeover;
    if (takeover) this.play({ ...takeover, moves: takeover.moves.slice(0, -1) });
  }

  askForHint(): void {
    const shown = this.shown.value.peek();
    if (!shown?.hand) return;
    const { snapshot, subject, place, hand, steps } = shown;
    void this.shown.run(async (signal) => {
      const hint = await lanes.battles.call(snapshot, 'hint', [subject, place, hand.takeover], { signal });
      return { ...shown, start: steps.length - 1, hand: { ...hand, hint } };
    });
  }

  private catchUp(): void {
    const { snapshot, subject, tab } = this.session;
    const settings = [snapshot, subject, this.ignoresKnobs, this.explains].map((each) => each.peek());
    if (tab.peek() !== 'battles' || settings.every((each, at) => each === this.settings[at])) return;
    this.load(async () => this.place, this.shown.value.peek()?.hand?.takeover);
  }

  private play(takeover: Takeover, move?: number): void {
    const shown = this.shown.value.peek();
    if (shown) void this.shown.run((signal) => this.played(shown, takeover, signal, move));
  }

  private async played(shown: Shown, takeover: Takeover, signal: AbortSignal, move?: number): Promise<Shown> {
    const { snapshot, subject, place } = shown;
    const {
      steps: more,
      isWhole,
      moves,
      choices,
    } = await lanes.battles.call(snapshot, 'play', [subject, place, takeover, move], { signal });
    const steps = isWhole ? more : [...shown.steps, ...more];
    return { ...shown, steps, start: steps.length - 1, hand: { takeover: { ...takeover, moves }, choices } };
  }

  private load(
    placeIn: (basis: Basis, signal: AbortSignal) => Promise<Place & { moment?: number }>,
    takeover?: Takeover,
  ): void {
    const { session } = this;
    const [snapshot, turned] = [session.snapshot.peek(), session.subject.peek()];
    if (!turned) return;
    const [ignoresKnobs, explains] = [this.ignoresKnobs.peek(), this.explains.peek()];
    this.settings = [snapshot, turned, ignoresKnobs, explains];
    session.tab.value = 'battles';
    const subject: Subject = ignoresKnobs ? { ...turned, turns: new Map() } : turned;
    void this.shown.run(async (signal) => {
      const { variant, battle, seed, moment } = await placeIn({ snapshot, subject }, signal);
      this.place = { variant, battle, seed };
      const watched = await lanes.battles.call(snapshot, 'watch', [subject, this.place, explains], {
        signal,
      });
      const { steps } = watched;
      const isLoss = this.sighting.peek()?.sought.kind === 'loss';
      const start = isLoss
        ? steps.findLastIndex(({ opens }) => opens !== undefined)
        : steps.findIndex(({ heard }) => !explains && heard > (moment ?? -1));
      const shown = { ...watched, snapshot, subject, start: Math.max(0, start) };
      if (!takeover) return shown;
      const again = await this.played(shown, takeover, signal);
      const kept = again.hand?.takeover.moves.length ?? 0;
      const moves =
        kept < takeover.moves.length
          ? `the ${counted(kept, 'move')} of yours that could still be made`
          : 'your moves';
      session.notice.value = `The game has changed, so the battle was played again with ${moves}.`;
      return again;
    });
  }
}

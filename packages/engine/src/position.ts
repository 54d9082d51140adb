import { DECIDERS, required, type Build, type SuspensionLayout } from '@fray/abi';
import type { BattleView, Listener } from './battle-view.ts';
import { Narrator, type Narration } from './narrator.ts';
import { answerCount, questionOf, type Question } from './questions.ts';
import { loadStopParts, saveStopParts, type StopParts } from './stop-parts.ts';
import { narrate, resultIn, type BattleResult, type TraceRequest } from './tracer.ts';
import { describeVariant } from './variants.ts';

export interface PositionRequest extends TraceRequest {
  /** Who decides for the team at this position. */
  deciderOf(team: number): keyof typeof DECIDERS;
  /** Read afresh whenever the battle goes on. */
  knobs?: number[];
}

/** A battle that has stopped at a decision, or is over. It never changes, so it is its own copy. */
export type Position = { readonly view: BattleView } & (
  | { readonly result: BattleResult; readonly question?: undefined }
  | {
      readonly result?: undefined;
      readonly question: Question;
      /** Plays on to the next stop. The listener must not use another position of the same build. */
      choose(answer: number, listener: Listener): Position;
      /** The same position, going on with the dice of another seed. */
      withSeed(seed: number): Position;
    }
);

/** All that a battle holds. Its size depends on what is in play, and not on what went before. */
interface Saved {
  state: Int32Array;
  parts: StopParts;
  narration: Narration;
}

/** The positions of a build take turns in one instance of it. */
const instances = new WeakMap<Build, { narrator: Narrator; blankState: Int32Array }>();

/** With nothing left in its state of the battle before. */
function blankNarrator(build: Build): Narrator {
  const narrator = instances.get(build)?.narrator ?? new Narrator(build);
  const blankState = instances.get(build)?.blankState ?? narrator.machine.saveState().slice();
  instances.set(build, { narrator, blankState });
  narrator.machine.loadState(blankState);
  return narrator;
}

class Battle {
  private readonly narrator: Narrator;
  private readonly layout: SuspensionLayout;
  private readonly deciders: number[];

  constructor(
    build: Build,
    private readonly request: PositionRequest,
  ) {
    this.layout = required(build.addresses.suspension);
    this.narrator = blankNarrator(build);
    const { teams } = describeVariant(build, request.variant);
    this.deciders = teams.map((_, team) => DECIDERS[request.deciderOf(team)]);
    this.narrator.begin(teams);
    this.writeInputs();
  }

  /** Runs the code from the start, or with an answer from the stop that was last loaded. */
  play(listener: Listener, answer?: number): Position {
    const { narrator, layout } = this;
    const { machine } = narrator;
    machine.setWord(layout.suspended, Number(answer !== undefined));
    if (answer !== undefined) machine.setWord(layout.answer, answer);
    narrate(narrator, this.request, listener);
    const hasStopped = machine.word(layout.suspended) !== 0;
    machine.setWord(layout.suspended, 0);
    if (hasStopped) return this.stoppedAt(questionOf(narrator.takeAsides(), narrator));
    return { result: resultIn(machine), view: this.viewOf(this.save()) };
  }

  private stoppedAt(question: Question): Position {
    // An advised caller hears the events of a replay, and so has to wait for those of a line-up that is entering.
    const shown = this.narrator.preview({ tell: !this.deciders.includes(DECIDERS.advisedCaller) });
    const saved = this.save();
    return {
      question,
      view: this.viewOf({ ...saved, narration: shown ?? saved.narration }),
      choose: (answer, listener) => {
        // The code trusts the answer, and would read its option from wherever that led.
        if (!Number.isInteger(answer) || answer < 0 || answer >= answerCount(question))
          throw new RangeError(`there is no option ${answer}`);
        this.load(saved);
        return this.play(listener, answer);
      },
      withSeed: (seed) => {
        this.load(saved);
        this.narrator.machine.exports.seed(seed, this.request.battle);
        return this.stoppedAt(question);
      },
    };
  }

  private viewOf(saved: Saved): BattleView {
    const loaded = (): BattleView => (this.load(saved), this.narrator.view);
    return {
      units: () => loaded().units(),
      teams: () => loaded().teams(),
      shown: () => loaded().shown(),
      board: () => loaded().board(),
      rounds: () => loaded().rounds(),
    };
  }

  private save(): Saved {
    const { machine } = this.narrator;
    const parts = saveStopParts(machine, this.layout);
    return { state: machine.saveState().slice(), parts, narration: this.narrator.save() };
  }

  private load({ state, parts, narration }: Saved): void {
    const { machine } = this.narrator;
    this.writeInputs();
    machine.loadState(state);
    loadStopParts(machine, parts);
    this.narrator.load(narration);
  }

  private writeInputs(): void {
    const { machine } = this.narrator;
    machine.select(this.request.variant, this.request.knobs);
    machine.words.set(this.deciders, this.layout.deciders / 4);
  }
}

/** Plays a battle up to its first stop, on a build whose decisions are the caller's. */
export function firstPosition(build: Build, request: PositionRequest, listener: Listener): Position {
  return new Battle(build, request).play(listener);
}

import { required } from '@fray/abi';
import { firstPosition, type BattleView, type Listener, type Position } from '@fray/engine';
import { explaining, inputError, programOf } from '@fray/game';
import { endingOf, toldBuild, type ChosenBattle } from '../chosen-battle.ts';
import { rowNotesOf } from '../hand/row-notes.ts';
import { secretRulesOf } from '../hand/secret-rules.ts';
import { listenerFor, viewFor } from '../hand/sight.ts';
import { verdictLines } from '../log/ending.ts';
import { unitCards } from './cards.ts';
import { choicesOf, type Choices } from './choices.ts';
import { searchedPosition } from './hint.ts';
import { failureLines } from './record-battle.ts';
import { isCounted, Recorder } from './recorder.ts';
import type { Step } from './recording.ts';

/** Who takes over, when, and the moves that they have made since. */
export interface Takeover {
  /** By position. */
  team: number;
  /** As a step has it. The team's first decision from there on is the person's. */
  heard: number;
  /** As `HandPlay` gives them: by their words, which outlast a change in the order of the options. */
  moves: readonly string[];
}

export interface HandPlay {
  /** Those that have been played. */
  readonly moves: readonly string[];
  /** Plays on to the person's next decision, and gives the steps that are new. There are no choices once it is over. */
  advance(move?: number): { steps: Step[]; choices: Choices | undefined };
  /** The move that `search` would make. It sees no more than the team does. */
  hint(): number;
}

/** Follows a battle of a run up to a step, and from there has a person decide for one team, with that team's knowledge. */
export function takeOver(chosen: ChosenBattle, { team, heard: from, moves }: Takeover): HandPlay {
  const { game, scenario, variant, seed, battle } = chosen;
  const program = programOf(game);
  const recorder = new Recorder(program.sources);
  const inSight = (view: BattleView): BattleView => ({
    ...view,
    units: () => view.units().filter((unit) => !unit.hidden || unit.team === team),
  });
  const record = listenerFor(team, secretRulesOf(program), (event, view) =>
    recorder.hear(event, inSight(view)),
  );
  const rowNotes = rowNotesOf(chosen);
  const waiting: (string | number)[] = [...moves];
  const kept: string[] = [];
  const answers: number[] = [];
  let heard = 0;
  let position: Position | undefined;
  let choices: Choices | undefined;

  const listen: Listener = (event, view) => {
    heard += Number(isCounted(event));
    record(event, view);
  };
  const playOn = (): Position => {
    const request = { variant, seed, battle, deciderOf: () => 'advisedCaller' as const };
    position ??= firstPosition(toldBuild(game, scenario, 'caller'), request, listen);
    while (position.question) {
      let answer = required(position.question.policyChoice);
      if (position.question.team === team && heard >= from) {
        choices = choicesOf(position.question, position.view, rowNotes, program);
        const move = waiting.shift();
        const names = choices.moves.map((clicks) =>
          JSON.stringify([choices?.title, ...clicks.map(({ text }) => text)]),
        );
        answer = typeof move === 'number' ? move : names.indexOf(move ?? '');
        const name = names[answer];
        // After an edit to the rules, a move that was made may be gone, and with it the sense of the later ones.
        if (name === undefined) {
          waiting.length = 0;
          break;
        }
        kept.push(name);
      }
      answers.push(answer);
      position = position.choose(answer, listen);
    }
    return position;
  };

  return {
    moves: kept,
    advance(move) {
      if (move !== undefined) waiting.push(move);
      try {
        const { question, result, view } = explaining(game, playOn);
        if (!question)
          return { steps: recorder.take(view, verdictLines(endingOf(chosen, result))), choices: undefined };
        const steps = recorder.take(
          inSight(viewFor(view, team)),
          [],
          question.kind === 'action' ? question.unit : undefined,
        );
        return { steps, choices };
      } catch (error) {
        return { steps: recorder.take(undefined, failureLines(error)), choices: undefined };
      }
    },
    hint() {
      const [own, searched] = [required(position), searchedPosition(chosen, answers)].map(
        ({ question, view }) => ({
          choice: question?.policyChoice,
          place: JSON.stringify([question?.options.length, unitCards(view.units(), undefined)]),
        }),
      );
      if (searched?.choice !== undefined && searched.place === own?.place) return searched.choice;
      throw inputError(
        'there is no hint here',
        'with `search`, these rules roll their dice in another order',
      );
    },
  };
}

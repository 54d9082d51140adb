import {
  firstPosition,
  type BattleView,
  type Listener,
  type Position,
  type PositionRequest,
  type Question,
} from '@fray/engine';
import { explaining, programOf } from '@fray/game';
import { endingOf, toldBuild, type ChosenBattle } from '../chosen-battle.ts';
import type { Ending } from '../log/ending.ts';
import type { LogLine } from '../log/line.ts';
import { reasonText } from '../log/reasons.ts';
import { createStory, type StoryOptions } from '../log/story.ts';
import { withPiecesToldApart } from './namesakes.ts';
import { secretRulesOf } from './secret-rules.ts';
import { listenerFor, viewFor } from './sight.ts';

/** The view has only what the team that decides may see. */
export type Moment = { view: BattleView } & ({ question: Question } | { ending: Ending });

export interface HandBattle {
  /** Whether the people who play may not see each other's prompts. */
  readonly needsPrivacy: boolean;
  /** Plays on until a person must decide or the battle is over, telling what is new. */
  advance(write: (line: LogLine) => void): Moment;
  /** Answers the question with the position of an option. For an action, one past the last is a pass. */
  decide(option: number): void;
  /** Takes back the last decision. False if there is none. */
  undo(): boolean;
}

export function handBattle(
  match: ChosenBattle,
  humans: number[],
  style: Omit<StoryOptions, 'sources'>,
): HandBattle {
  const { game, scenario, variant, seed, battle } = match;
  const deciderOf: PositionRequest['deciderOf'] = (team) => (humans.includes(team) ? 'caller' : 'tactics');
  const request = { variant, seed, battle, explain: style.explain, deciderOf };
  const earlier: Position[] = [];
  let position: Position | undefined;
  let answer: number | undefined;
  let sink: (line: LogLine) => void;
  const { sources } = programOf(game);
  const story = createStory({ ...style, sources }, (line) => sink(line));
  const secrets = secretRulesOf(programOf(game));
  // Several people share one log.
  const reader = humans.length === 1 ? humans[0] : undefined;
  const tell = listenerFor(reader, secrets, story.tell);
  const summons = new Set<string>();
  const listen: Listener = (event, view) => {
    if (event.kind === 'enter' && event.how === 'spawn') summons.add(event.unit);
    tell(event, view);
  };
  // Fallen summons would pile up in every listing. Those that leave remains are still on the board.
  const tidied = (view: BattleView): BattleView => ({
    ...view,
    units: () =>
      view.units().filter(({ alive, name, remains }) => alive || !summons.has(name) || remains !== undefined),
  });
  const worded = (question: Question): Question =>
    question.kind === 'pick'
      ? question
      : {
          ...question,
          refused: question.refused.map((action) => ({
            ...action,
            reason: reasonText(action.reason, sources),
          })),
        };

  const playOn = (): Position => {
    if (!position) return firstPosition(toldBuild(game, scenario, 'caller'), request, listen);
    if (answer === undefined || !position.question) return position;
    earlier.push(position);
    return position.choose(answer, listen);
  };

  return {
    needsPrivacy: humans.length > 1 && (secrets?.hasPrivateVars ?? false),
    advance(write) {
      sink = write;
      try {
        position = explaining(game, playOn);
        const view = tidied(viewFor(position.view, position.question?.team ?? reader));
        if (position.question) return { view, question: worded(withPiecesToldApart(position.question)) };
        story.finish(position.view);
        return { view, ending: endingOf(match, position.result) };
      } finally {
        answer = undefined;
        story.flush();
      }
    },
    decide: (option) => void (answer = option),
    undo() {
      const last = earlier.pop();
      position = last ?? position;
      return last !== undefined;
    },
  };
}

import { required, withCommas } from '@fray/abi';
import { describeVariant, firstPosition, type Listener, type Position, type Question } from '@fray/engine';
import { explaining, inputError, unknownName, wholeOption, type Game } from '@fray/game';
import { chooseBattle, endingOf, type ChosenBattle } from '../chosen-battle.ts';
import { stateRecord, type BattleState } from '../log/records.ts';
import { actionTitle } from '../log/wording.ts';
import { recordOf } from '../replay/event-record.ts';
import type { ReplayEvent } from '../replay/replay-types.ts';
import { resultOf } from '../replay/tell-battle.ts';
import type { Decision, Match, MatchOption, MatchResult, StartOptions } from './types.ts';

/** A position in the library's words. Copies of a match share it, so its lists are frozen. */
interface Stop extends Pick<Match, 'result' | 'decision' | 'options' | 'events'> {
  readonly position: Position;
}

/** They are held in memory, and a loop that never ends could tell a billion before it is stopped. */
const MOST_EVENTS = 1_000_000;

function optionsOf(question: Question): MatchOption[] {
  if (question.kind === 'pick')
    return question.options.map(({ text: choice }) => ({ kind: 'pick', choice, text: choice }));
  const actions = question.options.map((option): MatchOption => {
    const { action, targets } = option;
    return {
      kind: 'action',
      action,
      targets,
      text: [actionTitle(option), targets.join(', ')].join(' ').trimEnd(),
    };
  });
  return [...actions, { kind: 'pass', text: 'pass' }];
}

function decisionOf(question: Question): Decision {
  const team = question.teamName;
  return question.kind === 'pick'
    ? { kind: 'pick', team, name: question.name }
    : { kind: 'action', team, unit: question.unit };
}

function playToStop(chosen: ChosenBattle, play: (listener: Listener) => Position): Stop {
  const events: ReplayEvent[] = [];
  const keep: Listener = (event, view) => {
    if (events.push(recordOf(chosen.game, event, view)) <= MOST_EVENTS) return;
    const hint = 'if a loop never ends, `run` points at it';
    throw inputError(`more than ${withCommas(MOST_EVENTS)} events passed without a decision`, hint);
  };
  // No replay shows this battle, so a failure offers none.
  const position = explaining(chosen.game, () => play(keep));
  const told = { position, events: Object.freeze(events) };
  if (position.question) {
    const options = Object.freeze(optionsOf(position.question));
    return { ...told, result: undefined, decision: decisionOf(position.question), options };
  }
  const { outcome, winner, rounds, measures } = resultOf(chosen, endingOf(chosen, position.result));
  return { ...told, result: { outcome, winner, rounds, measures }, decision: undefined, options: [] };
}

class SteppedMatch implements Match {
  readonly #chosen: ChosenBattle;
  #stop: Stop;

  constructor(chosen: ChosenBattle, stop: Stop) {
    this.#chosen = chosen;
    this.#stop = stop;
  }

  get result(): MatchResult | undefined {
    return this.#stop.result;
  }

  get decision(): Decision | undefined {
    return this.#stop.decision;
  }

  get options(): readonly MatchOption[] {
    return this.#stop.options;
  }

  get policyChoice(): number | undefined {
    return this.#stop.position.question?.policyChoice;
  }

  get events(): readonly ReplayEvent[] {
    return this.#stop.events;
  }

  state(): BattleState {
    return explaining(this.#chosen.game, () => stateRecord(this.#stop.position.view));
  }

  choose(option: number): readonly ReplayEvent[] {
    const { position, options } = this.#stop;
    if (!position.question) throw inputError('the battle is over, so there is nothing to choose');
    if (!Number.isInteger(option) || option < 0 || option >= options.length) {
      const hint = `give an index into \`options\`, from 0 to ${options.length - 1}`;
      throw inputError(`there is no option ${shown(option)}`, hint);
    }
    this.#stop = playToStop(this.#chosen, (listener) => position.choose(option, listener));
    return this.events;
  }

  copy(options: { readonly seed?: number } = {}): Match {
    const { position } = this.#stop;
    const seed = wholeOption('seed', checked(options, ['seed']).seed, 0);
    const copied = seed !== undefined && position.question ? position.withSeed(seed) : position;
    return new SteppedMatch(this.#chosen, { ...this.#stop, position: copied });
  }
}

/** A misspelt option would silently give a bot the real dice, or the other side's decisions. */
function checked<Options extends object>(options: Options, known: (keyof Options & string)[]): Options {
  if (typeof options !== 'object' || options === null)
    throw inputError(`the options must be an object, not ${shown(options)}`);
  const unknown = Object.keys(options).find((name) => !known.some((each) => each === name));
  if (unknown !== undefined) throw unknownName(`there is no option \`${unknown}\``, unknown, known);
  return options;
}

/** A program without types may pass anything, most likely the option itself. */
function shown(given: unknown): string {
  return typeof given === 'object' || typeof given === 'string' ? JSON.stringify(given) : String(given);
}

/**
 * Starts one battle of a run, and stops it at each decision for the caller to make.
 *
 * @example
 * const match = start(load('duel.fray'), { scenario: 'Ana vs Bo', battle: 7 });
 * while (!match.result) match.choose(0);
 * console.log(match.result.winner);
 */
export function start(game: Game, options: StartOptions = {}): Match {
  const chosen = chooseBattle(
    game,
    checked(options, ['scenario', 'variant', 'battle', 'seed', 'teams', 'explain']),
    'caller',
  );
  const { build, variant, seed, battle } = chosen;
  const { teams } = describeVariant(build, variant);
  const callers = [options.teams ?? teams].flat().map((name) => String(name).normalize());
  const unknown = callers.find((name) => !teams.includes(name));
  if (unknown !== undefined)
    throw unknownName(`there is no team \`${unknown}\` in this battle`, unknown, teams);
  const deciderOf = (team: number): 'advisedCaller' | 'tactics' =>
    callers.includes(required(teams[team])) ? 'advisedCaller' : 'tactics';
  const request = { variant, seed, battle, explain: options.explain, deciderOf };
  return new SteppedMatch(
    chosen,
    playToStop(chosen, (listener) => firstPosition(build, request, listener)),
  );
}

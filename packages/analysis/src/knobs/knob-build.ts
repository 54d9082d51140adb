import { required, type Build } from '@fray/abi';
import type { Param, Program, Scenario, Target } from '@fray/checker';
import {
  compileToRun,
  contentsOf,
  InputError,
  loadGame,
  programOf,
  selectScenario,
  type Game,
} from '@fray/game';
import { groupsOf } from '@fray/tables';
import { writtenNumbers, type WrittenNumber } from './numbers.ts';
import type { Turns } from './turned-game.ts';

/** Each knob slows the code a little, so only this many are made ready before they are turned. */
const READY_KNOBS = 80;

/** What a slider covers. */
export function rangeOf({ value, isPercent }: Pick<WrittenNumber, 'value' | 'isPercent'>): {
  low: number;
  high: number;
  step: number;
} {
  const size = Math.abs(value);
  const isShare = size <= 1 && (isPercent || !Number.isInteger(value));
  const high = isShare ? 1 : Math.ceil(Math.max(2 * size, size + 5));
  const step = Number.isInteger(value) && !isPercent ? 1 : size < 10 ? 0.01 : 0.1;
  return { low: value < 0 ? -high : 0, high, step };
}

/** The checker itself works with some numbers: those behind a set's `where`, a roster's counts and the limit on rounds. */
function canBeKnob({ rosters }: Program, { sets, roundLimit }: Scenario, { target }: WrittenNumber): boolean {
  if (sets.some(({ set }) => set.condition)) return false;
  const hasCounts = rosters.some(({ entries }) =>
    entries.some(({ count }) => count && count.kind !== 'constant'),
  );
  return target?.kind !== 'param' || !(hasCounts || roundLimit);
}

/** Makes the number in the program read a param of its own, which reaches exactly as far as the number did. */
function targetFor({ name, span, target, literal }: WrittenNumber): Target {
  if (!literal) return required(target);
  const param: Param = { name, span, type: literal.type, value: { ...literal } };
  for (const key of Object.keys(literal)) Reflect.deleteProperty(literal, key);
  // The compiler takes cells with the same text for the same code, so this one has none.
  Object.assign(literal, { kind: 'param', param, type: param.type, span: { ...span, end: span.start } });
  return { kind: 'param', param };
}

/** One build in which numbers are inputs, so that turning them compiles nothing. */
export interface KnobBuild {
  /** The game that it is of: a copy, since its program has been rewritten. */
  game: Game;
  build: Build;
  /** Undefined if a number is no knob of it, or is out of its range. */
  valuesFor(turns: Turns): number[] | undefined;
}

/** Undefined if one of the turned numbers cannot be an input. */
export function knobBuild(
  saved: Game,
  name: string,
  turns: Turns,
  ready = READY_KNOBS,
): KnobBuild | undefined {
  const { host, overrides } = contentsOf(saved);
  const game = loadGame(host, saved.file, overrides);
  const [program, scenario] = [programOf(game), selectScenario(game, name)];
  // One cell may be read twice, as for a unit and for a table, and turning it then changes both.
  const byPlace = groupsOf(
    writtenNumbers(program, scenario).values(),
    ({ span }) => `${span.start} ${span.file}`,
  );
  const numbers = [...byPlace.values()]
    .flatMap((own) => (own.length === 1 ? own : []))
    .filter((number) => canBeKnob(program, scenario, number))
    .filter((number, at) => at < ready || turns.has(number.name));
  const knobs = numbers.map((number) => {
    const { low, high, step } = rangeOf(number);
    const turned = turns.get(number.name) ?? number.value;
    const whole = step === 1 && Number.isInteger(turned);
    return { target: targetFor(number), low: Math.min(low, turned), high: Math.max(high, turned), whole };
  });
  const valuesFor = (wanted: Turns): number[] | undefined => {
    const values = numbers.map((number) => wanted.get(number.name) ?? number.value);
    const fits = knobs.every(({ low, high, whole }, at) => {
      const value = required(values[at]);
      return value >= low && value <= high && (!whole || Number.isInteger(value));
    });
    return fits && numbers.filter((number) => wanted.has(number.name)).length === wanted.size
      ? values
      : undefined;
  };
  if (!valuesFor(turns)) return undefined;
  try {
    return { game, build: compileToRun(game, scenario, { knobs }), valuesFor };
  } catch (error) {
    // The end of some range may be past a limit, as on the size of a var.
    if (!(error instanceof InputError)) throw error;
    return ready > 0 && turns.size > 0 ? knobBuild(saved, name, turns, 0) : undefined;
  }
}

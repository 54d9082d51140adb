import type { Build } from '@fray/abi';
import type { Program } from '@fray/checker';
import { RuleFailure } from '../failures.ts';
import { Stepper, type Stop } from '../stepper.ts';
import { variantCount } from '../variants.ts';
import { buildOf } from './programs.ts';
import { Dice } from './random-game/dice.ts';
import { playedInBatch, playedOneByOne } from './same-battles.ts';
import { replayed, stepped } from './stepping.ts';

const BATTLES = 12;
const LONGEST_PATH = 5000;

function areAlike(...both: unknown[]): boolean {
  const [one, other] = both.map((each) =>
    JSON.stringify(each, (_, value: unknown) => (value instanceof Map ? [...value] : value)),
  );
  return one === other;
}

/** Units that join in mid-battle are listed in the order that the compiler met them in. */
function batchOf(build: Build): ReturnType<typeof playedInBatch> {
  const played = playedInBatch(build, BATTLES);
  played.tallies?.units.sort((a, b) => `${a.team} ${a.unit}`.localeCompare(`${b.team} ${b.unit}`));
  return played;
}

/** What the solver is asked on one path. With `strays`, each stop is first left by another way. */
function askedOnOnePath(build: Build, strays: boolean): unknown[] {
  const [real, other] = [new Dice(1), new Dice(2)];
  const stepper = new Stepper(build, variantCount(build) - 1);
  const latest = (): Int32Array => stepper.memory.slice(stepper.latest, stepper.latest + stepper.length);
  const orFailure = (step: () => Stop): string => {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof RuleFailure)) throw error;
      return error.message;
    }
  };
  let rounds = 0;
  const goOn = (stop: string, words: Int32Array, dice: Dice): string => {
    stepper.memory.set(words, stepper.loaded);
    if (stop === 'round') return orFailure(() => stepper.playRound(rounds));
    return orFailure(() => stepper.answer(dice.below(stepper.asked() < 1 ? 2 : stepper.asked())));
  };
  const isOpen = (stop: string): boolean => stop === 'round' || stop === 'chance';
  const asked: unknown[] = [];
  let stop = orFailure(() => stepper.begin());
  while (isOpen(stop) && asked.length < LONGEST_PATH) {
    const [kind, words] = [stop, latest()];
    for (let step = 0; strays && step < 3 && isOpen(stop); step++) stop = goOn(stop, latest(), other);
    stop = goOn(kind, words, real);
    asked.push(stepper.asked());
    if (kind === 'round') rounds++;
  }
  return [...asked, stop, stop === 'end' ? [...latest()] : []];
}

/** Says which kind of build, if any, plays the first scenario otherwise than its plainest counterpart does. */
export function differenceBetweenBuilds(program: Program): string | undefined {
  const plain = batchOf(buildOf(program, { tallies: true, optimise: false }));
  if (!areAlike(plain, batchOf(buildOf(program, { tallies: true })))) return 'optimised code';
  const told = buildOf(program, { events: true });
  if (!areAlike(plain.battles, playedOneByOne(told, BATTLES))) return 'traced code';
  const stopping = buildOf(program, { decisions: 'caller' });
  for (const battle of [1, 2]) {
    const request = { variant: variantCount(told) - 1, seed: 1, battle, explain: battle === 1 };
    const { events, end } = stepped(stopping, request);
    if (!areAlike({ events, end }, replayed(told, request))) return 'stepped code';
  }
  if (told.catalogue.looksAhead) return undefined;
  const exact = buildOf(program, { dice: 'asked', optimise: false });
  if (!areAlike(askedOnOnePath(exact, false), askedOnOnePath(exact, true))) return "the solver's code";
  return undefined;
}

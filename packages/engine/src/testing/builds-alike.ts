import type { Build } from '@fray/abi';
import type { Program } from '@fray/checker';
import { RuleFailure } from '../failures.ts';
import { createStepper } from '../stepper.ts';
import { variantCount } from '../variants.ts';
import { buildOf } from './programs.ts';
import { Dice } from './random-game/dice.ts';
import { playedInBatch, playedOneByOne } from './same-battles.ts';
import { replayed, stepped } from './stepping.ts';

const BATTLES = 12;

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

/** The odds that the solver is asked for on one path. With `strays`, each round is first played another way. */
function askedOnOnePath(build: Build, strays: boolean): unknown[] {
  const [real, other] = [new Dice(1), new Dice(2)];
  const asked: unknown[] = [];
  let dice = real;
  const ask = (odds: number, count: number): number => {
    if (dice === real) asked.push(odds);
    return dice.below(count);
  };
  const stepper = createStepper(build, variantCount(build) - 1, {
    below: (count) => ask(count, count),
    chance: (odds) => ask(odds, 2) === 0,
  });
  const orFailure = (step: () => number | undefined): number | string | undefined => {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof RuleFailure)) throw error;
      return error.message;
    }
  };
  let outcome = orFailure(stepper.begin);
  while (outcome === undefined) {
    if (strays) {
      const [state, rounds] = [stepper.state().slice(), stepper.rounds()];
      dice = other;
      if (orFailure(stepper.playRound) === undefined) orFailure(stepper.playRound);
      dice = real;
      stepper.load(state, rounds);
    }
    outcome = orFailure(stepper.playRound);
  }
  return [...asked, outcome];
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

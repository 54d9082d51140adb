import { ADVICE, MAX_PLAYOUTS, withCommas } from '@fray/abi';
import { guessForPlayout } from '../battle/guessing.ts';
import { Playout } from '../battle/lookahead.ts';
import { keyStreams } from '../battle/streams.ts';
import { hasPlayerThat, playersInPlay } from '../battle/tactics.ts';
import { policysChoice } from '../battle/weighing.ts';
import { Context } from '../emit/context.ts';
import { GOLDEN_GAMMA, mix, requireWhole } from '../emit/dice.ts';
import { asNumber } from '../emit/notes.ts';
import { scopeOf } from '../emit/scope.ts';
import { positionOfTeam } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from '../lower/expressions.ts';
import { answersOf, tellWeighed, type Menu } from './menu.ts';
import { forEachPendingChoice, WITHDRAWN } from './pending-choices.ts';

// A search stops the battle, and the engine goes on from that stop once for each playout, and then once in earnest.

const PLAYOUT_STREAM = v.long(0x3c6ef372fe94f82bn);

export function allowSearch(c: Context, isAllowed: boolean): void {
  if (c.facts.features.has('search')) c.store(c.cells.control.maySearch, Number(isAllowed));
}

/** Whether the team's tactics would decide by searching just now. */
export function searches(c: Context, team: Value): Value {
  if (!c.facts.features.has('search')) return v.ZERO;
  const { maySearch, advising } = c.cells.control;
  return v.and(
    hasPlayerThat(c, team, ({ playouts }) => playouts),
    v.and(c.load(maySearch), v.not(c.load(advising))),
  );
}

function playoutsOf(c: Context, tactics: Value): Value {
  const result = c.variable(v.ZERO);
  const cases = playersInPlay(c).flatMap(({ id, playouts }) => {
    if (!playouts) return [];
    const body = (): void => {
      const count = requireWhole(c, lower(scopeOf(c), playouts), 'the number of playouts', playouts.span);
      c.failIf(v.or(v.lt(count, 1), v.gt(count, MAX_PLAYOUTS)), playouts.span, [
        `the number of playouts must be from 1 to ${withCommas(MAX_PLAYOUTS)}, but is `,
        asNumber(count),
      ]);
      c.set(result, v.convert(count, 'i32'));
    };
    return [{ values: [id], body }];
  });
  c.switch(tactics, cases);
  return c.read(result);
}

/** What other teams have chosen and not yet done is chosen afresh. One that would now pass does nothing. */
function chooseAgain(c: Context, team: Value): void {
  const { unit, isPending } = c.cells.choice;
  forEachPendingChoice(c, team, (choice) => {
    const release = c.remember(c.cells.control.choices);
    const fresh = policysChoice(c, c.load(unit, choice), true, false);
    c.when(
      fresh,
      () => c.copy(choice, fresh, c.map.choices.stride),
      () => c.store(isPending, WITHDRAWN, choice),
    );
    release();
  });
}

/** Playouts of one number meet the same dice, whichever option they try, so that luck cancels out of the comparison. */
function fork(c: Context, team: Value, number: Value): void {
  const { dice, sideDice, playout, playoutDice, rounds, adviceBasis } = c.cells.control;
  const here = mix(c, v.add(v.xor(c.load(dice), PLAYOUT_STREAM), v.unsigned(c.load(rounds))));
  const start = c.keep(mix(c, v.add(here, v.mul(v.unsigned(number), GOLDEN_GAMMA))));
  const mayBeSteered = c.keep(v.eq(c.load(adviceBasis), ADVICE.chance));
  c.store(playout, Playout.free);
  c.store(playoutDice, start);
  c.store(dice, start);
  c.store(sideDice, mix(c, v.xor(start, PLAYOUT_STREAM)));
  keyStreams(c, start);
  guessForPlayout(c, team);
  chooseAgain(c, team);
  c.when(mayBeSteered, () => c.store(playout, Playout.steered));
}

/** Whether the search's tree makes this decision of a playout. It reaches only as far as no dice are rolled. */
export function isSteered(c: Context, team: Value): Value {
  if (!c.facts.features.has('search')) return v.ZERO;
  const { dice, playout, playoutDice } = c.cells.control;
  const stays = (): Value => {
    const isUnrolled = c.keep(v.eq(c.load(dice), c.load(playoutDice)));
    c.unless(v.or(isUnrolled, c.load(c.cells.control.advising)), () => c.store(playout, Playout.free));
    return v.and(isUnrolled, searches(c, team));
  };
  return c.either(v.eq(c.load(playout), Playout.steered), 'i32', stays, () => 0);
}

function steer(c: Context, team: Value, answers: Value, advice: Value): Value {
  const { dice, playout, playoutDice, adviceBasis } = c.cells.control;
  const option = c.host('steer', positionOfTeam(c, team), answers, advice, c.load(adviceBasis));
  // What the advice rolled does not count.
  c.store(playoutDice, c.load(dice));
  c.when(v.lt(option, 0), () => c.store(playout, Playout.free));
  return v.select(v.lt(option, 0), advice, option);
}

/** The position of the option to go on with: the best in the battle itself, and the one on trial in a playout. */
export function search(c: Context, menu: Menu, advice: Value): Value {
  if (c.plan.dice === 'asked') return advice;
  const { adviceBasis } = c.cells.control;
  // The pass of its policy is an option too.
  const answers = c.keep(v.max(answersOf(menu), v.add(advice, 1)));
  const think = (): Value => {
    const taken = c.invoke(
      'search',
      { result: 'i32', outlined: true },
      [menu.team, answers, menu.count, advice],
      (team, count, pass, advised) => {
        const playouts = playoutsOf(c, c.load(c.cells.team.tactics, team));
        c.host('search', positionOfTeam(c, team), count, pass, playouts, advised, c.load(adviceBasis));
        c.suspend();
        const number = c.host('playout');
        c.when(number, () => fork(c, team, number));
        return c.host('searched');
      },
    );
    tellWeighed(c, menu, 'search', taken);
    return taken;
  };
  const isOpen = v.and(v.gt(answers, 1), v.ne(c.load(adviceBasis), ADVICE.slip));
  return c.either(
    c.load(c.cells.control.playout),
    'i32',
    () => steer(c, menu.team, answers, advice),
    () => c.either(isOpen, 'i32', think, () => advice),
  );
}

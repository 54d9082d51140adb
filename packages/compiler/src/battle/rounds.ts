import { DEFAULT_MAX_ROUNDS, DRAW, TIMEOUT } from '@fray/abi';
import type { Context } from '../emit/context.ts';
import { ask, requireWhole } from '../emit/dice.ts';
import { forEach, settle } from '../emit/lists/list.ts';
import { asNumber, trace } from '../emit/notes.ts';
import { anyUnit, scopeOf } from '../emit/scope.ts';
import { closeStageFigures, openStageFigures } from '../figures/attrition.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lowerBody } from '../lower/calls.ts';
import { lower } from '../lower/expressions.ts';
import { collectEverything, collectPiecesIfMany } from '../vars/piece-collector.ts';
import { compactAttachments } from './attachments.ts';
import { untilBattleEnds } from './death.ts';
import { markRoundStart } from './lookahead.ts';
import { battleChanged } from './maximums.ts';
import { enterPhase, judge } from './outcomes.ts';
import { fireEverywhere, fireRules, rulesReactions, startUnits } from './reactions.ts';
import { pack } from './snapshots.ts';
import { countDown } from './statuses.ts';
import { takeTurn } from './turns.ts';
import { unitList } from './unit-lists.ts';

export function maxRounds(c: Context): number {
  return Math.min(c.plan.trial?.maxRounds ?? DEFAULT_MAX_ROUNDS, 2 ** 31 - 1);
}

function lastRound(c: Context): Value {
  const limit = c.plan.trial?.roundLimit;
  if (!limit) return v.int(maxRounds(c));
  c.facts.features.add('rounds');
  const rounds = requireWhole(c, lower(scopeOf(c), limit), '`max_rounds`', limit.span);
  c.failIf(v.lt(rounds, 1), limit.span, ['`max_rounds` must be 1 or more, but is ', asNumber(rounds)]);
  return v.convert(rounds, 'i32');
}

function everyoneTakesATurn(c: Context): void {
  const span = c.plan.trial?.span ?? { file: c.program.file, start: 0, end: 0 };
  const units = settle(c, unitList(c, 'living', undefined, span), span);
  forEach(scopeOf(c), units, span, 3, (unit) => takeTurn(c, anyUnit(unit)));
}

/** Runs rules that may end the battle, then `on draw` if they did so in a draw. */
function untilHalted(c: Context, write: () => void): void {
  const { outcome, inRound } = c.cells.battle;
  untilBattleEnds(c, write);
  c.store(inRound, 0);
  if (rulesReactions(c, 'draw').length === 0) return;
  c.seldom(v.eq(c.load(outcome), DRAW), () => untilBattleEnds(c, () => fireRules(c, 'draw')));
}

/** Everything between the units' entering and the first round. */
export function openBattle(c: Context): void {
  c.invoke('open_battle', {}, [], () => {
    const { outcome, roundsBefore } = c.cells.battle;
    if (c.plan.trial?.contest.kind !== 'battle' && c.plan.trial?.contest.kind !== 'league') {
      c.store(roundsBefore, c.load(c.cells.control.rounds));
    }
    openStageFigures(c);
    enterPhase(c, 'opening');
    untilBattleEnds(c, () => {
      battleChanged(c);
      fireRules(c, 'start');
      enterPhase(c, 'underWay');
      startUnits(c);
    });
    compactAttachments(c);
    if (c.facts.features.has('restart')) {
      // A restart goes back to a battle still undecided, whatever `on start` made of it.
      const decided = c.load(outcome);
      c.store(outcome, 0);
      c.store(c.cells.control.restartSize, pack(c, v.int(c.map.restart.start)));
      c.store(outcome, decided);
    }
    untilHalted(c, () => c.unless(c.load(outcome), () => judge(c)));
  });
}

export function playRound(c: Context): void {
  c.invoke('round', {}, [], () => {
    const { outcome, inRound, roundsBefore } = c.cells.battle;
    const { rounds, choices, choicesBase } = c.cells.control;
    c.store(choices, c.load(choicesBase));
    markRoundStart(c);
    const round = c.increase(rounds, 1);
    trace(c, 'round', () => ({ round: asNumber(round) }));
    untilHalted(c, () => {
      c.store(inRound, 1);
      const mayHaveFallen = battleChanged(c);
      if (fireEverywhere(c, 'round_start') || mayHaveFallen) judge(c);
      if (c.program.rules.round) lowerBody(scopeOf(c, { isOutermost: true }), c.program.rules.round);
      else everyoneTakesATurn(c);
      judge(c);
      const mayHaveEnded = fireEverywhere(c, 'round_end');
      c.store(inRound, 0);
      countDown(c, 'rounds');
      if (mayHaveEnded || c.facts.statuses.all().length > 0) judge(c);
    });
    compactAttachments(c);
    collectPiecesIfMany(c);
    c.seldom(v.ge(v.sub(round, c.load(roundsBefore)), lastRound(c)), () =>
      c.unless(c.load(outcome), () => c.store(outcome, TIMEOUT)),
    );
    trace(c, 'round-end', () => ({ round: asNumber(round) }));
  });
}

export function playToTheEnd(c: Context): void {
  c.loop({ isRounds: true }, (end) => {
    c.jumpIf(c.load(c.cells.battle.outcome), end);
    if (c.plan.dice === 'asked') stopBeforeRound(c);
    playRound(c);
  });
}

/** Where the solver compares states that are a whole number of rounds old. */
export function stopBeforeRound(c: Context): void {
  collectEverything(c);
  // The rounds of a mission that a tavern only weighs do not count.
  c.unless(c.load(c.cells.control.imagining), () => ask(c, v.float(0)));
}

export function closeBattle(c: Context): void {
  closeStageFigures(c);
  enterPhase(c, 'none');
  untilBattleEnds(c, () => {
    battleChanged(c);
    if (fireEverywhere(c, 'end')) c.facts.features.add('on end');
  });
}

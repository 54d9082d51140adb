import { DECIDERS } from '@fray/abi';
import type { Context } from '../emit/context.ts';
import { leavingNoTrace, unnoticedIf } from '../emit/notes.ts';
import { positionOfTeam } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import type { Menu } from '../players/menu.ts';
import { noteAdvice } from '../players/minds.ts';
import { isSteered, search, searches } from '../players/search.ts';
import { guessForPlayout } from './guessing.ts';
import { lookAhead, Playout } from './lookahead.ts';
import { keyStreams } from './streams.ts';

// A decision is deliberate when the caller makes it, or a team searches or looks ahead. Each weighs a list of all the options.

export interface Decision {
  team: Value;
  /** The unit or team that decides. */
  decider: Value;
  /** Whether the other teams do not get to see it until it is performed. */
  secret: boolean;
}

const DECIDER = looseCell('i32');

/** An entry of the script. The caller may change the dice at a stop, so those are kept too. */
const SCRIPTED = {
  option: looseCell('i32'),
  dice: looseCell('i64', 8),
  sideDice: looseCell('i64', 16),
  streamKey: looseCell('i64', 24),
};
const SCRIPTED_DICE = ['dice', 'sideDice', 'streamKey'] as const;

export const NO_ADVICE = v.int(-1);

function looksAhead(c: Context): boolean {
  return c.facts.features.has('lookahead');
}

/** Whether a policy may be run only to say what it would do. */
export function takesAdvice(c: Context): boolean {
  return c.plan.decisions === 'caller' || c.facts.features.has('search');
}

export function mayDeliberate(c: Context): boolean {
  return takesAdvice(c) || looksAhead(c);
}

/** One of `DECIDERS`. What a policy decides on the way to its advice is not the caller's to decide. */
function deciderOf(c: Context, team: Value): Value {
  if (c.plan.decisions === 'tactics') return v.int(DECIDERS.tactics);
  const decider = c.load(DECIDER, v.add(v.mul(positionOfTeam(c, team), 4), c.map.deciders.start));
  return c.keep(v.select(c.load(c.cells.control.advising), v.int(DECIDERS.tactics), decider));
}

function isCallers(c: Context, team: Value): Value {
  return v.ne(deciderOf(c, team), DECIDERS.tactics);
}

/** Whether the team's tactics would decide by looking ahead just now. */
function plans(c: Context, team: Value): Value {
  return looksAhead(c)
    ? v.and(v.lt(c.load(c.cells.team.tactics, team), 0), c.load(c.cells.battle.inRound))
    : v.ZERO;
}

function wantsAdvice(c: Context, team: Value): Value {
  return v.eq(deciderOf(c, team), DECIDERS.advisedCaller);
}

/** Whether a policy is to run first: for a search to start from, or so that the caller's dice go as they do in a batch. */
export function isAdvisedByPolicy(c: Context, team: Value): Value {
  const isSteering = v.eq(c.load(c.cells.control.playout), Playout.steered);
  const isSearched = v.and(searches(c, team), v.or(isSteering, v.not(isCallers(c, team))));
  return c.keep(v.or(isSearched, v.and(wantsAdvice(c, team), v.not(plans(c, team)))));
}

/** Runs a policy, which may be only to say what it would do. */
export function advising(c: Context, isAdvice: Value, write: () => void): void {
  if (!takesAdvice(c)) return write();
  const before = c.load(c.cells.control.advising);
  c.store(c.cells.control.advising, v.or(before, isAdvice));
  noteAdvice(c, 'policy');
  write();
  c.store(c.cells.control.advising, before);
}

function countDecision(c: Context, { team, secret }: Decision): void {
  const { playout, decisions, forkAt, dice, playoutDice, secretTeam, secretSince } = c.cells.control;
  const number = c.increase(decisions, 1);
  c.when(v.and(v.eq(c.load(playout), Playout.retracing), v.eq(number, c.load(forkAt))), () => {
    c.store(playout, Playout.forked);
    c.store(dice, c.load(playoutDice));
    keyStreams(c, c.load(playoutDice));
    guessForPlayout(c, c.load(c.cells.control.forcedTeam));
  });
  if (!secret) return;
  c.unless(c.load(secretTeam), () => {
    c.store(secretTeam, team);
    c.store(secretSince, number);
  });
}

/** Counts the decision, and says whether it is to be deliberate. */
export function isDeliberate(c: Context, decision: Decision): Value {
  if (!mayDeliberate(c)) return v.ZERO;
  const { imagining, playout, forcedDecider } = c.cells.control;
  const { team, decider } = decision;
  const judge = (): Value => {
    const isAsked = (): Value => v.or(searches(c, team), isCallers(c, team));
    if (!looksAhead(c)) return v.and(isAsked(), v.not(c.load(playout)));
    countDecision(c, decision);
    const stage = c.load(playout);
    const isForced = v.and(v.eq(stage, Playout.forked), v.eq(decider, c.load(forcedDecider)));
    return v.or(isForced, v.and(v.le(stage, Playout.retracing), v.or(plans(c, team), isAsked())));
  };
  return c.either(
    c.load(imagining),
    'i32',
    () => 0,
    () => v.or(c.keep(judge()), isSteered(c, team)),
  );
}

export interface Options {
  /** One or more. */
  count: Value;
  /** The position of the one that the policy would take, or `NO_ADVICE`. */
  advice: Value;
  /** Tells the engine the options and the question. */
  ask(advice: Value): void;
  menu(): Menu;
}

/** Stops the battle until the engine has the caller's answer, which it has checked. */
function callersAnswer(c: Context, { ask }: Options, advice: Value): Value {
  unnoticedIf(c, v.TRUE, () => leavingNoTrace(c, () => ask(advice)));
  c.suspend();
  return c.load(c.cells.control.answer);
}

function answer(c: Context, decision: Decision, options: Options): Value {
  const { team } = decision;
  const isAsked = c.keep(v.and(isCallers(c, team), v.not(c.load(c.cells.control.playout))));
  const planned = (): Value =>
    c.either(
      v.gt(options.count, 1),
      'i32',
      () => lookAhead(c, decision, options.count),
      () => 0,
    );
  const searched = (): Value =>
    c.either(
      searches(c, team),
      'i32',
      () => search(c, options.menu(), options.advice),
      () => options.advice,
    );
  const own = c.either(
    v.or(v.not(isAsked), wantsAdvice(c, team)),
    'i32',
    () => c.either(plans(c, team), 'i32', planned, searched),
    () => options.advice,
  );
  // A search's playout goes on from here too.
  const isReal = v.not(c.load(c.cells.control.playout));
  return c.either(
    v.and(isAsked, isReal),
    'i32',
    () => callersAnswer(c, options, own),
    () => own,
  );
}

function decideAndScript(c: Context, decision: Decision, options: Options): Value {
  const { scriptLength } = c.cells.control;
  const { start, end, stride } = c.map.script;
  const option = answer(c, decision, options);
  const length = c.increase(scriptLength, stride);
  c.failIf(v.gt(length, end - start), undefined, ['one round has too many decisions to look ahead from']);
  const entry = c.keep(v.add(length, start - stride));
  c.store(SCRIPTED.option, option, entry);
  if (c.plan.decisions === 'caller')
    for (const name of SCRIPTED_DICE) c.store(SCRIPTED[name], c.load(c.cells.control[name]), entry);
  return option;
}

function retrace(c: Context): Value {
  const { scriptAt } = c.cells.control;
  const { start, stride } = c.map.script;
  const entry = c.keep(v.add(c.increase(scriptAt, stride), start - stride));
  if (c.plan.decisions === 'caller')
    for (const name of SCRIPTED_DICE) c.store(c.cells.control[name], c.load(SCRIPTED[name], entry));
  return c.load(SCRIPTED.option, entry);
}

/** The position of the option taken. */
export function deliberate(c: Context, decision: Decision, options: Options): Value {
  if (!looksAhead(c)) return answer(c, decision, options);
  const { playout, forcedOption } = c.cells.control;
  const forced = (): Value => {
    c.store(playout, Playout.free);
    return v.min(c.load(forcedOption), v.sub(options.count, 1));
  };
  const stage = c.load(playout);
  return c.either(
    v.and(v.ne(stage, Playout.none), v.ne(stage, Playout.steered)),
    'i32',
    () => c.either(v.eq(stage, Playout.retracing), 'i32', () => retrace(c), forced),
    () => decideAndScript(c, decision, options),
  );
}

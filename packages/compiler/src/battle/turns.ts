import type { Action } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { asName, asUnit, trace, whenExplaining } from '../emit/notes.ts';
import { withCleanup, type Scope, type Unit } from '../emit/scope.ts';
import { byExactClass, bySeat, forSharing, teamOf } from '../emit/seats.ts';
import { countingTaken, countOffers, countTaken } from '../figures/choices.ts';
import { whenCounting } from '../figures/samples.ts';
import type { Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { setPending } from '../players/pending-choices.ts';
import { takeAction, type Settled } from './actions.ts';
import { possibleMembers } from './attachments.ts';
import { byChoice, keepChoice, takeChosen } from './choices.ts';
import { isDeliberate } from './deliberation.ts';
import { cooldownCell, openTurnsCell } from './offers.ts';
import { judge } from './outcomes.ts';
import { chooseByPolicy } from './policies.ts';
import { isOnField } from './presence.ts';
import { tellRefusals } from './questions.ts';
import { fire, reacts } from './reactions.ts';
import { countDown, skippingStatus, tallyHeld } from './statuses.ts';
import { playersInPlay } from './tactics.ts';
import { tally } from './tallies.ts';
import { weighOptions } from './weighing.ts';

export function isReady(c: Context, unit: Value): Value {
  return v.and(isOnField(c, unit), v.not(c.load(c.cells.unit.skips, unit)));
}

/** Takes an action or passes. With `kept`, it is only chosen, in secret, and the choice is put there. */
function choose(c: Context, unit: Unit, kept?: Variable, mayPass = false): void {
  const secret = kept !== undefined;
  whenExplaining(c, () => tellRefusals(c, unit, 'impossible'));
  countOffers(c, unit.at);
  c.block((done) => {
    const settled: Settled = (choice) => {
      if (kept) {
        c.set(kept, choice);
        setPending(c, choice, true);
      }
      c.jump(done);
    };
    const decideDeliberately = (): void => {
      const choice = weighOptions(c, unit.at, secret, mayPass);
      c.when(choice, () => {
        whenCounting(c, 'choices', () =>
          c.invoke('count_taken', {}, [choice], (at) => byChoice(c, at, countTaken)),
        );
        if (!kept) takeChosen(c, choice);
        settled(choice);
      });
    };
    c.when(isDeliberate(c, { team: teamOf(c, unit), decider: unit.at, secret }), decideDeliberately, () =>
      chooseByPolicy(c, unit, countingTaken(c, kept ? keepChoice : takeAction), settled, mayPass),
    );
    if (!secret) trace(c, 'pass', () => ({ unit: asUnit(unit.at) }));
  });
}

/** `decide(u)`: what the unit would do, kept for later. */
export function decide(c: Context, actor: Unit, mayPass: Value): Value {
  const { of } = forSharing(c, actor);
  const decideWith = (isPassAMove: boolean) => (): Value =>
    c.invoke('decide', { key: [of, isPassAMove], result: 'i32' }, [actor.at], (at) => {
      const result = c.variable(v.ZERO);
      c.when(isOnField(c, at), () => choose(c, { at, of }, result, isPassAMove));
      return c.read(result);
    });
  // Only the automatic players need leave to pass.
  return c.either(playersInPlay(c).length > 0 ? mayPass : v.ZERO, 'i32', decideWith(true), decideWith(false));
}

function countOpenTurns(c: Context, unit: Value, by: 1 | -1): void {
  if (c.facts.features.has('interruptions')) c.increase(c.cells.unit.acting, by, unit);
  else c.store(c.cells.unit.acting, Math.max(by, 0), unit);
}

/** Gives whether the unit gets to act. */
function openTurn(c: Context, unit: Unit): Value {
  const { at } = unit;
  tally(c, at, 'turns');
  tallyHeld(c, at);
  trace(c, 'turn', () => ({ unit: asUnit(at) }));
  countOpenTurns(c, at, 1);
  fire(c, 'turn_start', unit, []);
  const skips = c.load(c.cells.unit.skips, at);
  c.when(skips, () => {
    tally(c, at, 'turnsLost');
    trace(c, 'skip', () => ({ unit: asUnit(at), status: asName(c, skippingStatus(c, unit)) }));
  });
  return v.and(v.not(skips), reacts(c, 'turn_start', unit) ? isOnField(c, at) : v.TRUE);
}

/** However many turns are taken inside them, those that were open when the action was used have to end too. */
function stillOpenTurns(c: Context, action: Action, unit: Value): Value {
  if (!c.facts.features.has('interruptions')) return v.ZERO;
  const open = c.keep(v.min(c.load(openTurnsCell(c, action), unit), c.load(c.cells.unit.acting, unit)));
  c.store(openTurnsCell(c, action), open, unit);
  return open;
}

function closeTurn(c: Context, unit: Unit): void {
  const { at } = unit;
  fire(c, 'turn_end', unit, []);
  countOpenTurns(c, at, -1);
  countDown(c, 'turns', at);
  for (const action of possibleMembers(c, unit, ({ actions }) =>
    actions.filter(({ cooldown }) => cooldown),
  )) {
    const least = stillOpenTurns(c, action, at);
    c.store(cooldownCell(c, action), v.max(v.sub(c.load(cooldownCell(c, action), at), 1), least), at);
  }
  trace(c, 'turn-end', () => ({ unit: asUnit(at) }));
}

/** `turn(u)`. Where classes differ in how a turn opens or closes, each may get its whole turn to itself. */
export function takeTurn(c: Context, actor: Unit): void {
  const play = (unit: Unit): void => {
    c.when(openTurn(c, unit), () => choose(c, unit));
    closeTurn(c, unit);
  };
  // As one routine, the turns of all classes would keep V8's compiler busy for longer than a short run takes.
  const playApart = (unit: Unit): void =>
    void c.invoke('class_turn', { key: [unit.of] }, [unit.at], (at) => play({ ...unit, at }));
  const { of } = forSharing(c, actor);
  const turn = (at: Value): void => {
    const unit = { at, of };
    if (c.copies && (reacts(c, 'turn_start', unit) || reacts(c, 'turn_end', unit)))
      byExactClass(c, unit, playApart);
    else play(unit);
  };
  c.usually(isOnField(c, actor.at), () => {
    bySeat(c, actor, ({ at }) => c.invoke('turn', { key: [of] }, [at], turn));
    judge(c);
  });
}

/** `turn(u) { … }`. */
export function takeTurnWith(s: Scope, unit: Unit, body: (scope: Scope) => void): void {
  const { c } = s;
  const { of } = forSharing(c, unit);
  c.when(isOnField(c, unit.at), () => {
    const acts = c.invoke('open', { key: [of], result: 'i32' }, [unit.at], (at) => openTurn(c, { at, of }));
    const close = (): void => {
      c.invoke('close', { key: [of] }, [unit.at], (at) => closeTurn(c, { at, of }));
      judge(c);
    };
    withCleanup(s, close, (inner) => c.when(acts, () => body(inner)));
  });
}

import { ADVICE } from '@fray/abi';
import { endOfChoices, keepAllChoices } from '../battle/choices.ts';
import { hasPlayerThat, playersInPlay } from '../battle/tactics.ts';
import { Context } from '../emit/context.ts';
import { happens } from '../emit/dice.ts';
import { asNumber } from '../emit/notes.ts';
import { anyUnit, scopeOf } from '../emit/scope.ts';
import { nothing } from '../ir/builder.ts';
import type { Value, Variable } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Player } from '../layout/facts.ts';
import { lower } from '../lower/expressions.ts';
import { askLearned } from './learned.ts';
import { answersOf, menuOfActions, type Menu } from './menu.ts';
import { askOptimal } from './optimal.ts';

// `learned`, `optimal` and `sloppy` stand where a policy does, so they play wherever one would: in playouts too.

/** Tells a search how the option that it starts from was arrived at. */
export function noteAdvice(c: Context, basis: keyof typeof ADVICE): void {
  if (!c.facts.features.has('search')) return;
  c.unless(c.load(c.cells.control.imagining), () => c.store(c.cells.control.adviceBasis, ADVICE[basis]));
}

function rollSlips(c: Context, { slips }: Player, slipped: Variable): void {
  for (const { share, isFinal } of slips) {
    const odds = c.keep(lower(scopeOf(c), share));
    c.failIf(v.or(v.lt(odds, 0), v.gt(odds, 1)), share.span, [
      'the share of random decisions must be from 0 to 1, but is ',
      asNumber(odds),
    ]);
    c.when(v.and(v.not(v.get(slipped)), v.gt(odds, 0)), () =>
      c.when(happens(c, v.convert(odds, 'f64')), () => {
        c.set(slipped, 1);
        noteAdvice(c, isFinal ? 'slip' : 'chance');
      }),
    );
  }
}

/** Whether a sloppy team leaves this decision to chance. */
export function slips(c: Context, team: Value): Value {
  const sloppy = playersInPlay(c).filter((player) => player.slips.length > 0);
  if (sloppy.length === 0) return v.ZERO;
  return c.invoke('slips', { result: 'i32' }, [c.load(c.cells.team.tactics, team)], (tactics) => {
    const slipped = c.variable(v.ZERO);
    c.switch(
      tactics,
      sloppy.map((player) => ({ values: [player.id], body: () => rollSlips(c, player, slipped) })),
      nothing,
    );
    return c.read(slipped);
  });
}

/** Whether the team weighs its options itself. Inside a `what_if` it plays by default. */
export function hasMind(c: Context, team: Value): Value {
  const has = hasPlayerThat(c, team, ({ mind }) => mind);
  return v.known(has) === 0 ? has : v.and(has, v.not(c.load(c.cells.control.imagining)));
}

/** The position of the option that the team takes. */
export function askMind(c: Context, menu: Menu): Value {
  const taken = c.variable(v.ZERO);
  const { span } = playersInPlay(c).find(({ mind }) => mind === 'optimal') ?? {};
  const hint = 'give the other side a policy that is written out, `default` or `optimal`';
  const minds = {
    // The solver refuses it before it plays.
    learned: () => c.plan.dice === 'seeded' && c.set(taken, askLearned(c, menu)),
    optimal: () => c.set(taken, askOptimal(c, menu, span)),
    unknown: () => c.fail(span, ['`optimal` cannot answer `search`, `learned` or `lookahead`'], { hint }),
  };
  const cases = Object.entries(minds).flatMap(([kind, body]) => {
    const values = playersInPlay(c).flatMap(({ mind, id }) => (mind === kind ? [id] : []));
    return values.length > 0 ? [{ values, body }] : [];
  });
  c.when(v.gt(answersOf(menu), 1), () => c.switch(c.load(c.cells.team.tactics, menu.team), cases));
  return c.read(taken);
}

/** The choice that the unit's team makes for it, or 0 for a pass. It must be used at once. */
export function chooseByMind(c: Context, actor: Value, mayPass: boolean): Value {
  return c.invoke('mind', { key: [mayPass], result: 'i32', outlined: true }, [actor], (at) => {
    const { stride } = c.map.choices;
    const [release, first] = [c.remember(c.cells.control.choices), endOfChoices(c)];
    keepAllChoices(c, anyUnit(at));
    // A survey's stop keeps choices only as far as a variable leads, so the one taken is found from the last.
    const last = c.keep(v.sub(endOfChoices(c), stride));
    const count = c.keep(v.div(v.sub(endOfChoices(c), first), stride));
    const taken = askMind(c, menuOfActions(c, at, first, count, mayPass));
    release();
    return v.select(v.lt(taken, count), v.sub(last, v.mul(v.sub(v.sub(count, 1), taken), stride)), 0);
  });
}

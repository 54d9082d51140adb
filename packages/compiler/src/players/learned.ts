import { guessForPlayout, hidesAnything } from '../battle/guessing.ts';
import { judge, winFor } from '../battle/outcomes.ts';
import { dropSnapshot, popSnapshot, pushSnapshot, unpack } from '../battle/snapshots.ts';
import { Context } from '../emit/context.ts';
import { fraction, GOLDEN_GAMMA, mix } from '../emit/dice.ts';
import { asOneOf, leavingNoTrace } from '../emit/notes.ts';
import { positionOfTeam } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { see, type Eye } from './features.ts';
import { progressOf } from './goals.ts';
import { tellWeighed, type Menu } from './menu.ts';
import { noteAdvice } from './minds.ts';
import { seeChanges, seePosition } from './positions.ts';
import { seeAround } from './surroundings.ts';

/** How often an option that rolls dice is tried. */
const TRIES = 3;

/** Always the same dice: what they make of an option is then one more feature of it, and no source of noise. */
function setTrialDice(c: Context, trial: Value): Value {
  const dice = c.keep(mix(c, v.mul(v.unsigned(v.add(trial, 1)), GOLDEN_GAMMA)));
  c.store(c.cells.control.dice, dice);
  return dice;
}

function seeOutcome(eye: Eye): void {
  const { c } = eye;
  const outcome = c.load(c.cells.battle.outcome);
  const which = v.select(v.lt(outcome, 0), v.int(3), v.add(v.ne(outcome, winFor(c, eye.team)), 1));
  c.when(outcome, () => see(eye, [asOneOf(['wins', 'loses', 'draws'], which)], 1));
}

/** Gives how often the option was tried. */
function tryOption(eye: Eye, menu: Menu, position: Value, before: Value): Value {
  const { c } = eye;
  const { dice, rounds, choices } = c.cells.control;
  const tries = c.variable(v.ZERO);
  c.count(v.ZERO, v.int(TRIES), 1, {}, (trial, end) => {
    const [start, restore] = [setTrialDice(c, trial), c.remember(rounds, choices)];
    menu.see(eye, position);
    c.catchHalt(() => {
      menu.take?.(position);
      judge(c);
    });
    seeChanges(eye, before);
    seeOutcome(eye);
    seeAround({ ...eye, label: 'after' }, menu.actor);
    unpack(c, v.add(before, c.map.snapshots.start));
    restore();
    c.set(tries, v.add(trial, 1));
    c.jumpIf(v.eq(c.load(dice), start), end);
  });
  return c.read(tries);
}

function seeOptions(eye: Eye, menu: Menu): void {
  const { c } = eye;
  const before = menu.take && pushSnapshot(c);
  c.count(v.ZERO, menu.count, 1, {}, (position) => {
    if (!before) menu.see(eye, position);
    c.host('seenOption', before ? tryOption(eye, menu, position, before) : v.TRUE);
  });
  if (before) dropSnapshot(c, before);
  if (!menu.mayPass) return;
  see(eye, [`passing up ${menu.name}`], 1);
  c.host('seenOption', v.TRUE);
}

/** Shows the engine the position and what each option would change, and gives the option that it takes. */
export function askLearned(c: Context, menu: Menu): Value {
  const { dice, imagining, playout, secretTeam } = c.cells.control;
  const { team } = menu;
  const eye: Eye = { c, team, isExact: false, label: '' };
  const luck = c.keep(fraction(c));
  leavingNoTrace(c, () => {
    const restore = c.remember(dice, imagining, secretTeam);
    const truth = hidesAnything(c) ? pushSnapshot(c) : undefined;
    c.store(imagining, 1);
    setTrialDice(c, v.int(TRIES));
    guessForPlayout(c, team);
    seePosition(eye, menu);
    const isCut = c.host(
      'seenPosition',
      positionOfTeam(c, team),
      progressOf(c, team),
      v.not(c.load(playout)),
    );
    if (c.facts.features.has('search')) c.when(isCut, () => c.suspend());
    seeOptions(eye, menu);
    if (truth) popSnapshot(c, truth);
    restore();
  });
  const taken = c.host('learned', luck);
  noteAdvice(c, 'learned');
  tellWeighed(c, menu, 'learned', taken);
  return taken;
}

import type { Context } from '../emit/context.ts';
import { GOLDEN_GAMMA, mix } from '../emit/dice.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Decision } from './deliberation.ts';
import { winFor } from './outcomes.ts';
import { playRound } from './rounds.ts';
import { pack, popSnapshot, pushSnapshot, unpack } from './snapshots.ts';
import { streamCells } from './streams.ts';

// A decision falls in the middle of the designer's `round`, where a batch cannot stop. So a playout
// starts from the round's beginning, retraces it with the same dice and decisions, and forks at the decision.

/** A search's playout is `steered` by its tree at first. */
export const Playout = { none: 0, retracing: 1, forked: 2, free: 3, steered: 4 } as const;

/** A playout that lasts this many rounds counts as a draw. */
const HORIZON = 200;
/** Among options that win equally often, the quicker win and the slower loss are better. */
const COST_OF_A_ROUND = 1e-7;

/** Marks the start of a round, for playouts to retrace it from. */
export function markRoundStart(c: Context): void {
  if (!c.facts.features.has('lookahead')) return;
  const { playout, decisions, secretTeam, scriptLength, dice, sideDice, roundStartDice, roundStartSideDice } =
    c.cells.control;
  c.store(decisions, 0);
  c.store(secretTeam, 0);
  c.unless(v.or(c.load(playout), c.load(c.cells.control.imagining)), () => {
    c.store(c.cells.control.roundStartSize, pack(c, v.int(c.map.roundStart.start)));
    c.store(roundStartDice, c.load(dice));
    c.store(roundStartSideDice, c.load(sideDice));
    for (const [now, before] of streamCells(c)) c.store(before, c.load(now));
    c.store(scriptLength, 0);
  });
}

/** Plays on to the end, and scores it from 0 for a loss to 1 for a win. */
function playOut(c: Context, team: Value, round: Value): Value {
  const { control, battle } = c.cells;
  unpack(c, v.int(c.map.roundStart.start));
  c.store(control.dice, c.load(control.roundStartDice));
  c.store(control.sideDice, c.load(control.roundStartSideDice));
  for (const [now, before] of streamCells(c)) c.store(now, c.load(before));
  c.store(control.rounds, v.sub(round, 1));
  c.store(control.scriptAt, 0);
  c.store(control.steps, 0);
  c.store(control.playout, Playout.retracing);
  c.count(v.ZERO, v.int(HORIZON), 1, {}, (_, end) => {
    playRound(c);
    c.store(control.playout, Playout.free);
    c.jumpIf(c.load(battle.outcome), end);
  });
  const outcome = c.load(battle.outcome);
  const delay = v.mul(v.convert(v.sub(c.load(control.rounds), round), 'f64'), COST_OF_A_ROUND);
  return v.select(
    v.eq(outcome, winFor(c, team)),
    v.sub(v.float(1), delay),
    v.select(v.gt(outcome, 0), delay, 0.5),
  );
}

/** Tries each option with the team's number of playouts, and gives the position of the best. */
export function lookAhead(c: Context, decision: Decision, options: Value): Value {
  return c.invoke(
    'lookahead',
    { result: 'i32' },
    [decision.team, decision.decider, options],
    (team, decider, count) => {
      const { control } = c.cells;
      const { dice, sideDice, rounds, steps, decisions, secretTeam, secretSince, choices, choicesBase } =
        control;
      c.markWritten(steps);
      const restore = c.remember(
        dice,
        sideDice,
        rounds,
        steps,
        decisions,
        secretTeam,
        secretSince,
        choices,
        choicesBase,
        control.advising,
        ...streamCells(c).map(([now]) => now),
      );
      const [round, playouts] = [c.load(rounds), c.keep(v.neg(c.load(c.cells.team.tactics, team)))];
      const seed = c.keep(mix(c, v.xor(c.load(dice), v.convert(c.load(decisions), 'i64'))));
      const snapshot = pushSnapshot(c);

      // What another team has chosen but not yet done stays unknown: the playouts fork before it.
      const keeper = c.load(secretTeam);
      c.store(
        control.forkAt,
        v.select(v.and(v.ne(keeper, 0), v.ne(keeper, team)), c.load(secretSince), c.load(decisions)),
      );
      c.store(control.forcedTeam, team);
      c.store(control.forcedDecider, decider);
      c.store(control.advising, 0);
      c.store(choicesBase, c.load(choices));

      const [best, bestScore] = [c.variable(v.ZERO), c.variable(v.float(-1))];
      c.count(v.ZERO, count, 1, {}, (option) => {
        const score = c.variable(v.float(0));
        c.store(control.forcedOption, option);
        // Every option meets the same dice, so that luck cancels out of the comparison.
        c.count(v.ZERO, playouts, 1, {}, (playout) => {
          c.store(
            control.playoutDice,
            mix(c, v.add(seed, v.mul(v.unsigned(v.add(playout, 1)), GOLDEN_GAMMA))),
          );
          const points = playOut(c, team, round);
          c.set(score, v.add(v.get(score), points));
        });
        c.when(v.gt(v.get(score), v.get(bestScore)), () => {
          c.set(best, option);
          c.set(bestScore, v.get(score));
        });
      });

      popSnapshot(c, snapshot);
      restore();
      c.store(control.playout, Playout.none);
      return c.read(best);
    },
  );
}

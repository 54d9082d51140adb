import { DEFAULT_MAX_ROUNDS } from '@fray/abi';
import type { Span } from '@fray/parser';
import { maxRounds } from '../battle/rounds.ts';
import { CompileError } from '../compile-error.ts';
import { Context } from '../emit/context.ts';
import { ask } from '../emit/dice.ts';
import { positionOfTeam } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { fieldsOwnedBy, OWNERS } from '../vars/owners.ts';
import { answersOf, tellWeighed, type Menu } from './menu.ts';
import { forEachPendingChoice } from './pending-choices.ts';
import { seePosition } from './positions.ts';

/** The engine has the best option for each position that it has surveyed. A survey stops here, to try them all. */
export function askOptimal(c: Context, menu: Menu, span: Span | undefined): Value {
  const { team } = menu;
  const secret = OWNERS.flatMap((owner) => fieldsOwnedBy(c, owner)).find(({ hidden }) => hidden);
  if (secret) {
    throw new CompileError({
      severity: 'error',
      message: '`optimal` cannot play a game with secrets',
      span,
      related: [{ span: secret.span, label: `this is ${secret.hidden}` }],
      hint: 'Use `search` or `learned`, which guess what they cannot see.',
    });
  }
  if (maxRounds(c) !== DEFAULT_MAX_ROUNDS) c.facts.features.add('rounds');
  const isSurvey = c.plan.players === 'survey';
  if (isSurvey) {
    const hint = 'use `search` or `learned`, which do not see what the other side has chosen';
    forEachPendingChoice(c, team, () =>
      c.fail(span, ['`optimal` cannot play where both sides choose at once'], { hint }),
    );
  }
  seePosition({ c, team, isExact: true, label: '' }, menu);
  const taken = c.host('optimal', positionOfTeam(c, team), answersOf(menu));
  if (isSurvey) return ask(c, v.float(-1));
  tellWeighed(c, menu, 'optimal', taken);
  return taken;
}

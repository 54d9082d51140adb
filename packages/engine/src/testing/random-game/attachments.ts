import { fuelled } from './effects.ts';
import { count } from './expressions.ts';
import { deeper, pure, scopeOf, type Game } from './game.ts';
import { block, lines } from './layout.ts';
import { action, modifier, reactions } from './members.ts';
import { statements } from './statements.ts';

function extras(game: Game, granted: string): string {
  return lines(
    game.dice.perhaps(50, () => reactions(game, 1)),
    game.dice.perhaps(15, () => action(game, granted)),
  );
}

export function statuses(game: Game): string {
  const { dice, has } = game;
  const s = scopeOf(game);
  const timing = (): string =>
    lines(
      dice.perhaps(85, () => `lasts ${count(s)} ${dice.pick('turns', 'turns', 'rounds')}`),
      dice.perhaps(60, 'stacks separately', 'stacks up to 3', () => `stacks up to ${count(pure(s))}`),
    );
  const onSource = (): string =>
    block(
      `on ${dice.pick('expire', 'applied', 'death')}`,
      block('if let giver = source as Fighter', fuelled(statements(deeper(scopeOf(game, 'self', 'giver'))))),
    );
  return lines(
    block(
      'status Daze',
      `lasts ${dice.pick('1', () => count(s))} ${dice.pick('turns', 'rounds')}`,
      'skips turn',
    ),
    block(
      'status Burn(degree: number = 2) for Fighter',
      timing(),
      'var ticks = 0',
      has.lists &&
        lines('var marks: [number] = [degree]', block('on damaged', 'marks = (marks + pile).take(40)')),
      block('on turn_end', 'ticks += 1', 'damage(self, degree * stacks + ticks)'),
      extras(game, 'flail'),
    ),
    block(
      'status Ward for Fighter',
      timing(),
      modifier(game, { harsh: true, scale: 'stacks' }),
      dice.perhaps(30, onSource),
      extras(game, 'brace'),
    ),
  );
}

export function items(game: Game): string {
  const { dice, has } = game;
  return lines(
    block(
      'item Axe for Brute',
      `takes ${dice.pick('hand', '2 x hand')}`,
      'value 5',
      modifier(game),
      extras(game, 'hew'),
    ),
    block('item Ring for Fighter', 'require items.count() < 3 else "too much"', modifier(game)),
    block(
      'item Charm for Fighter',
      'takes hand',
      has.jobs && 'require job != Thug',
      'var charges = 2',
      has.lists && lines('var coins: [number] = [5, d4]', block('on dealt(hit)', 'coins.add(hit.amount)')),
      block('on turn_start', 'charges -= 1', block('if charges < 0', 'unequip(self, Charm)')),
      modifier(game, { harsh: true, scale: 'charges' }),
    ),
  );
}

export function jobs(game: Game): string {
  return lines(
    block('job Monk for Fighter', 'primary guard', modifier(game), extras(game, 'chant')),
    block('job Thug for Fighter', 'primary power', modifier(game, { harsh: true })),
  );
}

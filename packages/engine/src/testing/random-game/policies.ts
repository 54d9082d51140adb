import { number, truth, unit } from './expressions.ts';
import { deeper, pure, scopeOf, type Game } from './game.ts';
import { block, lines } from './layout.ts';

/** With `mayFollow`, it may hand over to the policy `wary`. */
export function policy(game: Game, head: string, mayFollow = false): string {
  const { dice, has } = game;
  const s = scopeOf(game);
  const best = (): string => {
    const each = pure(deeper(scopeOf(game, 'self', 'aim')));
    const where = dice.perhaps(40, () => ` where ${truth(each)}`);
    return `try best ${dice.pick('ploy', 'poke')}(aim)${where} by ${dice.pick(number(each), '[-aim.hp, aim.mark]')}`;
  };
  const attempt = (): string =>
    dice.pick(
      () => `try ${dice.pick('ploy', 'poke')}(${unit(s)})`,
      () => block(`if ${truth(s)}`, 'try ploy'),
      has.sharedPolicies && best,
      has.sharedPolicies && 'press(d6)',
      has.sharedPolicies && has.pieces && 'try best cast(card) by card.score()',
      has.sharedPolicies && mayFollow && dice.pick('follow wary(mark)', 'follow default'),
    );
  return block(head, ...dice.several(1, 2, attempt), dice.perhaps(85, 'try any'));
}

/** The policy with an argument, and how it answers picks. */
export function waryPolicy(game: Game): string {
  const { dice } = game;
  return lines(
    policy(game, 'policy wary(care: number) for Fighter').replace('\n', '\n  press(care)\n'),
    'fn offer(side: Team) = side.pick(prize in [1, d4, 3, d6], may_pass: true)',
    block(
      'policy wary(care: number) for Team',
      dice.pick(
        block(
          'on pick prize(options)',
          block('if options.sum() < care + 6', 'try none'),
          'try options.max()',
        ),
        'try best prize(p) where p > care by -p',
      ),
    ),
  );
}

export function tactics({ dice, has }: Game, odds: number): string {
  if (has.sharedPolicies && dice.percent(40)) return ` using wary(${dice.pick('2', 'tilt')})`;
  return has.policies ? dice.perhaps(odds, ' using clever') : '';
}

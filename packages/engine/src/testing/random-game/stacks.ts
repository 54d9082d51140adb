import type { Option } from './dice.ts';
import { count } from './expressions.ts';
import { pure, scopeOf, type Game, type Scope } from './game.ts';
import { block } from './layout.ts';
import { modifier, reactions } from './members.ts';

/** A status whose stacks are an intensity. */
export function rage(game: Game): string {
  const { dice } = game;
  const s = scopeOf(game);
  return block(
    'status Rage for Fighter',
    dice.perhaps(30, () => `lasts ${count(s)} ${dice.pick('turns', 'rounds')}`),
    dice.pick('stacks freely', 'stacks up to 4', () => `stacks up to ${count(pure(s))}`),
    block(`on ${dice.pick('turn_end', 'round_end', 'dealt')}`, `stacks -= ${dice.pick('1', '2')}`),
    dice.perhaps(50, () => block('on damaged', `stacks ${dice.pick('+=', '=')} ${count(s)}`)),
    dice.perhaps(50, () => modifier(game, { harsh: true, scale: 'stacks' })),
    reactions(game, 1),
  );
}

export function stackEffects(s: Scope): Option[] {
  const { dice, has, other } = s;
  if (!has.intensity) return [];
  return [
    () =>
      `apply(${other}, ${dice.pick('Rage', 'Rage', 'Rage', '([Rage, Daze].random() ?? Rage)')}, stacks: ${count(s)})`,
    () => `${dice.pick('apply', 'clear')}(${other}, Rage, stacks: ${dice.pick('d4', () => count(s))})`,
    () => `clear(${other}, ${dice.pick('Rage', 'Burn', 'Ward')}, stacks: ${count(s)})`,
  ];
}

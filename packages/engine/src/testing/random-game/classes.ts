import { fighters, number } from './expressions.ts';
import { deeper, pure, scopeOf, type Game } from './game.ts';
import { block, lines } from './layout.ts';
import { listMembers } from './lists.ts';
import { action, modifier, reaction, reactions } from './members.ts';
import { pieceMembers } from './pieces.ts';
import { policy, waryPolicy } from './policies.ts';

function might(game: Game, start: string): string {
  const s = pure(deeper(scopeOf({ ...game, has: { ...game.has, methods: false }, written: new Map() })));
  return `fn might(bonus: number): number = ${start} + ${number(s)}`;
}

function fighter(game: Game): string {
  const { dice, has, knobs } = game;
  const enemies = fighters(scopeOf(game), 'enemies');
  return block(
    'class Fighter',
    `life hp = ${dice.pick('12', '16', '14 starts 9')}`,
    'pool focus = 9 starts 3',
    'stat power',
    `stat guard = ${knobs['Fighter.guard']} at least 0`,
    'var mark = 0',
    'var hoard = 1',
    'var rival: Fighter? = none',
    'formula swing = d4',
    dice.perhaps(20, 'require base.power > 0 else "too weak"', 'label home = "Dover"'),
    has.tiles && 'var post: Tile? = none',
    has.terrain && 'var danger[Tile] = 0',
    listMembers(game),
    has.pieces && pieceMembers(game),
    has.sharedPolicies && block('fn press(least: number)', block('if hp > 3 * least', 'try poke')),
    has.items && 'slot hand holds 2',
    has.tables &&
      lines(
        'stat element = fire',
        'stat resist[Element] = 1',
        'stat moves: [Moves] = [Jab, Surge]',
        'var spent[Moves] = 0',
        block(
          `action use(move in moves, foe in ${enemies}) when spent[move] < 2 priority move.force`,
          'spent[move] += 1',
          'damage(foe, move.force * Chart[move.kind][foe.element], kind: move.kind)',
        ),
      ),
    has.methods && `fn near(limit: number) = ${enemies}.where(e => e.hp > limit)`,
    has.methods && might(game, 'bonus'),
    block(`action poke(foe in ${enemies})`, 'damage(foe, roll(1..5) + power - foe.guard + tilt)'),
    action(game, 'ploy'),
    reactions(game, 2),
    has.tangles && lines(reaction(game), reaction(game)),
    dice.perhaps(has.maxima ? 55 : 10, () => modifier(game)),
  );
}

export function classes(game: Game): string {
  const { dice, has } = game;
  return lines(
    fighter(game),
    block(
      'class Brute: Fighter',
      dice.perhaps(30, 'hp = 18'),
      has.methods && might(game, 'super.might(bonus + 1)'),
      dice.perhaps(50, () => action(game, 'ploy')),
      reactions(game, 1),
      dice.perhaps(15, () => modifier(game)),
    ),
    block(
      'class Trickster: Fighter',
      dice.perhaps(50, () => action(game, 'trick')),
      reactions(game, 1),
      has.policies && policy(game, 'policy'),
    ),
    has.lifeless &&
      block(
        'class Totem',
        block('action zap(foe in enemies)', 'damage(foe, 2)'),
        dice.perhaps(50, block('on round_end', block('for friend in allies', 'heal(friend, 1)'))),
      ),
    has.policies && policy(game, `policy clever for ${dice.pick('Fighter', 'Brute')}`, true),
    has.sharedPolicies && waryPolicy(game),
    has.policies &&
      has.teamFields &&
      lines(
        'fn prey(side: Team) = side.pick(victim in units.of(Fighter))',
        block('policy clever for Team', 'try victim(units.of(Fighter).min_by(w => w.hp))'),
      ),
  );
}

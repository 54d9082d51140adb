import type { Option } from './dice.ts';
import { fuelled } from './effects.ts';
import { fighters, number } from './expressions.ts';
import { deeper, pure, scopeOf, type Game, type Scope } from './game.ts';
import { block, lines } from './layout.ts';
import { secrecy } from './lists.ts';
import { action, reaction } from './members.ts';
import { statements } from './statements.ts';

function onPlayed(game: Game): string {
  return block('on played(mark_of)', fuelled(statements(deeper(scopeOf(game, 'self', 'mark_of')))));
}

export function pieceDefinitions(game: Game): string {
  const { dice, has } = game;
  return lines(
    'event played(target: Fighter)',
    block(
      'table Spells for Fighter',
      'price: number = 1',
      'harm: dice = 0',
      'fn worth() = price + 1',
      block('on played(target)', 'damage(target, harm)'),
      block('row Bolt', 'harm = d4 + 1', 'fn worth() = 7'),
      block('row Mend', 'price = 2', onPlayed(game)),
      block('row Thorn', 'harm = 1', has.actives && reaction(game)),
    ),
    block(
      'piece Card',
      'stat face: Spells',
      `${secrecy(game, 'secret')}var wear = ${dice.pick('0', 'd4')}`,
      'var notes: [number] = [wear]',
      'var under: Card? = none',
      has.manyValues && 'var marks[1..3] = 1',
      'fn score() = face.worth() + wear + notes.sum() + 2 * (under?.wear ?? 0)',
      dice.perhaps(30, 'show wear'),
    ),
    has.actives &&
      block(
        'piece Wand for Fighter',
        'var charges = 2',
        block(
          `action spark(foe in ${fighters(scopeOf(game), 'self.enemies')}) when charges > 0`,
          'charges -= 1',
          'damage(foe, 2)',
        ),
        dice.perhaps(30, () => action(game, 'wave')),
        dice.perhaps(70, () => reaction(game)),
      ),
  );
}

export function pieceMembers(game: Game): string {
  const { dice, has } = game;
  const enemies = fighters(scopeOf(game), 'enemies');
  return lines(
    `${secrecy(game, 'secret', 'private')}var deck: [Card] = [2 x Card(Bolt), Card(Mend, wear: 2)]${dice.perhaps(50, '.shuffled()')}`,
    'var top: Card? = none',
    block(
      `action cast(card in deck.take(2), foe in ${enemies} if card.face != Thorn)`,
      'card.wear += 1',
      block('if let aim = foe', 'emit card.face.played(aim)'),
    ),
    dice.perhaps(60, block('on round_start', block('repeat 20', 'top = Card(Thorn, under: deck.last())'))),
    has.actives &&
      lines(
        dice.pick('active var wands: [Wand] = []', 'active var wands: [Wand] = [Wand()]'),
        `active var power_up: Spells? = ${dice.pick('none', 'Thorn')}`,
      ),
  );
}

function card(s: Scope): string {
  const { dice, me, other } = s;
  return dice.pick(
    `${other}.top`,
    `${me}.deck.first()`,
    `${other}.deck.last()`,
    `${me}.top?.under`,
    'buried',
  );
}

export function pieceNumbers(s: Scope): Option[] {
  const { dice, has, me, other, mayRoll } = s;
  if (!has.pieces) return [];
  return [
    () => `(${card(s)}?.${dice.pick('score()', 'face.worth()', has.manyValues && 'marks[2]')} ?? 0)`,
    dice.pick(
      `${other}.deck.sum(c => c.wear)`,
      `${other}.deck.count(c => c == ${me}.top?.under)`,
      mayRoll && 'Bolt.harm',
      mayRoll && has.whatIf && `what_if { ${me}.deck.add(Card(Mend)); ${me}.deck.sum(c => c.score()) }`,
    ),
  ];
}

export function pieceEffects(s: Scope): Option[] {
  const { dice, has, me, other } = s;
  if (!has.pieces) return [];
  const name = dice.name();
  const made = (): string => `Card(${dice.pick('Bolt', 'Mend', 'Thorn')}, wear: ${number(pure(s))} mod 5)`;
  const withCard = (): string =>
    dice.pick(
      `${name}.under = ${card(s)}`,
      `${name}.notes = (${name}.notes + ${name}.notes + [1]).take(30)`,
      `${other}.deck.remove(${name})`,
      `${other}.deck = [${name}] + ${other}.deck.take(5)`,
      `buried = ${name}`,
      has.manyValues && `${name}.marks[2] += 1`,
      fuelled(`emit ${name}.face.played(${other}, holder: ${me})`),
    );
  return [
    () => block(`if let ${name} = ${card(s)}`, withCard()),
    () =>
      dice.pick(
        () => block(`if ${me}.deck.count() < 9`, `${me}.deck.add(${made()})`),
        () => block('repeat 25', `${other}.top = ${made()}`),
        `${me}.deck.shuffle()`,
        `${other}.top = ${me}.deck.remove_at(1)`,
      ),
    has.actives &&
      dice.pick(
        `${other}.wands = ${other}.wands.take(1) + [Wand()]`,
        `${me}.wands.remove_at(1)`,
        `${other}.wands = ${me}.wands`,
        `${me}.power_up = ${dice.pick('Thorn', 'Mend', 'none')}`,
      ),
  ];
}

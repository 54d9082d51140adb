import { inAction, inGame, oneMessageEach } from '../testing/check.ts';

const CARD = 'piece Card { stat face: Moves; var worn = false }\n';
const inActions = (...sources) => expect(oneMessageEach(sources, inAction)).toMatchSnapshot();
const atTop = (...sources) => expect(oneMessageEach(sources, inGame)).toMatchSnapshot();

describe('each mistake gets one message', () => {
  test('with lists that change', () => {
    inActions(
      'let xs = [1]; xs.add(2)',
      'enemies.remove(foe)',
      'var xs = [1]; xs.push(2)',
      'var xs = [1]; xs.add(fire)',
      'var xs = [1]; xs.add([2, 3])',
      'var xs = [1]; xs += 2',
      'var xs = [1]; xs -= [1]',
      'var xs = [1]; xs[0] = 2',
      'var xs = [1]; rage = xs.remove_at(1)',
      'var xs = [1]; xs = xs.shuffle()',
      'var xs = []',
      'let order = enemies.sort()',
      'var xs = [1]; rage = what_if { xs.add(1); 2 }',
      'var xs = [1]; say "{xs.remove(1)}"',
    );
    atTop(
      'fn f(xs: [number]) { xs.add(1) }',
      'class C: Creature { stat xs = [1]; on start { xs.add(1) } }',
      'class C: Creature { var xs = [1]; action a when xs.remove(1) {} }',
      'class C: Creature { var xs = [1]; policy { xs.clear() } }',
      'class C: Creature { var xs: [[number]] = [] }',
    );
  });

  test('with pieces and rows', () =>
    atTop(
      `${CARD}fn f() = Card()`,
      `${CARD}fn f() = Card`,
      `${CARD}fn f() = Card(Bite, torn: true)`,
      `${CARD}fn f(card: Card) = card.force`,
      `${CARD}param best = Card(Bite)`,
      `${CARD}class C: Creature { action a when Card(Bite).worn {} }`,
      `${CARD}class C: Creature { stat card = Card(Bite); on start { damage(card, 1) } }`,
      `${CARD}class C: Creature { active var hand: [Card] = [] }`,
      'piece P { stat xs: [number] }',
      'piece P { var a = b; var b = 1 }',
      'piece P { life health = 1 }',
      'piece P { private var a = d6 }',
      'piece P { fn f() = self }',
      'piece P for Creature { action go {} }',
      'piece P for Creature { on provoked {} }\nfn f(p: P, by: Creature) { emit p.provoked(by) }',
      'class C: Creature { active var n = 1 }',
      'class C: Creature { on start { emit Bite.provoked(self) } }',
      'table T { row A { fn f() = 1 } }',
      'table T { harm: number; row A { harm = 2d6 } }',
      'table T { harm: dice; row A { harm = 2d6 } }\nclass C: Creature { action a when A.harm > 3 {} }',
      'class C: Creature { show rag }',
    ));

  test('with values by number and tile', () =>
    atTop(
      'rules { var board[7] = 0 }',
      'rules { var board[7..1] = 0 }',
      'rules { var board[1..1000][1..1000] = 0 }',
      'rules { var board[Tile][1..2] = 0 }',
      'rules { var luck[Tile] = d6 }',
      'rules { var piles[1..3]: [number] = [] }',
      'class C: Creature { stat board[1..3] = 0 }',
      'rules { var board[1..3][1..3] = 0 }\nfn f() = board[1]',
      'rules { var board[1..3] = 0 }\nfn f() = board.sum()',
    ));

  test('with secrets', () =>
    atTop(
      'rules { private var code = d6 }',
      'rules { secret var code = 4 }',
      'class C: Creature { secret private var code = d6 }',
      'class C: Creature { secret stat code = d6 }',
      'class C: Creature { policy { guess(team) } }',
    ));

  test('with dice and stacks', () => {
    inActions(
      'rage = 4d6.highest()',
      'rage = 4d6.keep(3)',
      'rage = 4d6.rerolling(1)',
      'rage = power.highest(1)',
      'apply(foe, Poison(1), stacks: 2)',
      'foe.stacks(Poison) -= 1',
      'rage = foe.status(Poison).strength',
      'rage = foe.status(Poison)?.stacks ?? 0',
    );
    atTop('class C: Creature { policy { with dice moods { try strike } } }');
  });
});

import { inAction, inGame, oneMessageEach } from '../testing/check.ts';

const atTop = (...sources) => expect(oneMessageEach(sources, inGame)).toMatchSnapshot();

describe('each mistake gets one message', () => {
  test('with terrain and hexes', () => {
    expect(
      oneMessageEach(
        [
          'let ground = tile.terrain',
          'let near = reachable(self, 3)',
          'let near = reachable(self, 3, t => t.free)',
          'let near = reachable(self, 3, t => d4)',
          'rage = path_cost(self, foe, t => 1)',
          'var seen: [Tile] = []; let near = path(self, foe, t => if seen.remove(t) then 1 else 2)',
        ],
        inAction,
      ),
    ).toMatchSnapshot();
    atTop(
      'rules { terrain Element = lava }',
      'rules { terrain Creature = fire }',
      'legend { "~" = water }',
      'rules { grid hex }\nfn f(t: Tile) = t.next(north)',
    );
  });

  test('with campaigns and objectives', () =>
    atTop(
      'roster A { Wolf }\nrosters Easy { A }\nmission M { battle Easy }',
      'mission M { battle 3 }',
      'mission M { battle Wolf on Wolf }',
      'mission M { battle Wolf as "Floor {n}" }',
      'mission M { battle Wolf retry 3 }',
      'mission A {}\nmission M { do A as "Act" }',
      'mission A(n: number) {}\nmission M { do A }',
      'mission A(n: number) {}\nscenario S { send Wolf on A }',
      'rules { victory automatic }',
      'rules { sides Wolf, away }',
      'scenario S { battle Wolf vs Wolf; sweep max_rounds in [5, 10]; max_rounds 3 }',
    ));

  test('with policies', () =>
    atTop(
      'policy careful(care: number) for Creature {}\nscenario S { battle Wolf using careful vs Wolf }',
      'policy calm for Creature {}\nscenario S { battle Wolf using calm(1) vs Wolf }',
      'policy careful(care: number) for Creature {}\nscenario S { battle Wolf using careful(d6) vs Wolf }',
      'policy p(a: number) for Creature {}\npolicy p(b: bool) for Team {}',
      'policy a for Creature { follow b }\npolicy b for Creature { follow a }',
      'policy a for Creature { follow lookahead(5) }',
      'class C: Creature { fn go() { try strike }; on start { go() } }',
      'policy p for Creature { try best strike(foe, force) by 1 }',
      'policy p for Creature { try best strike(foe) by foe }',
      'policy p for Creature { on pick prize {} }',
      'policy p for Team { on pick prize {} }',
      'mission M { let n = team.pick(prize in 1..3) }\npolicy p for Team { on pick prize { try none } }',
      'class C: Creature { action a(foe in enemies if rage > 0) { damage(foe, 1) } }',
    ));
});

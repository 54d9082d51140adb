import { inGame, messages, oneMessageEach } from '../testing/check.ts';

const atTop = (...sources) => expect(oneMessageEach(sources, inGame)).toMatchSnapshot();

describe('each mistake in a declaration gets one message', () => {
  test('names declared twice', () =>
    atTop(
      'unit Wolf: Creature',
      'class C { stat a = 1; var a = 2 }',
      'class C: Creature { stat power = 5 }',
      'class C: Creature { life soul = 5 }',
      'class C: Creature { slot hand }',
      'class C: Creature { action rest {}; action rest {} }',
      'unit U: Creature { power = 1; power = 2 }',
      'unit U: Creature { home = "a"; home = "b" }',
      'enum E { a, b, a }',
      'event provoked()',
      'status S { lasts 1 turn; lasts 2 turns }',
      'group G { Wolf, Wolf }',
      'mission M {}\ntavern T { missions M, M }',
      'policy p for Beast {}\npolicy p for Beast {}',
      'rules { round {} }\nrules { round {} }',
      'rules { grid 4; grid 8 }',
      'hit { var amount = 1 }',
      'hit { var source = 1 }',
      'class "" {}',
    ));

  test('classes and units', () =>
    atTop(
      'unit Ana: Creatur { power = 3 }\nroster R { Ana }\nscenario S { battle R vs Ana }',
      'unit Ana: Club',
      'class C: Creatur { action a { power += 1 } }',
      'unit Ana: Beast { fang = 3 }',
      'unit Ana: Creature { speed = 3 }',
      'unit Ana: Creature { job = Guard }',
      'unit Ana: Beast\nunit Bo: Ana',
      'unit Ana: Creature { power = true }',
      'unit Ana: Creature { power[fire] = 1 }',
      'unit Ana: Creature { resist[ice] = 1 }',
      'unit Ana: Creature { home = 1 + 2 }',
      'unit Ana: Creature { glyph "ab" }',
      'unit Ana: Creature { wears Guard }',
      'item Collar for Beast {}\nunit Ana: Caster { wears Collar }',
      'roster R { Beast }',
      'roster R { 1.5 x Wolf }',
      'roster R { d4 x Wolf }',
      'roster R { Wolf; gld = 1 }',
    ));

  test('types', () =>
    atTop(
      'fn f(n: int) = n',
      'fn f(n: Creatur) = n.power',
      'fn f(n: Wolf) = n',
      'fn f(n: string) = n',
      'fn f(n) = n + 1',
      'fn f(n: [number]?) = n',
      'class C: Creature { formula foes = enemies }',
      'class C: Creature { var last: Hit? }',
      'class C: Creature { stat friends: [Creature] = [] }',
      'class C: Creature { stat brave = true at least 1 }',
      'rules { var weather: Element }',
      'team { stat fame }',
      'hit { var share[Element] = 1 }',
      'param p: Creature = Wolf',
      'param p = [1, 2]',
      'class C: Creature { fn twice(n: bool) = 1 }',
      'class C: Creature { fn twice(n: number): bool = true }',
    ));

  test('constants', () =>
    atTop(
      'param p = d6',
      'param p = rounds',
      'param p = 1 / (bonus - 2)',
      'param p = Bite.force',
      'status S { modify layer bonus {} }',
      'class C { slot ring holds 0 }',
      'fn f(n = rounds) = n',
    ));

  test('cycles', () =>
    atTop(
      'class A: B {}\nclass B: A {}',
      'unit A: A',
      'param a = b\nparam b = a + 1',
      'group A { B }\ngroup B { A }',
      'fn f(n: number) = if n < 1 then 1 else n * f(n - 1)',
      'class C { stat a = b; stat b = a }',
      'class C { stat a: number = b; stat b: number = f(); fn f() = a }',
      'class C { stat a = 1; stat b = 2 * a }\nunit U: C { a = b }\nunit V: U',
      'class C { life hp = hp + 1 }',
      'rules { var a: number = a }',
    ));

  test('actions and reactions', () =>
    atTop(
      'class C: Creature { action a(foe in enemies) weight foe.power {} }',
      'class C: Creature { action a(foe in [enemies.first()]) {} }',
      'class C: Creature { action a keys "up" {} }',
      'class C: Creature { on damage(hit) { rage += hit.amount } }',
      'class C: Creature { on sunrise {} }',
      'class C: Creature { on draw { restart } }',
      'rules { on death {} }',
      'class C: Creature { on turn_end(hit) {} }',
      'class C: Creature { on kill(victim: number) {} }',
      'class C: Creature { on death(killer: Beast?) {} }',
      'class C: Creature { on kill(victim = 3) {} }',
    ));

  test('items, jobs and policies', () =>
    atTop(
      'item I for Creature { takes hnad }',
      'item I { takes head }',
      'item I { takes 2 x hand }',
      'class A { slot hand }\nitem I { takes hand }',
      'job J for Creature { primary rage }',
      'job J for Creature { primary powr }',
      'status S for Beest { on turn_end { fangs += 1 } }',
      'policy default for Beast {}',
      'policy focus for Beast {}\nmission M { battle Wolf using focsu }',
      'mission M { battle Wolf using lookahead }',
      'mission M { battle Wolf using default(2) }',
    ));

  test('tables', () =>
    atTop(
      'enum E {}',
      'table T { n: number }',
      'table T { n: number; row A {} }',
      'table T { size: number; row A { sise = 1 } }',
      'table T { n: number; row A { n[fire] = 1 } }',
      'table T { n: number; row A { n = bonus } }',
      'table T { who: Creature; row A {} }',
      'table T[Element][Moves] { row fire { Bite = 1 } }',
      'table T[Element][Moves] = 1 { row fier { Bite = 1 } }',
      'table T[Element][Move] = 1\nfn f() = T[fire][Bite]',
    ));
});

test('every mistake of a file is reported in one pass, in reading order, syntax errors too', () => {
  const source = `class Fighter {
  life health
  stat strength = 3,00
  action strike(foe in enemies) { damage(foe, strenght) }
  action guard when health { strength += 1 }
}
unit Ana: Fighter { helth = 50 }
unit Bo: Fighter`;
  expect(messages(source)).toMatchSnapshot();
});

test.each([
  ['a mangled use', '"game.fray"\nunit Ana: Creature'],
  ['a missing name', inGame('unit : Creature\nroster R { Ana }')],
  ['a broken class header', inGame('class C Creature {}\nfn f(c: C) = c.power')],
  ['a broken function', inGame('fn f(n: number) n + 1\nparam p = 1\nfn g() = f(p) + 1')],
  ['a broken stat', inGame('class C: Creature {\nstat speed 3\n}\nroster R { C }')],
  ['a broken test', inGame('test T {\nbattle Wolf Caster\nassert Caster.mana == 5\nplay\n}')],
])('a syntax error draws no others after it: %s', (_, source) => {
  expect(messages(source).match(/^error/gm)).toHaveLength(1);
});

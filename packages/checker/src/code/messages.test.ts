import { inAction, inGame, messages, oneMessageEach } from '../testing/check.ts';

const inActions = (...sources) => expect(oneMessageEach(sources, inAction)).toMatchSnapshot();
const atTop = (...sources) => expect(oneMessageEach(sources, inGame)).toMatchSnapshot();

describe('each mistake in code gets one message', () => {
  test('unknown names', () => {
    inActions(
      'damage(foe, powr + 1)',
      'damge(foe, 1)',
      'rage = mana',
      'rage = gold',
      'if kind == fire {}',
      'let who = source',
      'let me = this',
      'let greeting = "hello there"',
      'rage = home',
      'rage = twice',
      'rage = power()',
      'strike(foe)',
      'rage = Chart',
      'Poison(3)',
      'rage = resist[fier]',
      'rage = Moves.Byte.force',
      'rage = Moves.count',
      'rage = ""',
    );
    atTop(
      'fn f() = power',
      'fn f() = enemies.count()',
      'fn f() = self',
      'status S { on turn_end { mana += 1 } }',
      'enum Trap { water, pit }\nfn f() = water',
      'policy calm for Creature {}\nfn f() = calm',
    );
  });

  test('unknown members', () =>
    inActions(
      'rage = foe.helth',
      'rage = foe.mana',
      'rage = foe.x',
      'rage = foe.gold',
      'foe.strike(self)',
      'rage = enemies.power',
      'rage = enemies.count',
      'rage = enemies.length',
      'rage = team.count()',
      'rage = power.max',
      'rage = Wolf.fangs',
      'rage = Bite.forse',
      'if foe.alive() {}',
      'rage = base.primary',
      'rage = resist',
      'rage = power[1]',
      'let other = enemies[0]',
    ));

  test('what may be none', () =>
    inActions(
      'damage(enemies.first(), 1)',
      'rage = enemies.first().power',
      'if enemies.first() {}',
      'let others = enemies.first()?.allies',
      'if let other = foe {}',
      'if let others = enemies {}',
      'if foe == none {}',
      'rage = power ?? 1',
      'let nobody = none',
      'var best = [1].max(); best += 1',
      'let nobody = if alive then none else none',
    ));

  test('wrong types', () =>
    inActions(
      'if power {}',
      'if enemies {}',
      'rage = 1..6',
      'rage = alive',
      'rage = enemies',
      'let caster: Caster = foe',
      'let casters: [Caster] = enemies',
      'damage(Wolf, 1)',
      'damage(enemies, 1)',
      'win(foe)',
      'let here: Tile = foe',
      'for i in 3 {}',
      'for member in team {}',
      'rage = if alive then 1 else false',
      'let mixed = [1, fire]',
      'let nested = [enemies]',
      'let empty = []',
      'if foe == Wolf {}',
      'if foe == team {}',
      'if foe == enemies {}',
      'if 3 in enemies {}',
      'if enemies is Beast {}',
      'if foe is Wolf {}',
      'rage = clear(foe, Poison)',
      'let acted = turn(foe)',
      'say "{decide(foe)}"',
      'apply(Wolf, Tamed)',
      'apply(self, Tamed)',
      'hidden += 1',
      'let value = what_if { none }',
    ));

  test('calls', () => {
    inActions(
      'damage(foe)',
      'damage(foe, 1, fire)',
      'damage(foe, 1, knid: fire)',
      'damage(foe, 1, critical: true)',
      'rage = twice(1, n: 2)',
      'rage = clamp(low: 1, 2, 3)',
      'apply(foe, Poison)',
      'rage = roll(1, 6)',
      'rage = roll(2d6)',
      'rage = twice(e => 1)',
      'rage = (1 + 2)(3)',
      'let ready_ones = enemies.where()',
      'rage = enemies.sum()',
      'let beasts = [1].of(Beast)',
      'let nothing = enemies.map(e => none)',
      'let chosen = team.pick(enemies)',
      'team.pick(aim in enemies); team.pick(aim in directions)',
    );
    atTop('class C: Creature { fn f() = super.twise(1) }', 'status S { on start { super.twice(1) } }');
  });

  test('assignments', () => {
    inActions(
      'let n = 1; n = 2',
      'var n = 1; rage = what_if { var m = 1; m += 1; n += m; n }',
      'bonus += 1',
      'swing = 2',
      'job = Guard',
      'tile = foe.tile',
      'Bite.force = 2',
      '3 = rage',
      'power = power * 2',
      'foe.power = foe.power + power',
      'rage == 1',
      'let n = 1; let n = 2',
      'var element: Element',
    );
    atTop(
      'class C: Creature { stat moves = [Bite]; on start { moves = [Bite] } }',
      'status S { modify { health += 1 } }',
      'status S { modify { power = what_if { 1 } } }',
      'fn f(): number { 3 }',
    );
  });

  test('match and randomly', () =>
    inActions(
      'rage = match Element.fire { fire => 1; water => 2 }',
      'rage = match power { 1 => 1; 2..3 => 2 }',
      'match power { 1 => rage = 1; 1 => rage = 2 }',
      'match power { rage => rage = 1 }',
      'match power { fire => rage = 1 }',
      'randomly { 20% {} 70% {} }',
      'randomly { 60% {} 70% {} }',
      'randomly { 60% {} 70% {} else {} }',
      'randomly { 0 {} }',
      'randomly { else {} }',
    ));

  test('statements out of place', () => {
    inActions(
      'break',
      'restart',
      'try strike',
      'do Climb',
      'play',
      'assert alive',
      'return 3',
      'together { return }',
      'for e in enemies { turn(e) { continue } }',
      'record rounds = 1',
    );
    atTop(
      'fn f() { return 3 }',
      'fn f(): number { return }',
      'fn f(n: number): number { if n > 0 { return 1 } }',
      'mission M { return }',
      'mission M { let n = what_if { do Climb; 1 } }',
    );
  });

  test('actions and events by name', () => {
    inActions(
      'perform foe.strik(self)',
      'perform strike',
      'perform strike(enemies.first())',
      'perform strike(foe: foe)',
      'emit foe.provokd(self)',
      'emit provoked(3)',
    );
    atTop(
      'policy p for Creature { try strike(north) }',
      'policy p for Creature { try strike(self, self) }',
      'policy p for Team { try actor(team.units.first()) }',
      'policy p for Team { try any }',
    );
  });
});

describe('what a card game runs into', () => {
  test('lists that would change', () => {
    inActions(
      'let both = [fire] + [1]',
      'let others = allies - self',
      'rage = enemies + 1',
      'rage = resist.count()',
      'rage = foe.resist.sum()',
    );
    atTop('class C: Creature { stat marked = enemies }', 'hit { var rolled = [1, 2] }');
  });

  test('`random_by` rolls, and `source:` is a unit', () =>
    atTop(
      'class C: Creature { action a when enemies.random_by(e => 1) != none {} }',
      'param p = [1, 2].random_by(n => n) ?? 0',
      'class C: Creature { on start { damage(self, 1, source: team) } }',
    ));

  test('`while let`', () =>
    inActions(
      'while let others = enemies {}',
      'while let other = foe { break }',
      'while let other = enemies.first() { break }; damage(other, 1)',
    ));

  test('a member named like a built-in', () => {
    inActions('rage = resist[draw]');
    const table = inGame('table Cards from "cards.csv" { effect: Element }');
    expect(messages(table, { 'cards.csv': 'name,effect\nFortune,draw\nJab,strike' })).toMatchSnapshot();
  });

  test('`draw()` taken for drawing a card', () => {
    inActions('draw()');
    atTop(
      'class C: Creature { on turn_start { draw() } }',
      'class C: Creature { on start { repeat 3 { draw() } } }',
    );
  });

  test.each([
    'on turn_start { if rounds > 9 { draw() } }',
    'on turn_start { if rounds < 9 { return }; draw() }',
    'action truce when rounds > 9 { draw() }',
    'fn draw() { rage += 1 }; on turn_start { draw() }',
  ])('no warning for %s', (members) => {
    expect(messages(inGame(`class C: Creature { ${members} }`))).toBe('');
  });
});

test.each([
  ['marsh-ox', 'enum Kind { "marsh-ox" }; class C: Creature { stat kind: Kind = marsh-ox }'],
  ['marsh-ox', 'enum Kind { "marsh-ox" }; fn f(kind: Kind) = marsh-ox == kind'],
  ['top-speed', 'class C: Creature { stat "top-speed" = 1; fn f() = 1 + top-speed * 2 }'],
  ['top-speed', 'class C: Creature { stat "top-speed" = 1; fn f(other: C) = other.top-speed }'],
  ['old-grey-ox', 'unit "old-grey-ox": Creature; fn f(side: Team) = spawn(old-grey-ox, side)'],
  ['old-ox', 'unit "old-ox": Creature; scenario S { battle Wolf vs "old-ox"; expect win_rate(old-ox) > 1% }'],
])('%s is told to use quotes in %s', (name, source) => {
  expect(oneMessageEach([source], inGame)).toContain(`^ write \`"${name}"\``);
});

test('a subtraction needs no spaces, whatever other names there are', () => {
  expect(messages(inGame('class C: Creature { stat "power-rage" = 1; fn f() = power-rage }'))).toBe('');
});

test.each(['self', 'this'])("`%s` in a team's policy points to `team`", (word) => {
  const source = `policy careful for Team { let all = ${word}.units }`;
  expect(oneMessageEach([source], inGame)).toContain('did you mean `team`?');
});

test.each([
  'test "t" { assert bonus > 1 else "it is {bonsu}" }',
  'class C: Creature { require power > 0 else "it is {power}" }',
])('braces that will be shown as they stand are a warning: %s', (source) => {
  expect(oneMessageEach([source], inGame)).toMatch(/^warning: [^]*shown as (it|they) stand/);
});

import { checked, inGame, oneMessageEach } from '../testing/check.ts';

test('code that must be pure is refused dice and changes, through calls too', () => {
  const sources = [
    'class C: Creature { action a when chance(50%) {} }',
    'class C: Creature { action a(foe in enemies.shuffled()) {} }',
    'class C: Creature { action a weight swing {} }',
    'class C: Creature { action a priority damage(self, 1) {} }',
    'class C: Creature { require d6 > 1 }',
    'class C: Creature { stat s = heal(self, 1) }',
    'class C: Creature { on start { say "{roll(1..2)}" } }',
    'class C: Creature { policy { rage += 1 } }',
    'class C: Creature { fn n() = 1; action a weight n() {} }\nclass D: C { fn n() = d4 }',
    'class C: Creature { formula f = 1; action a weight f {} }\nunit U: C { f = d4 }',
    'fn a(): number = b()\nfn b(): number = a() + d6\ntask T { ease a() }',
    'status S { modify { power += d4 } }',
    'status S { on damaged(hit) { hit.amount = 0 } }',
    'fn soften(h: Hit) { h.kind = water }\nstatus S { on dealt(hit) { soften(hit) } }',
    'tavern T { prefer highest d6 }',
  ];
  expect(oneMessageEach(sources, inGame)).toMatchSnapshot();
});

test('`what_if` is pure, a policy may roll, and locals may change anywhere', () => {
  const program = checked(
    inGame(`
      fn total(n: number): number { var sum = 0; for i in 1..n { sum += i; say "{i}" }; return sum }
      class C: Creature {
        action a when what_if { damage(self, d6); alive } weight total(3) {}
        policy { if chance(50%) { try a } }
        on taking(hit) { hit.amount -= 1; hit.kind = water }
      }`),
  );
  expect(program.classes.at(-1).actions[0].when.condition.kind).toBe('what-if');
});

import { join } from 'node:path';
import { diff, load, run } from '@fray/node/library';
import { folderWith } from '@fray/node/testing';
import { differenceText } from '@fray/report';
import { coin, league, squads } from '../testing/games.ts';
import { plain } from '../testing/words.ts';

const compared = (old, current) =>
  diff(load({ text: old }), load({ text: current }), { runs: 500, workers: 1 });

async function folderOf(game, seed) {
  const out = join(folderWith(), 'out');
  await run(game, { out, seed, workers: 1 });
  return out;
}

test('layout, comments and log lines are no change, and nothing is distinguishable', async () => {
  const reworded = league().replace('{ damage(', '{\n# ouch\nsay "pow"\n  damage(');
  const { edits, changes, flips } = await compared(league(), reworded);
  expect({ edits, flips }).toEqual({ edits: [], flips: [] });
  expect(changes.map(({ distinguishable }) => distinguishable)).toEqual([false, false, false, false]);
});

test("another class for a reaction's parameter is an edit", async () => {
  const game = (
    victim,
  ) => `class F { life hp = 5; action hit(f in enemies) { damage(f, d4) }; on kill(victim: ${victim}) { heal(self, 1) } }
class Boss: F {}
unit A: F
scenario S { battle A vs Boss }`;
  const { edits } = await compared(game('F'), game('Boss'));
  expect(edits.map(({ name }) => name)).toEqual([expect.stringContaining('on kill')]);
});

test('rules, tables, statuses, levels and new units are named', async () => {
  const game = (n, extra = '') => `enum Element { fire, water }
table Moves { power: number; row Ember { power = ${n} } }
table Chart[Element][Element] = 1 { row fire { water = ${n} } }
status Burn { lasts ${n} turns }
item Ring { value ${n} }
fn twice(x: number) = ${n} * x
class Imp {
  life health = 5
  stat resist[Element] = ${n}
  action poke(foe in enemies) {
    apply(foe, Burn)
    damage(foe, ${n === 2 ? 'min' : 'max'}(1, d4))
  }
  on death { heal(self, ${n}) }
}
unit A: Imp
unit B: Imp
level Pit { map """
  1${n === 2 ? '.' : '#'}2
""" }
${extra}
scenario "S" { battle A vs B; max_rounds ${n}0 }`;
  const { edits } = await compared(game(2), game(3, 'unit C: Imp { health = 9 }'));
  expect(edits.map(({ name }) => name).sort()).toEqual(
    [
      ...[
        'Burn: lasts',
        'Chart[fire][water]',
        'Imp.resist',
        'Imp: action poke',
        'Imp: on death',
        'Moves.Ember.power',
      ],
      ...['Ring: value', 'fn twice', 'level Pit', 'scenario S: max_rounds', 'unit C'],
    ].sort(),
  );
  expect(edits).toContainEqual({
    name: 'Imp: action poke',
    kind: 'rule',
    before: 'damage(foe, min(1, d4))',
    after: 'damage(foe, max(1, d4))',
  });
});

test('teams that swap seats are followed by name', async () => {
  const { changes } = await compared(coin('100%'), coin('100%').replace('Heads vs Tails', 'Tails vs Heads'));
  expect(changes.find(({ outcome }) => outcome === 'win_rate(Heads)')).toMatchObject({ before: 1, after: 0 });
});

test('variants are matched by their values, and the rest are noted', async () => {
  const { changes, notes } = await compared(
    coin('1', 'sweep odds in [0.1, 0.2]'),
    coin('1', 'sweep odds in [0.2, 0.3]'),
  );
  expect(new Set(changes.map(({ variant, change }) => `${variant} ${change}`))).toEqual(
    new Set(['odds=0.2 0']),
  );
  expect(notes).toEqual(['scenario "Toss" with odds=0.3 is new', 'scenario "Toss" with odds=0.1 is gone']);
});

test('for Soldier power 30 to 33, pairing needs at most a fifth of the battles of two result folders', async () => {
  const text = squads('runs 40_000');
  const [old, current] = [load({ text }), load({ text }, { set: { 'Soldier.power': 33 } })];
  const paired = await diff(old, current, { runs: 8000, workers: 1 });
  const unpaired = await diff(await folderOf(old), await folderOf(current, 2));
  const widthOf = ({ changes }) => {
    const { low, high } = changes.find(({ outcome }) => outcome === 'win_rate(Humans)');
    return high - low;
  };
  expect(widthOf(paired)).toBeLessThanOrEqual(widthOf(unpaired));
  expect(differenceText(unpaired, plain)).toMatch(/--set Soldier.power {2}added: 33[^]*without pairing/);
});

test('two runs that differ only in their seed are not distinguishable', async () => {
  const game = load({ text: coin('50%', 'sweep odds in 0.01..0.99 step 0.01; runs 200') });
  const { changes } = await diff(await folderOf(game, 1), await folderOf(game, 2));
  expect(changes).toHaveLength(3 * 99);
  expect(changes.filter(({ distinguishable }) => distinguishable)).toEqual([]);
});

test('pieces, rows with dice and rules of their own, secrets and terrain are named', async () => {
  const game = (n, hidden, map) => `event played()
enum Ground { plain, wood }
rules { terrain Ground = plain; ${hidden} var code = d6; var board[1..${n}] = 0 }
table Cards { harm: dice; fn worth() = 0; row Jab { harm = ${n}d4; fn worth() = ${n}; on played { code = ${n} } } }
piece Card { var uses = ${n}; fn cost() = ${n} }
level L { map """
${map}
"""; legend { "F" = wood } }
class F { life hp = 1; action hit(f in enemies) { damage(f, 1) } }
unit A: F
scenario S { battle A vs F on L }`;
  const { edits } = await compared(game(1, '', '1.2'), game(2, 'secret', '1F2'));
  expect(edits.map(({ name }) => name).sort()).toEqual([
    'Card.uses',
    'Card: fn cost',
    'Cards.Jab.harm',
    'Cards.Jab: fn worth',
    'Cards.Jab: on played',
    'level L',
    'rules.board: range 1',
    'rules.code: seen by',
  ]);
  expect(edits.find(({ name }) => name === 'level L').after).toBe('row 0: 1F2');
});

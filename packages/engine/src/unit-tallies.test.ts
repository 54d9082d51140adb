import { buildOf } from './testing/programs.ts';
import { playedInBatch } from './testing/same-battles.ts';

const unitsOf = (text) => playedInBatch(buildOf(text, { tallies: true }), 1).tallies.units;

test('what an action or status credits to another unit is that unit’s reaction', () => {
  const [attacker, defender, rules] = unitsOf(`
    class Fighter {
      life hp = 10
      stat lazy = false
      action hit(foe in enemies) when not lazy {
        damage(foe, 1, source: self); damage(self, 2, source: foe); heal(self, 1, source: none); apply(foe, Thorns)
      }
    }
    status Thorns { on turn_end { heal(self, 1, source: self) } }
    unit Attacker: Fighter
    unit Defender: Fighter { lazy = true }
    scenario S { battle Attacker vs Defender; max_rounds 3 }`);
  expect(attacker.actions).toEqual([{ action: 'hit', uses: 3, damage: 3, healing: 0 }]);
  expect(defender.reactions).toEqual({ damage: 6, healing: 3 });
  expect(
    [...defender.actions, ...defender.statuses].filter((each) => each.damage + each.healing > 0),
  ).toEqual([]);
  expect(rules).toMatchObject({ actions: [], reactions: { damage: 0, healing: 3 } });
});

test('checking the line-ups of larger variants first leaves nothing in the tallies', () => {
  const build = buildOf(
    `param count = 1
    class Fighter {
      life hp = 10
      action hit(foe in enemies) { damage(foe, d6) }
    }
    unit Guard: Fighter
    unit Raider: Fighter
    roster Raiders { count x Raider }
    scenario S { battle Guard vs Raiders; sweep count in [5, 3, 2] }`,
    { tallies: true },
  );
  const played = playedInBatch(build, 10, { afterCheck: true });
  expect(played.tallies.units.map(({ entered }) => entered)).toEqual([10, 10, 10]);
  expect(played).toEqual(playedInBatch(build, 10));
});

import { networkCode } from '@fray/compiler';
import { createSimulator, RuleFailure } from '@fray/engine';
import { buildOf, differenceBetweenBuilds, pig, played, programOf, randomGame } from '@fray/engine/testing';
import { playerFor, withPlayer } from '../testing/learnt.ts';
import { Training } from './training.ts';

const DOORS = (rows, tactics = 'learned') => `
  table Doors { gold: number; ${rows} }
  team { var gold = 0 }
  class Hero { life hp = 1 }
  mission Hall { repeat 3 { team.gold += team.pick(door in Doors.random(2))?.gold ?? 0 } }
  scenario S { send Hero using ${tactics} on Hall; goal Hero = Hero.team.gold; measure gold = Hero.team.gold }`;
const THREE = 'row Oak { gold = 0 }; row Iron { gold = 100 }; row Glass { gold = 200 }';
const mean = (samples) => samples.reduce((sum, each) => sum + each, 0) / samples.length;

test('it learns what its goal rewards', () => {
  // The better of two doors holds 500/3 on average, and any door 100.
  const [gold] = played(withPlayer(DOORS(THREE), playerFor(DOORS(THREE), 10_000)), 2000).measures;
  expect(mean(gold)).toBeGreaterThan(490);
});

test('its weights go by name, so rows may be added and moved', () => {
  const moved =
    'row Straw { gold = 0 }; row Glass { gold = 200 }; row Oak { gold = 0 }; row Iron { gold = 100 }';
  const [gold] = played(withPlayer(DOORS(moved), playerFor(DOORS(THREE), 10_000)), 2000).measures;
  // Best play finds 400 here, and random play 225.
  expect(mean(gold)).toBeGreaterThan(385);
});

test('a processor without SIMD learns the same bytes', () => {
  const learnt = (isVectorised) => {
    const build = buildOf(pig('learned'), { players: 'learning' });
    build.players.learned.network = networkCode(isVectorised);
    const training = new Training({
      build,
      variantOf: () => 0,
      seed: 1,
      runs: 1500,
      earlier: undefined,
    });
    while (training.fraction < 1) training.playBattle();
    return training.player({ rules: '' });
  };
  const plain = learnt(false);
  expect(plain.features.length).toBeGreaterThan(10);
  expect(learnt(true)).toEqual(plain);
});

describe('changing a secret never changes a choice made before it is revealed', () => {
  // The secrets are set from the sweep, with no dice, so that every variant has the same luck.
  const game = (tactics) => `
    class Player {
      secret var pile: [number] = [1, 2, 3, 4]
      private var card = d4
      var calls = 0; var score = 0
      action call(guess in 1..4) {
        calls = 5 * calls + guess
        for other in enemies.of(Player) { score += [code, other.card, pile.first() ?? 0].count(x => x == guess) }
      }
    }
    unit Ana: Player; unit Bo: Player
    rules { victory manual; secret var code = d4; round { for c in units.reversed().map(u => decide(u)) { if let d = c { perform d } } } }
    policy tell for Player { try call(card) }
    scenario S {
      sweep a in 1..4; sweep b in 1..4; sweep turns in 0..1
      battle Ana using ${tactics} vs Bo using tell
      setup { code = a; Bo.card = b; if turns == 1 { Ana.pile = Ana.pile.reversed() } }
      play 1 round
      goal Ana = Ana.score
      measure calls = Ana.calls
    }`;
  test.each(['search(60)', 'learned', 'search(60, from: learned)', 'sloppy(search(20), 30%)'])(
    '%s',
    (tactics) => {
      const simulator = createSimulator(buildOf(withPlayer(game(tactics), playerFor(game('learned'), 300))));
      const calls = Array.from({ length: 32 }, (_, variant) =>
        simulator.run({ variant, seed: 1, first: 1, count: 40 }).measures[0].join(),
      );
      expect(new Set(calls).size).toBe(1);
      expect(new Set(calls[0].split(',')).size).toBeGreaterThan(1);
    },
  );
});

const PLAYERS = ['learned', 'search(6)', 'sloppy(search(6, from: learned), 20%)'];
const seeds = Array.from({ length: Number(process.env.FRAY_RANDOM_GAMES ?? 6) }, (_, at) => 7015 + at);

test.each(seeds)('random game %i is played alike by every kind of build', (seed) => {
  const tactics = PLAYERS[seed % PLAYERS.length];
  const game = randomGame(seed).replace(
    /(scenario Game \{\s*(?:league A, Right, |\w+ )Left)(?: using \w+(?:\([^)]*\))?)?/,
    `$1 using ${tactics}`,
  );
  expect(game).toContain(tactics);
  let program = programOf(game);
  try {
    if (tactics.includes('learned')) program = withPlayer(game, playerFor(game, 60));
  } catch (error) {
    // Some random games break a rule on purpose.
    if (!(error instanceof RuleFailure)) throw error;
    program = programOf(game.replace(tactics, 'search(6)'));
  }
  expect(differenceBetweenBuilds(program)).toBeUndefined();
});

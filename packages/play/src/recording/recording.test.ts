import { load } from '@fray/node/library';
import { chooseBattle } from '../chosen-battle.ts';
import { findShowing } from '../replay/find-showing.ts';
import { replay } from '../replay/replay.ts';
import { recordingOf } from './record-battle.ts';
import { takeOver } from './takeover.ts';

const duel = (more = '', scenario = '') =>
  load({
    text: `status Sore { lasts 2 rounds }
class Fighter {
  life health = 20
  secret var plan = 7
  show plan
  action tickle(foe in enemies) { damage(foe, 1); apply(foe, Sore) }
  action strike(foe in enemies) { damage(foe, 4 + d6) }
  ${more}
}
unit Ana: Fighter
unit Bo: Fighter
scenario Duel { battle Ana vs Bo; runs 50; ${scenario} }`,
  });
const textOf = (steps) => steps.flatMap(({ lines }) => lines.map(({ text }) => text));
const cardsAfter = (steps) => [...new Map(steps.flatMap(({ units }) => units)).values()];
const played = (game, takeover, battle = 3) =>
  takeOver(chooseBattle(game, { battle }, 'caller'), { team: 0, heard: 0, moves: [], ...takeover });

test("a recording has the log's lines, and each step the life that they tell of", () => {
  const game = duel();
  const { steps, title } = recordingOf(chooseBattle(game, { battle: 3 }, 'tactics'));
  const told = replay(game, { battle: 3 })
    .log.split('\n')
    .map((line) => line.trim().replace(/ \[.*/, ''));
  expect(title).toBe('Duel · battle 3 · seed 1');
  expect(textOf(steps)).toEqual(
    told.slice(1).filter((line) => line !== '' && !/^(Ana|Bo)( \(Fighter\))?: /.test(line)),
  );
  const hits = steps.flatMap((step, at) =>
    [
      ...textOf([step])
        .join()
        .matchAll(/(\w+) takes .*?\((\d+)\/20/g),
    ].map((hit) => [at, hit[1], Number(hit[2])]),
  );
  expect(hits.length).toBeGreaterThan(3);
  for (const [at, name, value] of hits)
    expect(cardsAfter(steps.slice(0, at + 1)).find((card) => card.name === name).life.value).toBe(value);
});

test('a rule that fails ends the recording, after what led to it', () => {
  const { steps } = recordingOf(
    chooseBattle(duel('on round_end { health = health / (2 - rounds) }'), {}, 'tactics'),
  );
  expect(textOf(steps)).toContain('Round 2');
  expect(textOf(steps).at(-1)).toMatch(/^A rule fails: .*line 8/);
});

test('a very long battle skips to its end, and says so', () => {
  const { steps } = recordingOf(
    chooseBattle(duel('on turn_end { heal(self, 20) }', 'max_rounds 4000'), {}, 'tactics'),
  );
  expect(steps.length).toBeLessThan(5010);
  expect(textOf(steps.slice(-3))).toEqual(
    expect.arrayContaining([
      'The rest is too long to show, so this skips ahead.',
      'Timeout: nobody has won after 4000 rounds.',
    ]),
  );
});

test('taking over at any step goes on from the battle as it stood there', () => {
  const game = duel();
  const { steps } = recordingOf(chooseBattle(game, { battle: 3 }, 'tactics'));
  const lives = (own) => cardsAfter(own).map(({ life }) => life.value);
  for (const [at, { heard }] of steps.entries()) {
    const team = ['Ana', 'Bo'].indexOf(steps[at + 1]?.actor);
    if (team < 0) continue;
    const { steps: own, choices } = played(game, { team, heard }).advance();
    expect([choices.title, lives(own)]).toEqual([
      `${steps[at + 1].actor}'s turn`,
      lives(steps.slice(0, at + 1)),
    ]);
  }
});

test('a person sees no secret, and moves that are made one by one are those that are replayed', () => {
  const game = duel();
  const hand = played(game);
  const first = hand.advance();
  expect(first.choices.moves.map((move) => move.map(({ text }) => text).join(' '))).toEqual([
    'tickle Bo',
    'strike Bo',
    'Do nothing',
  ]);
  expect(cardsAfter(first.steps)[1].facts).toEqual(['plan (unseen)']);
  const steps = [...first.steps, ...hand.advance(0).steps, ...hand.advance(1).steps];
  expect(textOf(played(game, { moves: hand.moves }).advance().steps)).toEqual(textOf(steps));
});

test('after an edit, moves keep their meaning, and one that is gone is dropped with those after it', () => {
  const hand = played(duel('action rest {}'));
  for (const move of [undefined, 1, 2, 1]) hand.advance(move);
  const again = played(duel('action shout {}'), { moves: hand.moves });
  expect(textOf(again.advance().steps).filter((line) => line.startsWith('Ana uses'))).toEqual([
    'Ana uses strike on Bo.',
  ]);
  expect(again.moves).toEqual(hand.moves.slice(0, 1));
});

test('a use is found for the team that is asked about, at the step that tells of it', async () => {
  const game = duel();
  for (const team of ['Ana', 'Bo']) {
    const { battle, moment } = await findShowing(game, { kind: 'use', name: 'tickle', team }, {});
    const { steps } = recordingOf(chooseBattle(game, { battle }, 'tactics'));
    expect(textOf([steps.find(({ heard }) => heard > moment)]).join()).toContain(`${team} uses tickle`);
  }
});

test("the hint is the search's, and not the side's own poor policy's", () => {
  const hand = played(duel('policy { try tickle }', 'set Ana.health = 1; set Bo.health = 5'));
  hand.advance();
  expect(hand.hint()).toBe(1);
});

test.each([
  [{ kind: 'win', team: 'Bo' }, 'Winner: Bo'],
  [{ kind: 'death', name: 'Bo' }, 'Winner: Ana'],
  [{ kind: 'use', name: 'tickle', unit: 'Bo' }, 'Bo uses tickle'],
  [{ kind: 'use', name: 'Sore' }, 'gets Sore'],
  [{ kind: 'condition', text: 'rounds > 6' }, 'Round 7'],
])('%j finds the first battle that shows it', async (sought, text) => {
  const game = duel();
  const { battle } = await findShowing(game, sought, {});
  const shows = Array.from({ length: battle }, (_, at) =>
    replay(game, { battle: at + 1 }).log.includes(text),
  );
  expect(shows.indexOf(true)).toBe(battle - 1);
  expect(await findShowing(game, { kind: 'draw' }, {})).toBeUndefined();
});

import { load, replay, start } from '@fray/node/library';

const meadow = (steps) =>
  load({
    text: `enum Ground { Grass, Fen, Scree }
rules { grid hex; terrain Ground = Grass }
legend { "f" = Fen; "a" = Fox; "b" = Ferret }
class Beast { life health = 1 }
unit Fox: Beast
unit Ferret: Beast
class Hare { life health = 1; action hop { ${steps} } }
level Meadow { map """
  . . f a
   . 1 . a
  # . . b
""" }
scenario S { battle Hare on Meadow; max_rounds 1 }`,
  });

test('hexes are staggered, and no two things have one mark', () => {
  expect(replay(meadow('')).log).toContain(`
     0   1   2   3
  0  .   .   f   o1
  1    .   H   .   o2
  2  #   .   .   e
  H Hare, o1 o2 Fox, e Ferret
  . Grass   f Fen
`);
});

test('a terrain with no glyph is given one, and the key follows', () => {
  expect(replay(meadow('tile.next(west).terrain = Scree')).log).toMatch(
    /1 {4}, {3}H [^]*\. Grass {3}f Fen {3}, Scree/,
  );
});

test.each(['east', 'west', 'northeast', 'northwest', 'southeast', 'southwest'])(
  'a step to the %s is called that from either kind of row',
  (way) => {
    expect(replay(meadow(`move(self, tile.next(${way}))`)).log).toContain(`hop and moves ${way} to`);
    const back = way.replace(
      /north|south|east|west/g,
      (word) => ({ north: 'south', south: 'north', east: 'west', west: 'east' })[word],
    );
    const steps = `move(self, tile.next(${way})); say "there"; move(self, tile.next(${back}))`;
    expect(replay(meadow(steps)).log).toContain(`Hare moves ${back} to (1, 1)`);
  },
);

test('steps in a row are one walk', () => {
  const { log, events } = replay(meadow('move(self, tile.next(northwest)); move(self, tile.next(west))'));
  expect(log).toContain('Hare uses hop and moves 2 steps to (0, 0).');
  expect(events.filter(({ kind }) => kind === 'move')).toHaveLength(2);
});

test('a program gets one glyph for each tile, and the names of the terrain', () => {
  const { board, isHex, terrain } = start(meadow('')).state();
  expect([board, isHex, terrain[0]]).toEqual([
    ['..ff', '.H.f', '#..f'],
    true,
    ['Grass', 'Grass', 'Fen', 'Grass'],
  ]);
});

import { buildOf, programOf } from './testing/programs.ts';
import { randomGame } from './testing/random-game.ts';
import { KNOBS } from './testing/random-game/game.ts';
import { playedInBatch } from './testing/same-battles.ts';

const played = (text, overrides) =>
  playedInBatch(buildOf(programOf(text, overrides), { tallies: true, optimise: false }), 20);

test.each(Object.entries(KNOBS))(
  'sweeping, setting and editing `%s` play the same battles of a random game',
  (knob, usual) => {
    const value = usual + 3;
    // The first game that has the number, and in which it matters.
    for (let seed = 1; seed < 200; seed++) {
      const [plain, edited] = [{}, { [knob]: value }].map((edits) =>
        randomGame(seed, { edits, sweep: '', core: true }),
      );
      if (plain === edited || plain.length > 4_000) continue;
      const expected = played(edited);
      if (JSON.stringify(played(plain)) === JSON.stringify(expected)) continue;
      expect(played(plain, [`${knob}=${value}`])).toEqual(expected);
      expect(
        played(randomGame(seed, { sweep: `sweep ${knob} in [${usual}, ${value}]`, core: true })),
      ).toEqual(expected);
      return;
    }
    throw new Error('no game depends on it');
  },
);

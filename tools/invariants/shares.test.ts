import { randomGame } from '@fray/engine/testing';
import { load, run } from '@fray/node/library';

const TABLES = ['summary', 'units', 'statuses', 'stages', 'picks', 'standings'];
const games = Array.from({ length: 200 }, (_, seed) => randomGame(seed + 1)).sort(
  (a, b) => a.length - b.length,
);

test.each([
  ['a league', /^ +league/m],
  ['a random side', /vs random/],
  ['a mission with a step in a loop', /repeat 2 {\s+battle[^]*send /],
  ['a step that is tried again', /retry up to[^]*send /],
  ['extra turns and statuses', /^(?=[^]*apply\()(?=[^]*turn\(self\))/],
])('no share in the tables of a random game with %s lies outside 0 to 100%%', async (_, sign) => {
  const text = games.find((game) => sign.test(game));
  const results = await run(load({ text }), { runs: 50, workers: 1, tables: TABLES });
  const shares = TABLES.flatMap((table) => (results[table] ?? []).flatMap(Object.entries)).filter(
    ([column, value]) => /rate|share/.test(column) && value !== undefined,
  );
  expect(shares.length).toBeGreaterThan(0);
  expect(shares.filter(([, value]) => !(value >= 0 && value <= 1))).toEqual([]);
});

import { load, meta, run } from '@fray/node/library';
import { metaText } from '@fray/report';
import { hands } from '../testing/hands.ts';
import { plain } from '../testing/words.ts';

const THREE = 'league Rock, Paper, Scissors';
const TRUTH = { Rock: 1 / 3, Paper: 1 / 2, Scissors: 1 / 6 };

const solved = (lines, options) =>
  meta(load({ text: hands(lines) }), { workers: 1, runs: 20_000, ...options });
const byTeam = ([{ entrants }]) => Object.fromEntries(entrants.map((entrant) => [entrant.team, entrant]));

test('weighted rock, paper, scissors has its known equilibrium within a point', async () => {
  const found = byTeam(await solved(THREE, { runs: undefined }));
  for (const [team, share] of Object.entries(TRUTH)) {
    expect(Math.abs(found[team].share - share)).toBeLessThan(0.01);
    expect(found[team]).toMatchObject({ distance: 0, win_rate_vs_mix: 0.5, dominated_by: undefined });
  }
  expect([found.Rock.counter, found.Paper.counter, found.Scissors.counter]).toEqual([
    'Paper',
    'Scissors',
    'Rock',
  ]);
});

test('a copy splits its share and moves no other', async () => {
  const [before, after] = [byTeam(await solved(THREE)), byTeam(await solved(`${THREE}, Stone`))];
  for (const team of ['Paper', 'Scissors']) expect(after[team].share).toBeCloseTo(before[team].share, 5);
  for (const team of ['Rock', 'Stone']) expect(after[team].share).toBeCloseTo(before.Rock.share / 2, 5);
  expect(after.Stone.share_low).toBeGreaterThan(0.15);
});

test.each([1, 2, 3])(
  'so does one that rolls other dice, though its split is unsure, on seed %d',
  async (seed) => {
    const { Rock, Boulder, Paper } = byTeam(await solved(`${THREE}, Boulder`, { seed }));
    expect(Boulder).toMatchObject({
      share: Rock.share,
      share_low: 0,
      same_as: 'Rock',
      dominated_by: undefined,
    });
    expect(Math.abs(Rock.share - 1 / 6)).toBeLessThan(0.01);
    expect(Math.abs(Paper.share - 1 / 2)).toBeLessThan(0.015);
  },
);

test('a copy moves no other where there are many equilibria', async () => {
  // A beats C, and all else is drawn. Taken as a third entrant, Twin would bring B down from a half to a third.
  const text = `class Side { life health = 1; stat kind }
unit A: Side { kind = 1 }; unit Twin: A; unit B: Side { kind = 2 }; unit C: Side { kind = 3 }
rules { round { if let a = units[1] { if let b = units[2] {
  if a.kind + b.kind == 4 and a.kind != 2 { win(if a.kind == 1 then a.team else b.team) } else { draw() }
} } } }
scenario S { league A, Twin, B, C }`;
  const { A, Twin, B, C } = byTeam(await meta(load({ text }), { workers: 1, runs: 20 }));
  expect([A.share, Twin.share, B.share, C.share]).toEqual(
    [0.25, 0.25, 0.5, 0].map((x) => expect.closeTo(x, 4)),
  );
});

test('a slightly worse entrant gets its distance and what dominates it', async () => {
  const { Pebble } = byTeam(await solved(`${THREE}, Pebble`));
  expect(Pebble).toMatchObject({ share: 0, share_high: 0, dominated_by: 'Rock', counter: 'Paper' });
  expect([Pebble.distance_low < 0.04, Pebble.distance_high > 0.04]).toEqual([true, true]);
  expect(Pebble.distance).toBeCloseTo(0.04, 2);
});

test('the ranges hold the true shares about 95 times in 100', async () => {
  const game = load({ text: hands(THREE) });
  let held = 0;
  for (let seed = 1; seed <= 20; seed++) {
    const [{ entrants }] = await meta(game, { workers: 1, runs: 500, seed });
    held += entrants.filter(
      (each) => each.share_low <= TRUTH[each.team] && TRUTH[each.team] <= each.share_high,
    ).length;
  }
  expect(held).toBeGreaterThanOrEqual(52);
});

test('too few battles to tell anyone apart claim nothing', async () => {
  const found = await solved(THREE, { runs: 1 });
  const [{ entrants }] = found;
  expect(metaText(found, plain)).not.toMatch(/Best play mixes|is always \w+\.|first seat/);
  for (const each of entrants)
    expect(each).toMatchObject({ share_low: 0, share_high: 1, counter: undefined });
});

test('entrants that are far apart are not taken for twins because battles are few', async () => {
  const [found] = await solved('league Rock, Paper, Scissors', { runs: 20 });
  expect(found.entrants.map(({ same_as }) => same_as)).toEqual([undefined, undefined, undefined]);
});

test('draws count half and seats cancel, in each variant of a sweep, and it says so', async () => {
  const found = await solved(`${THREE}; set first_seat = 15%; sweep idle in [0, 50%]`);
  expect(found.map(({ variant }) => variant)).toEqual(['idle=0', 'idle=0.5']);
  const { Rock } = byTeam(found.slice(1));
  expect(Math.abs(Rock.share - 1 / 3)).toBeLessThan(0.02);
  expect([Rock.win_rate, Rock.counter_win_rate]).toEqual([expect.closeTo(0.3, 2), expect.closeTo(0.55, 2)]);
  expect(metaText(found, plain)).toMatch(
    /draws \((49|50)\.\d%\) count as half a win.\n.*first seat takes 65%/,
  );
});

test('win rates are those of the standings', async () => {
  const game = load({ text: hands(`${THREE}, Pebble; runs 300`) });
  const { standings } = await run(game, { tables: ['standings'], workers: 1 });
  const found = byTeam(await meta(game, { workers: 1 }));
  for (const { team, win_rate } of standings) expect(found[team].win_rate).toBeCloseTo(win_rate, 12);
});

// The best teams are one of the three shapes with H0. Each step of flaw costs 8 points.
const crowd = `class Hand { life health = 1; stat shape = 0; stat flaw = 0 }
unit Rock: Hand { shape = 1 }; unit Paper: Hand { shape = 2 }; unit Scissors: Hand { shape = 3 }
${Array.from({ length: 45 }, (_, at) => `unit H${at}: Hand { flaw = ${Math.min(at, 5)} }`).join('\n')}
rosters Pairs = 2 of [Rock, Paper, Scissors, ${Array.from({ length: 45 }, (_, at) => `H${at}`).join(', ')}]
fn beats(a: number, b: number) = if a == 0 then 0 else if b == 0 then 40% else if a == b + 1 or a == b - 2 then 20% else 0
fn shape_of(t: Team) = units.where(u => u.team == t).sum(u => u.shape)
fn flaw_of(t: Team) = units.where(u => u.team == t).sum(u => u.flaw + (if u.shape > 0 then 5 else 0))
rules { round { if let a = teams[1] { if let b = teams[2] {
  win(if chance(50% + beats(shape_of(a), shape_of(b)) - beats(shape_of(b), shape_of(a)) + 8% * (flaw_of(b) - flaw_of(a))) then a else b)
} } } }
scenario S { league Pairs }`;

test('a set too large for a league is grown to its equilibrium, and cannot be run', async () => {
  const game = load({ text: crowd });
  const [found] = await meta(game, { workers: 1, runs: 1000 });
  expect(found).toMatchObject({ kind: 'grown', size: 1128 });
  const played = found.entrants.filter(({ share }) => share > 0);
  expect(played.map(({ team }) => team).sort()).toEqual(['Paper + H0', 'Rock + H0', 'Scissors + H0']);
  for (const { share } of played) expect(Math.abs(share - 1 / 3)).toBeLessThan(0.05);
  expect(found.entrants[3].distance).toBeCloseTo(0.08, 1);
  await expect(run(game)).rejects.toThrow(/1,128 entrants is too large[^]*`fray meta`/);
});

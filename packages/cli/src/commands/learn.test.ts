import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { learn as learnGame } from '@fray/analysis';
import { pig } from '@fray/engine/testing';
import { loadGame } from '@fray/game';
import { nodeHost } from '@fray/node';
import { folderWith, parseCsv } from '@fray/node/testing';
import { fray } from '../testing/fray.ts';

const LADDER = pig('skill', 'hold_at(4)').replace(
  'scenario Pig {',
  '$& sweep skill in [default, hold_at(2), learned, search(20, from: learned), optimal]; runs 600;',
);
const learn = (cwd, ...flags) =>
  fray(['learn', 'a.fray', '--runs', '3000', '--workers', '1', ...flags], { cwd });
const run = (cwd, ...flags) => fray(['run', 'a.fray', '--workers', '1', ...flags], { cwd });
const read = (cwd, name = 'a.player') => readFileSync(join(cwd, name), 'utf8');

let player;
let first;
const learnt = (files = {}) => folderWith({ 'a.fray': LADDER, 'a.player': player, ...files });
beforeAll(async () => {
  const cwd = folderWith({ 'a.fray': LADDER });
  first = await learn(cwd);
  player = read(cwd);
});

test('it ends by playing random play, the written policies and the new player', () => {
  const rows = parseCsv(first.stdout);
  expect(rows.map((row) => row.variant)).toEqual(['', '', '', '']);
  expect(rows.map((row) => row.player)).toEqual(['random play', 'hold_at(2)', 'hold_at(4)', 'learned']);
  expect(Number(rows[3].win_rate_low)).toBeGreaterThan(Number(rows[0].win_rate_high));
});

test('it gives the same bytes on any workers, and so do runs and shards with its player', async () => {
  const cwd = folderWith({ 'a.fray': LADDER });
  expect((await learn(cwd, '--workers', '2')).stdout).toBe(first.stdout);
  expect(read(cwd)).toBe(player);
  await run(cwd, '--out', 'one');
  await run(cwd, '--out', 'two', '--workers', '2');
  for (const shard of ['1/2', '2/2']) await run(cwd, '--shard', shard, '--out', 'shards');
  await fray(['merge', 'shards', '--out', 'merged'], { cwd });
  for (const folder of ['two', 'merged'])
    for (const table of ['summary.csv', 'actions.csv'])
      expect(read(cwd, `${folder}/${table}`)).toBe(read(cwd, `one/${table}`));
});

test('a missing player is an error that gives the command', async () => {
  expect(await run(folderWith({ 'a.fray': LADDER }))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('train one with: fray learn a.fray --scenario Pig'),
  });
});

test.each([
  ['cut short', (text) => text.slice(0, 900), 'a.player is damaged: it is not JSON, or is cut short'],
  ['in conflict', (text) => text.replace('\n', '\n<<<<<<< HEAD\n'), 'it holds a merge conflict'],
  ['short of a weight', (text) => text.replace(/"option":\[[^,]*,/, '"option":['), 'rows of 32 numbers'],
  ['newer', (text) => text.replace('"version":1', '"version":2'), 'a.player has format 2'],
])('a file that is %s is refused, and replaced only when that is asked', async (_, spoil, message) => {
  const cwd = learnt({ 'a.player': spoil(player) });
  for (const ended of [await run(cwd), await learn(cwd), await fray(['check', 'a.fray'], { cwd })])
    expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(read(cwd)).toBe(spoil(player));
  await learn(cwd, '--fresh');
  expect(read(cwd)).toBe(player);
});

test('a player that was saved with CRLF and a byte-order mark plays the same', async () => {
  const saved = await run(learnt({ 'a.player': `\ufeff${player.replaceAll('\n', '\r\n')}` }), '--runs', '50');
  expect(saved).toEqual(await run(learnt(), '--runs', '50'));
});

test('changed rules keep the player and say so, until it has learnt on', async () => {
  const cwd = learnt({ 'a.fray': LADDER.replace('>= 20', '>= 22') });
  expect(await run(cwd, '--runs', '5')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('learnt before the rules last changed'),
  });
  expect((await learn(cwd, '--format', 'table')).stdout).toContain('learnt from 3,000 battles, 6,000 in all');
  expect((await run(cwd, '--runs', '5')).stderr).not.toContain('learnt before');
});

test('the report says that a player is older than the rules', async () => {
  const cwd = learnt({ 'a.fray': LADDER.replace('>= 20', '>= 22') });
  await run(cwd, '--runs', '5', '--out', 'out');
  await fray(['report', 'out'], { cwd });
  expect(read(cwd, 'out/report.html')).toContain(
    'The learned player was learnt before the rules last changed',
  );
});

test('asking other questions does not age a player', async () => {
  const asking = LADDER.replace('runs 600;', 'runs 7; seed 2; expect draw_rate < 1%;').replace(
    'search(20',
    'search(9',
  );
  const cwd = learnt({
    'a.fray': `${asking}\n${LADDER.match(/scenario Pig.*/s)[0]
      .replace('Pig', 'Other')
      .replace(/learned/g, 'hold_at(3)')}`,
  });
  expect(await run(cwd, '--runs', '2')).toMatchObject({
    code: 0,
    stderr: expect.not.stringContaining('warning'),
  });
});

test('a player that was learnt with --set says so wherever that is lacking', async () => {
  const cwd = folderWith({ 'a.fray': `param spare = 1\n${LADDER}` });
  await learn(cwd, '--set', 'spare=5');
  expect((await run(cwd, '--runs', '2')).stderr).toContain('this player was learnt with --set spare=5');
  expect((await run(cwd, '--runs', '2', '--set', 'spare=5')).stderr).not.toContain('learnt with');
});

test('a scenario that has been renamed is told where its player is', async () => {
  const { stderr } = await run(learnt({ 'a.fray': LADDER.replace('scenario Pig', 'scenario Hog') }));
  expect(stderr).toContain('if it was "Pig" before, rename that in a.player too');
});

test('a diff plays both sets of rules with one player', async () => {
  const cwd = learnt({ 'old.fray': LADDER });
  const { code, stdout, stderr } = await fray(
    ['diff', 'old.fray', 'a.fray', '--runs', '50', '--workers', '1', '--format', 'table'],
    { cwd },
  );
  expect([code, stdout + stderr]).toEqual([
    0,
    expect.stringContaining('on both sides by the learned player of a.fray'),
  ]);
});

test('an interruption keeps what has been learnt, and the next command goes on from there', async () => {
  const cwd = folderWith({ 'a.fray': LADDER });
  const stop = new AbortController();
  let kept;
  const onProgress = ({ done }) => done > 2000 && stop.abort();
  await expect(
    learnGame(loadGame(nodeHost(), join(cwd, 'a.fray')), {
      runs: 200_000,
      signal: stop.signal,
      onProgress,
      onInterrupted: (each) => (kept = each),
    }),
  ).rejects.toThrow();
  expect(read(cwd)).toContain(`"runs":${kept.runs},`);
  expect((await run(cwd, '--runs', '5')).stderr).toContain('was interrupted at');
  await learn(cwd);
  expect(read(cwd)).not.toContain('stoppedAt');
});

test('with nothing to learn, it says why and writes nothing', async () => {
  const cwd = folderWith({ 'a.fray': pig('default') });
  expect((await learn(cwd)).stderr).toContain('no scenario in a.fray uses `learned`');
  writeFileSync(join(cwd, 'a.fray'), pig('learned').replace('pot > 0', 'false'));
  expect((await learn(cwd)).stderr).toContain('too few decisions');
  expect(existsSync(join(cwd, 'a.player'))).toBe(false);
});

test('the report draws the ladder and says what skill is worth', async () => {
  const cwd = learnt();
  await run(cwd, '--out', 'out');
  await fray(['report', 'out'], { cwd });
  expect(read(cwd, 'out/report.html')).toMatch(
    /Skill is worth [\d.]+ points to Ada: from [\d.]+% with .*Skill ladder/s,
  );
});

test.each([
  [3, /Ada's learned player (picks|weighs) throw: \d+% likely/],
  [4, /Ada's search player picks \w+: worth [\d.]+ in \d+ playouts/],
  [5, /Ada's optimal player picks throw: worth 0\.\d+/],
])('a replay of variant %i explains what was weighed, if asked', async (variant, line) => {
  const replay = async (...flags) =>
    (
      await fray(['replay', 'a.fray', '--variant', `${variant}`, '--battle', '2', ...flags], {
        cwd: learnt(),
      })
    ).stdout;
  expect(await replay('--explain')).toMatch(line);
  expect(await replay()).not.toContain(' player ');
});

test('a rule that only a beginner breaks is a note, and one that always breaks is an error', async () => {
  const game = (odds) => `
    class Player { var x = 0; action good { win(team) }; action bad { if chance(${odds}) { x = 1 / x }; lose(team) } }
    rules { victory manual }
    scenario S { battle Player using learned }`;
  const rare = await learn(folderWith({ 'a.fray': game(0.01) }));
  expect(rare).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/it left out \d+ battles that broke a rule/),
  });
  expect(rare.stderr).toContain('random play is left out');
  expect((await learn(folderWith({ 'a.fray': game(1) }))).code).toBe(2);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { duel, hands } from '@fray/analysis/testing';
import { folderWith, parseCsv } from '@fray/node/testing';
import { fray } from '../testing/fray.ts';

const LEAGUE = hands('league Rock, Paper, Scissors, Pebble; runs 4000');
const meta = (text, flags = [], options = {}) =>
  fray(['meta', 'a.fray', '--workers', '1', ...flags], { cwd: folderWith({ 'a.fray': text }), ...options });

test('the rows lead with the distance, and are the same on any workers', async () => {
  const { stdout } = await meta(LEAGUE);
  expect(stdout).toMatch(/^scenario,variant,team,distance,/);
  expect(parseCsv(stdout).map(({ team }) => team)).toEqual(['Paper', 'Rock', 'Scissors', 'Pebble']);
  expect((await meta(LEAGUE, ['--workers', '2'])).stdout).toBe(stdout);
  expect(JSON.parse((await meta(LEAGUE, ['--format', 'json'])).stdout)[3].dominated_by).toBe('Rock');
});

test('the report of a league has the same findings, with names as text', async () => {
  const text = LEAGUE.replaceAll('Pebble', '"<b>Pebble"');
  const cwd = folderWith({ 'a.fray': text });
  await fray(['run', 'a.fray', '--workers', '1', '--out', 'out'], { cwd });
  await fray(['report', 'out'], { cwd });
  const page = readFileSync(join(cwd, 'out/report.html'), 'utf8');
  const findings = (await meta(text, ['--format', 'table'])).stdout.split('\n\n')[0].split('\n  ').slice(1);
  expect(findings).toHaveLength(3);
  expect(page).toContain(findings.join(' ').replaceAll('<b>', '&#60;b&#62;'));
  expect(page).not.toContain('<b>Pebble');
});

test('a file without a league is told what to write', async () => {
  expect(await meta(duel())).toMatchObject({ code: 2, stderr: expect.stringContaining('league Knight') });
  expect((await meta(duel(), ['--scenario', 'Ana vs Bo'])).stderr).toMatch(/is not a league\n.*a\.fray:5:/);
});

test('CSV of a grown league says that it is only a part', async () => {
  expect((await meta(LEAGUE, ['--grow'])).stderr).toContain('The league was grown to 4 of the 4 entrants');
});

test('Ctrl-C stops it', async () => {
  const stop = new AbortController();
  let checks = 0;
  stop.signal.throwIfAborted = () => {
    if (++checks > 10) stop.abort();
    AbortSignal.prototype.throwIfAborted.call(stop.signal);
  };
  expect(await meta(LEAGUE, ['--runs', '1e9'], { signal: stop.signal })).toMatchObject({
    code: 130,
    stdout: '',
  });
});

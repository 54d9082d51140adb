import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { nodeHost } from '@fray/node';
import { load, replay, run } from '@fray/node/library';
import { duel, folderWith } from '@fray/node/testing';
import { writeReport } from './write-report.ts';

async function reportAfter(change, set = {}) {
  const folder = folderWith({ 'duel.fray': duel });
  const [file, out, notes] = [join(folder, 'duel.fray'), join(folder, 'out'), []];
  const game = load(file, { set });
  await run(game, { scenario: game.scenarios[0], runs: 50, seed: 9, workers: 1, out });
  change(file);
  const page = readFileSync(await writeReport(nodeHost(), out, (note) => notes.push(note)), 'utf8');
  const recordings = [...page.matchAll(/data-recording="([^"]*)"/g)].map(([, packed]) =>
    JSON.parse(inflateRawSync(Buffer.from(packed, 'base64'))),
  );
  return { game, page, notes, recordings };
}

test("a report's battles are those of the run, with its seed and its settings", async () => {
  const { game, notes, recordings } = await reportAfter(() => {}, { 'Bo.attack': 9 });
  expect([notes, recordings.length]).toEqual([[], 3]);
  for (const { title, steps } of recordings) {
    const { log } = replay(game, {
      scenario: game.scenarios[0],
      seed: 9,
      battle: Number(/battle (\d+)/.exec(title)[1]),
    });
    const told = steps.flatMap(({ lines }) => lines.map(({ text }) => text)).join('\n');
    expect(told.match(/attacks for \d+/g)).toEqual(log.match(/attacks for \d+/g));
  }
});

test.each([
  ['changed', (file) => writeFileSync(file, duel.replace('health = 50', 'health = 51'))],
  ['broken', (file) => writeFileSync(file, 'unit')],
  ['gone', (file) => rmSync(file)],
])('where the rules are %s, it has no battles and no script, and says why', async (_, change) => {
  const { page, notes } = await reportAfter(change);
  expect(notes).toEqual([expect.stringContaining('which is not here as it was run')]);
  expect(page).not.toMatch(/<script|data-recording/);
  expect(page).toContain('fray replay');
});

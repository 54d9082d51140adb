import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { contentsOfFolder, spawnFray } from '@fray/cli/testing';
import { copyOf, fixturesFolder, isTableOfTheRelease } from './fixtures.testing.ts';

// The study of `every-table`, stored in formats 2 and 3. These files may not be made again with a later Fray either.
const cwd = copyOf('every-table');
cpSync(join(fixturesFolder, '..', 'format-2'), join(cwd, 'two'), { recursive: true });
cpSync(join(fixturesFolder, '..', 'format-3'), join(cwd, 'three'), { recursive: true });
const run = 'run study.fray --battles --workers 1';

async function tablesOf(line, out) {
  const { code, stderr } = await spawnFray([...line.split(' '), '--out', out], { cwd });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  const tables = Object.entries(contentsOfFolder(cwd, out)).filter(([name]) => isTableOfTheRelease(name));
  return { stderr, tables };
}

let whole;
beforeAll(async () => ({ tables: whole } = await tablesOf(run, 'whole')));

test('shards of format 2 merge into every table of a fresh run', async () => {
  expect((await tablesOf('merge two/shards', 'merged')).tables).toEqual(whole);
});

test('a shard of format 1 merges with one of format 2', async () => {
  expect((await tablesOf('merge shards/2-of-2.shard two/shards/1-of-2.shard', 'mixed')).tables).toEqual(
    whole,
  );
});

test.each(['two', 'three'])(
  'a checkpoint of format %s resumes into every table of a fresh run',
  async (format) => {
    const resumed = await tablesOf(`${run} --resume`, `${format}/interrupted`);
    expect(resumed).toEqual({ stderr: expect.stringContaining('continuing the run'), tables: whole });
  },
);

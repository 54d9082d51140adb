import { setTimeout as sleep } from 'node:timers/promises';
import { pig } from '@fray/engine/testing';
import { describeWithRedis, folderWith, password, startRedis } from '@fray/node/testing';
import { Redis } from 'ioredis';
import { fray, spawnFray, startFray } from '../testing/fray.ts';
import { contentsOfFolder, study } from '../testing/scale.ts';

const cwd = folderWith(study);
const run = (...options) => spawnFray(['run', 'study.fray', '--battles', ...options], { cwd });

test('a URL that cannot be read is not repeated', async () => {
  const { code, stderr } = await fray(['worker', '--redis', 'redis://:top/secret@127.0.0.1:1']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('--redis needs a URL such as')]);
  expect(stderr).not.toContain('secret');
});

test.each([
  [['run', 'study.fray', 'redis://:top secret@127.0.0.1:1'], 'there is no file or folder redis://***@'],
  [['worker', '--redis', 'http://:secret@127.0.0.1:1'], 'it must start with redis://'],
  [
    ['run', 'study.fray', '--redis', 'redis://127.0.0.1:1', '--workers', '2'],
    'give it to each `fray worker`',
  ],
])('%j is refused before Redis is tried', async (argv, message) => {
  const { code, stderr } = await fray(argv, { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain('secret');
});

describeWithRedis('fray worker', () => {
  let redis, observer, workers;

  beforeAll(async () => {
    redis = await startRedis();
    observer = new Redis(redis.url, { retryStrategy: () => null });
    const empty = folderWith();
    workers = [1, 2].map(() => startFray(['worker', '--redis', redis.url, '--workers', '1'], { cwd: empty }));
    await Promise.all([run('--out', 'local'), ...workers.map(({ shows }) => shows('ready'))]);
  });

  afterAll(async () => {
    for (const { child } of workers) child.kill('SIGKILL');
    observer.disconnect();
    await redis.stop();
  });

  test('two workers without the files give the bytes of a local run, and leave nothing in Redis', async () => {
    expect((await run('--redis', redis.url, '--out', 'fleet')).code).toBe(0);
    expect(contentsOfFolder(cwd, 'fleet')).toEqual(contentsOfFolder(cwd, 'local'));
    await Promise.all(workers.map(({ shows }) => shows('left run')));
    expect(await observer.keys('*')).toEqual([]);
  });

  test('so they do with the automatic players, whose weights travel with the rules', async () => {
    const here = folderWith({
      'a.fray': pig('skill').replace(
        'scenario Pig {',
        '$& sweep skill in [search(20, from: learned), optimal]; runs 200;',
      ),
    });
    await fray(['learn', 'a.fray', '--runs', '500', '--workers', '1'], { cwd: here });
    const [local, remote] = await Promise.all(
      [[], ['--redis', redis.url]].map((flags) => spawnFray(['run', 'a.fray', ...flags], { cwd: here })),
    );
    expect(remote).toMatchObject({ code: 0, stdout: local.stdout });
  });

  test('so they do when one is killed in mid-chunk', async () => {
    const [victim, survivor] = workers.map(({ child }) => child);
    const chunksInHand = async () => (await observer.keys('fray:*:lock')).length;
    // The other is held back, and the victim frozen for each look, so it surely dies with a chunk in hand.
    survivor.kill('SIGSTOP');
    const running = run('--redis', redis.url, '--out', 'bereaved');
    do {
      victim.kill('SIGCONT');
      while ((await chunksInHand()) === 0) await sleep(1);
      victim.kill('SIGSTOP');
      await sleep(30);
    } while ((await chunksInHand()) === 0);
    victim.kill('SIGKILL');
    survivor.kill('SIGCONT');
    expect((await running).code).toBe(0);
    expect(contentsOfFolder(cwd, 'bereaved')).toEqual(contentsOfFolder(cwd, 'local'));
    expect(await observer.keys('*')).toEqual([]);
  });

  test('the password may come from the environment', async () => {
    const argv = ['run', 'study.fray', '--runs', '2', '--redis', redis.url.replace(/:[^:]*@/, '')];
    expect((await spawnFray(argv, { cwd })).stderr).toContain('it wants a password');
    expect((await spawnFray(argv, { cwd, env: { FRAY_REDIS_PASSWORD: password } })).code).toBe(0);
  });

  test('a wrong password is said to be wrong, and not shown', async () => {
    const { code, stderr } = await run('--redis', redis.url.replace('sesame', 'barley'));
    expect([code, stderr]).toEqual([
      4,
      expect.stringMatching(/cannot reach Redis at redis:\/\/127.0.0.1:\d+: it refused the password/),
    ]);
    expect(stderr).not.toContain('barley');
  });

  test('without Redis, the worker and a run end with a clear message', async () => {
    observer.disconnect();
    await redis.stop();
    const [worker, refused] = await Promise.all([workers[1].ended, run('--redis', redis.url)]);
    expect([worker.code, worker.stderr]).toEqual([4, expect.stringContaining('lost Redis at')]);
    expect([refused.code, refused.stderr]).toEqual([
      4,
      expect.stringContaining('nothing is listening there'),
    ]);
    expect(worker.stderr + refused.stderr).not.toContain(password.slice(-6));
  });
});

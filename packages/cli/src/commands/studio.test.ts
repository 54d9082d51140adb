import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { duel, folderWith } from '@fray/node/testing';
import { unzipSync } from 'fflate';
import { fray, startFray } from '../testing/fray.ts';

const rules = `${duel}\ntable Blades from "data/blades.csv" { edge: number }\ntable Lost from "data/wagse.csv" { cost: number }`;

function projectBesideASecret() {
  const home = folderWith({
    'secret.csv': 'secret',
    'game/a.fray': rules,
    'game/data/blades.csv': 'name,edge\nDirk,1\n',
    'game/notes.txt': 'secret',
    'game/data/wages.csv': 'secret',
    'game/.env': 'secret',
  });
  symlinkSync(join(home, 'secret.csv'), join(home, 'game/link.fray'));
  symlinkSync(home, join(home, 'game/up'));
  symlinkSync(join(home, 'nothing.csv'), join(home, 'game/dangling.csv'));
  symlinkSync(join(home, 'game/.env'), join(home, 'game/env.csv'));
  return home;
}

describe('the server', () => {
  let home, started, address;
  beforeAll(async () => {
    home = projectBesideASecret();
    started = startFray(['studio', 'game', '--port', '0'], { cwd: home });
    const printed = new Promise((resolve) => started.child.stdout.once('data', resolve));
    address = new URL(/http\S+/.exec(await printed)[0]);
  }, 60_000);
  afterAll(() => started.child.kill());

  /** Unlike `fetch`, this sends any `Host`, and a path as it is written. */
  const ask = (path, { body, ...options } = {}) =>
    new Promise((resolve, reject) => {
      const whole = path.startsWith('/') ? path : address.pathname + path;
      request({ host: address.hostname, port: address.port, path: whole, ...options }, async (response) =>
        resolve({
          status: response.statusCode,
          headers: response.headers,
          text: Buffer.concat(await response.toArray()).toString(),
        }),
      )
        .on('error', reject)
        .end(body);
    });
  const listing = async () => JSON.parse((await ask('files')).text);
  const put = (path, over, body, headers) =>
    ask(`file?${new URLSearchParams({ path, over })}`, { method: 'PUT', body, headers });

  (existsSync('/proc/net/tcp') ? test : test.skip)('it listens on loopback only', () => {
    const port = Number(address.port).toString(16).toUpperCase().padStart(4, '0');
    const sockets = ['tcp', 'tcp6'].flatMap((name) =>
      existsSync(`/proc/net/${name}`) ? readFileSync(`/proc/net/${name}`, 'utf8').split('\n') : [],
    );
    const listening = sockets
      .map((line) => line.trim().split(/\s+/))
      .filter(([, own, , state]) => own?.endsWith(`:${port}`) && state === '0A');
    expect(listening.map(([, own]) => own)).toEqual([`0100007F:${port}`]);
  });

  test('it wants the token for everything', async () => {
    expect((await ask('')).text).toContain('Fray studio');
    for (const path of ['/', '/files', '/page.js', '/wrong/files', `${address.pathname.slice(0, -2)}/files`])
      expect([path, (await ask(path)).status]).toEqual([path, 403]);
  });

  test('it answers no other host or origin, and its page cannot be framed or fetch from elsewhere', async () => {
    for (const headers of [
      { host: `studio.example:${address.port}` },
      { origin: 'http://studio.example' },
      { origin: 'null' },
      { origin: 'http://127.0.0.1:1' },
    ]) {
      expect((await ask('files', { headers })).status).toBe(403);
      expect((await put('new.fray', '', 'x', headers)).status).toBe(403);
    }
    expect(existsSync(join(home, 'game/new.fray'))).toBe(false);
    const { status, headers } = await ask('', { headers: { origin: address.origin } });
    expect([status, headers['content-security-policy']]).toEqual([
      200,
      expect.stringMatching(/default-src 'none'.*frame-ancestors 'none'/),
    ]);
  });

  test("it gives out only the project's own files, links resolved", async () => {
    const outside = [
      '../secret.csv',
      join(home, 'secret.csv'),
      'link.fray',
      'up/secret.csv',
      'up',
      '.env',
      'env.csv',
      'data/../../secret.csv',
      '..\\secret.csv',
      'a.fray\0',
    ];
    await ask('files', { method: 'POST', body: JSON.stringify(outside) });
    expect(Object.keys(await listing())).toEqual(['a.fray', 'data/blades.csv']);
    for (const path of [...outside, 'notes.txt'])
      expect([path, (await ask(`file?${new URLSearchParams({ path })}`)).status]).toEqual([path, 404]);
    expect((await ask('../../package.json')).status).toBe(403);
    expect((await ask('%2e%2e%2ffray.js')).status).toBe(404);
  });

  test('it writes nowhere else', async () => {
    for (const path of [
      '../new.csv',
      'up/new.csv',
      'link.fray',
      'dangling.csv',
      '.git/hooks/pre-commit',
      'node_modules/a.js',
      '',
    ])
      expect([path, (await put(path, '', 'x')).status]).toEqual([path, 400]);
    expect(readdirSync(home).sort()).toEqual(['game', 'secret.csv']);
  });

  test('a save replaces only the version that was read', async () => {
    const read = (await listing())['a.fray'];
    expect((await put('notes.txt', '', 'mine')).status).toBe(409);
    writeFileSync(join(home, 'game/a.fray'), '# theirs');
    expect((await put('a.fray', read, '# mine')).status).toBe(409);
    expect(readFileSync(join(home, 'game/a.fray'), 'utf8')).toBe('# theirs');
    expect((await put('a.fray', (await listing())['a.fray'], '# mine')).status).toBe(200);
    expect(readFileSync(join(home, 'game/a.fray'), 'utf8')).toBe('# mine');
  });

  test('a port that is in use is refused, and Ctrl-C ends it', async () => {
    expect(await fray(['studio', 'game', '--port', address.port], { cwd: home })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is in use'),
    });
    started.child.kill('SIGINT');
    expect((await started.ended).code).toBe(130);
  });
});

describe('an export', () => {
  test('it holds what the rules read and nothing else, and says what it had to leave out', async () => {
    const home = projectBesideASecret();
    const { code, stderr } = await fray(['studio', 'game', '--export', 'site'], { cwd: home });
    expect([code, stderr]).toEqual([
      0,
      expect.stringContaining('link.fray, which is hidden or outside the project'),
    ]);
    expect(Object.keys(unzipSync(readFileSync(join(home, 'site/project.zip'))))).toEqual([
      '.fray-studio.json',
      'a.fray',
      'data/blades.csv',
    ]);
    expect((await fray(['studio', 'game', '--export', 'site'], { cwd: home })).code).toBe(0);
  });

  test("it overwrites no one's own page", async () => {
    const cwd = folderWith({ 'site/index.html': 'mine' });
    expect(await fray(['studio', '--export', 'site'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('would be overwritten'),
    });
    expect(readdirSync(join(cwd, 'site'))).toEqual(['index.html']);
  });

  test.each([
    ['gone', 'there is no file or folder gone'],
    ['a.fray', 'a.fray is a file'],
  ])('%s is no project', async (path, message) => {
    const cwd = folderWith({ 'a.fray': duel });
    expect(await fray(['studio', path, '--export', 'site'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fray, spawnFray } from '@fray/cli/testing';
import { describeWithChromium, folderWith, readCsv, startChromium } from '@fray/node/testing';

const hostile = `</title><script>document.title='x'</script><img src=x> &amp; '`;

const duels = `use arena
param unused = 1
unit Ana: Fighter { health = 50; strength = 5; attack = 10 }
unit Bo: Fighter { health = 100; strength = 10; attack = 5 }
unit "<script>": Fighter { health = 60; strength = 6; attack = 8 }
unit "${hostile}": "<script>"
unit __proto__: Ana
units Crowd from "crowd.csv" as Fighter
scenario "Duel" { battle Ana vs Bo; runs 20_000 }
scenario "Close" { battle Ana vs Bo; runs 20 }
scenario "Curve" { battle Ana vs Bo; sweep Bo.attack in 3..7; runs 2_000 }
scenario "Grid" { battle Ana vs Bo; sweep Bo.attack in 3..9; sweep Ana.attack in 6..13; runs 200 }
scenario "Idle" { battle Ana vs Bo; sweep unused in 1..3; runs 200 }
scenario "Stalemate" { battle Ana vs Bo; set Fighter.attack = 1; set Fighter.strength = 6; max_rounds 5; runs 50 }
scenario "${hostile}" { league "<script>", "${hostile}", __proto__; runs 100 }
unit Titan: Fighter { health = 500; strength = 20; attack = 20 }
rosters Pairs = 2 of [Ana, Bo, Titan, "<script>"]
scenario "Draft" { battle random Pairs vs random Pairs; runs 500 }
scenario "Ladder" { league Ana, Bo, Titan; sweep Bo.attack in 4..6; runs 200 }
scenario "Crowd" { league Crowd; runs 4 }
`;
const crowd = Array.from({ length: 60 }, (_, n) => `F${n},${20 + n},${3 + (n % 5)},${6 + (n % 7)}`);
const dungeon = `use westeros
level Porch { map """
  #####
  #@.s#
  #####
""" }
level Lair { map """
  ######
  #@..w#
  ######
""" }
scenario "Crawl" { crawl Bronn through Porch, Lair; runs 200 }
`;

const cwd = folderWith({
  'duels.fray': duels,
  'crowd.csv': ['name,health,strength,attack', ...crowd].join('\n'),
  'dungeon.fray': dungeon,
});
const pageFile = join(cwd, 'out', 'report.html');

beforeAll(async () => {
  const { code, stderr } = await spawnFray(['run', '.', '--out', 'out', '--quiet', '--workers', '1'], {
    cwd,
  });
  if (code !== 0) throw new Error(stderr);
  expect(await spawnFray(['report', 'out'], { cwd })).toEqual({
    code: 0,
    stdout: `Wrote ${join('out', 'report.html')}\n`,
    stderr: '',
  });
});

test('a folder that holds no results is refused', async () => {
  const empty = folderWith();
  const { code, stderr } = await fray(['report', '.'], { cwd: empty });
  expect(code).toBe(2);
  expect(stderr).toContain('run.json');
  expect(existsSync(join(empty, 'report.html'))).toBe(false);
});

test('European spreadsheet files give the same page, and a damaged table leaves that page whole', async () => {
  const folder = folderWith({ 'dungeon.fray': dungeon });
  const pageOf = async (out, ...flags) => {
    await fray(['run', 'dungeon.fray', '--workers', '1', '--out', out, ...flags], { cwd: folder });
    await spawnFray(['report', out], { cwd: folder });
    return readFileSync(join(folder, out, 'report.html'), 'utf8');
  };
  const page = await pageOf('plain');
  expect(await pageOf('european', '--excel', '--delimiter', ';', '--decimal', ',')).toBe(page);

  writeFileSync(join(folder, 'plain', 'summary.csv'), 'scenario,variant\nCrawl,\n');
  const { code, stderr } = await spawnFray(['report', 'plain'], { cwd: folder });
  expect(code).toBe(2);
  expect(stderr).toContain('summary.csv');
  expect(readFileSync(join(folder, 'plain', 'report.html'), 'utf8')).toBe(page);
});

describeWithChromium('in a browser', () => {
  let browser;
  let page;
  const requests = [];
  const complaints = [];
  const section = (name) =>
    page.locator('section', { has: page.locator('h2').and(page.getByText(name, { exact: true })) });
  const finding = (name) =>
    page.locator('.findings > div', { has: page.getByText(name, { exact: true }) }).innerText();

  beforeAll(async () => {
    browser = await startChromium();
    page = await browser.newPage({ offline: true });
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => complaints.push(message.text()));
    await page.goto(pathToFileURL(pageFile).href);
  });
  afterAll(() => browser?.close());

  test('it fetches nothing, and draws without an error', async () => {
    expect(requests).toEqual([pathToFileURL(pageFile).href]);
    expect(complaints).toEqual([]);
    expect(readFileSync(pageFile, 'utf8')).not.toMatch(/NaN|undefined|Infinity|⚠/);
  });

  test('it opens with findings that agree with the tables and claim no more than they show', async () => {
    const [ana] = readCsv(cwd, 'out/summary.csv').filter((row) => row.scenario === 'Duel');
    expect(await finding('Duel')).toContain(
      `Ana comes out ahead, winning ${(100 * ana.win_rate).toFixed(1)}%`,
    );
    expect(await finding('Close')).toContain('too close to tell apart');
    expect(await finding('Curve')).toContain('It passes 50% between Bo.attack = 5 and 6.');
    expect(await finding('Idle')).toContain('the sweep makes no clear difference');
    expect(await finding('Stalemate')).toContain('Nobody ever wins.');
    expect(await finding('Draft')).toMatch(/^Draft\s+Titan is the strongest pick/);
    expect(await finding('Ladder')).toContain('Of 3 variants, Titan clearly tops the league in 3.');
    expect(await finding('Crawl')).toContain('The level that stops most is “Lair”');
  });

  test.each([
    ['Duel', ['Win rates', 'Battle length', 'Damage by unit', 'Damage by action']],
    ['Curve', ['Win rate of Ana', 'Mean rounds']],
    ['Crowd', ['Standings', 'Matchups']],
    ['Ladder', ['Win rates across the sweep', 'Battle length']],
    ['Draft', ['What each pick is worth']],
    ['Crawl', ['Success rate', 'Who gets past each level', 'A map of Lair']],
  ])('%s has the charts that it calls for', async (name, charts) => {
    for (const chart of charts)
      expect(await section(name).getByRole('img', { name: chart }).count()).toBeGreaterThan(0);
  });

  test('a two-way sweep has a cell for every variant', async () => {
    expect(await section('Grid').locator('[data-mark=cell]').first().locator('rect').count()).toBe(7 * 8);
  });

  test('choosing a variant shows a command that replays one of its battles', async () => {
    await section('Curve').locator('label', { hasText: '6' }).click();
    const shown = section('Curve').locator('.tab:visible');
    const rounds = /(\d+) rounds/.exec(await shown.locator('dt').last().innerText())[1];
    const command = await shown.locator('.command').last().innerText();
    expect(command).toContain('--variant 4');
    const { code, stdout } = await fray(command.split(' ').slice(1), { cwd });
    expect(code).toBe(0);
    expect(stdout).toMatch(new RegExp(`\\b${rounds} rounds`));
  });

  test('it carries the battles that those commands replay', async () => {
    const shown = section('Curve').locator('.tab:visible');
    const command = await shown.locator('.command').last().innerText();
    const { stdout } = await fray(command.split(' ').slice(1), { cwd });
    await shown.getByRole('button', { name: 'Watch the longest' }).click();
    await page.getByRole('button', { name: 'To the end' }).click();
    const blows = (lines) => lines.flatMap((line) => /\w+ takes .*/.exec(line) ?? []);
    expect(blows(await page.locator('.log p').allInnerTexts())).toEqual(
      blows(stdout.split('\n')).slice(-(await page.locator('.log p', { hasText: ' takes ' }).count())),
    );
    expect(await page.locator('.log p').last().innerText()).toBe(stdout.trim().split('\n').at(-1));
    await page.keyboard.press('Escape');
  });

  test("users' names stay text", async () => {
    // The one script is the viewer's.
    expect(await page.locator('script, img').count()).toBe(1);
    expect(await page.title()).toBe('Balance report');
    expect(await section(hostile).locator('table').first().innerText()).toContain(hostile);
    const labels = await section(hostile).locator('svg text').allTextContents();
    expect(labels).toEqual(expect.arrayContaining(['<script>', '__proto__']));
  });

  test('a large league lists every entrant and draws its matrix in bands', async () => {
    const entrants = section('Crowd').locator('.card', { hasText: 'Every entrant' });
    expect(await entrants.locator('tbody tr').count()).toBe(60);
    expect(await section('Crowd').locator('[data-mark=cell] rect').count()).toBe(20 * 20);
  });

  test.each(['light', 'dark'])('on a phone in %s, it fits and its text stands out', async (colorScheme) => {
    await page.setViewportSize({ width: 375, height: 700 });
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(375);
    const luminance = async (selector, property) => {
      const colour = await page
        .locator(selector)
        .first()
        .evaluate((node, name) => getComputedStyle(node)[name], property);
      const [red, green, blue] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const ground = await luminance('.card', 'backgroundColor');
    expect(ground > 0.5).toBe(colorScheme === 'light');
    for (const ink of [await luminance('svg text', 'fill'), await luminance('figcaption p', 'color')]) {
      expect(Math.max(ink / ground, ground / ink)).toBeGreaterThan(4.5);
    }
  });
});

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createProject, ProjectFolder, serveStudio } from '@fray/node';
import { startChromium } from '@fray/node/testing/chromium';
import type { Browser, Page } from 'playwright-core';
import { largeGame } from '../large-game.ts';
import { cacheFolder, fray, middleOf, scratch, triesOf } from '../measure.ts';
import { atLeast, atMost, ratioText, type Section } from '../section.ts';

const LONG_RUNS = [
  { game: 'squads', file: 'invasion.fray', runs: 1_000_000 },
  { game: 'westeros', file: 'keep.fray', runs: 5000 },
  { game: 'deckbuilder', file: 'studies.fray', runs: 30_000 },
];
const FINISHED = 'main .run-state[data-state=final]';

/** Milliseconds since the page was asked for. */
async function timeOf(page: Page, selector: string): Promise<number> {
  const seen = await page.waitForFunction(
    (own) => document.querySelector(own) && performance.now(),
    selector,
    { timeout: 300_000 },
  );
  return (await seen.jsonValue()) as number;
}

/** Each visit is a first one: nothing is cached. */
async function visit<Result>(
  browser: Browser,
  folder: string | undefined,
  fragment: string,
  use: (page: Page, address: string) => Promise<Result>,
): Promise<Result> {
  const project = folder === undefined ? undefined : new ProjectFolder(folder);
  project?.findWhatIsRead();
  const server = await serveStudio(project, 0);
  const context = await browser.newContext();
  try {
    return await use(await context.newPage(), server.address + fragment);
  } finally {
    await context.close();
    server.close();
  }
}

function spread(values: number[]): [middle: number, text: string] {
  const sorted = values.map(Math.round).sort((a, b) => a - b);
  const middle = sorted[sorted.length >> 1] ?? NaN;
  return [middle, `${middle} ms (${sorted[0]} to ${sorted.at(-1)})`];
}

/** From the field's event to the frame after the figures have changed. */
function turnKnob(page: Page, value: number): Promise<number> {
  return page.getByLabel('Spy.power', { exact: true }).evaluate(async (field: HTMLInputElement, own) => {
    const began = performance.now();
    field.value = String(own);
    field.dispatchEvent(new Event('input'));
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector('.effect:not([data-state=waiting]) .changes:not(.stale) li'));
    return performance.now() - began;
  }, value);
}

async function* firstUse(browser: Browser): AsyncIterable<string[]> {
  const [firsts, turns, fetched] = [new Array<number>(), new Array<number>(), new Map<string, number>()];
  for (let tries = triesOf(5); tries > 0; tries--) {
    await visit(browser, undefined, '#game=squads', async (page, address) => {
      const urls = new Set<string>();
      page.context().on('request', (request) => urls.add(request.url()));
      await page.goto(address, { waitUntil: 'commit' });
      firsts.push(await timeOf(page, '.conclusions b'));
      await timeOf(page, FINISHED);
      for (const url of [...urls].filter((each) => each.startsWith('http')))
        fetched.set(
          url.split('/').slice(4).join('/'),
          gzipSync(await (await fetch(url)).arrayBuffer()).length,
        );
      // Some come while the whole run after the last is under way.
      for (const [at, pause] of [0, 100, 400, 800, 1500].entries()) {
        await page.waitForTimeout(pause);
        turns.push(await turnKnob(page, 40 + 10 * at));
      }
    });
  }
  const [[first, firstText], [turn, turnText]] = [spread(firsts), spread(turns)];
  const size = [...fetched.values()].reduce((sum, each) => sum + each, 0) / 1e6;
  yield ['squads: first result', firstText, atMost(2000, first, ' ms')];
  yield ['squads: a knob moves the figures', turnText, atMost(200, turn, ' ms')];
  yield ['first load, with gzip', `${size.toFixed(2)} MB`, atMost(1.5, size, ' MB')];
}

/** Both sides start from nothing, use every core, and make every table. The page also draws its charts. */
async function* longRuns(browser: Browser): AsyncIterable<string[]> {
  for (const { game, file, runs } of LONG_RUNS) {
    const folder = join(scratch, game);
    createProject(folder, game);
    const text = readFileSync(join(folder, file), 'utf8').replace(/runs [\d_]+/, `runs ${runs}`);
    // The studio opens on the first file.
    writeFileSync(join(folder, '0.fray'), text);
    const scenario = /scenario "(.*)"/.exec(text)?.[1] ?? '';
    const pairs: [number, number][] = [];
    for (let tries = triesOf(5); tries > 0; tries--) {
      process.env.FRAY_CACHE = join(scratch, `cache-${game}-${tries}`);
      const command = fray(
        'run',
        join(folder, '0.fray'),
        '--scenario',
        scenario,
        '--out',
        join(scratch, 'out'),
        '--quiet',
      ).wall;
      const page = await visit(browser, folder, '', async (own, address) => {
        await own.goto(address, { waitUntil: 'commit' });
        return timeOf(own, FINISHED);
      });
      pairs.push([command, page / 1000]);
    }
    const speed = middleOf(pairs, (command, page) => command / page);
    yield [
      `${game}: speed, over the command's (${speed.pair[0].toFixed(1)} s)`,
      ratioText(speed),
      atLeast(0.7, speed.ratio),
    ];
  }
  process.env.FRAY_CACHE = cacheFolder;
}

async function* largeRun(browser: Browser): AsyncIterable<string[]> {
  const folder = join(scratch, 'large');
  mkdirSync(folder);
  writeFileSync(join(folder, 'large.fray'), largeGame('everything', 10));
  yield await visit(browser, folder, '', async (page, address) => {
    await page.addInitScript(() => {
      const gaps = { last: 0, longest: 0 };
      Object.assign(window, { gaps });
      setInterval(() => {
        const now = performance.now();
        Object.assign(gaps, { last: now, longest: Math.max(gaps.longest, now - (gaps.last || now)) });
      }, 10);
    });
    await page.goto(address, { waitUntil: 'commit' });
    const took = await timeOf(page, FINISHED);
    await page.waitForTimeout(500);
    const longest = await page.evaluate<number>('gaps.longest');
    return [
      `large game, size 10: the page's longest stall in ${(took / 1000).toFixed(0)} s`,
      `${Math.round(longest)} ms`,
      atMost(200, longest, ' ms'),
    ];
  });
}

export const studio: Section = {
  name: 'studio',
  title: 'The studio in headless Chromium, by the clock',
  columns: ['', 'Middle try (range)', 'Aim'],
  async *rows() {
    const browser = await startChromium();
    try {
      for (const part of [firstUse, longRuns, largeRun]) yield* part(browser);
    } finally {
      await browser.close();
    }
  },
};

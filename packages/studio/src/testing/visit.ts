import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { exportStudio, ProjectFolder, serveStudio } from '@fray/node';
import { folderWith, startChromium } from '@fray/node/testing';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { getMimeType } from 'hono/utils/mime';
import type { Browser, BrowserContext, Page } from 'playwright-core';

export const PATIENCE = 180_000;
const SUB_PATH = '/team/balance/';

export interface Site {
  address: string;
  close(): void;
}

function scanned(folder: string | undefined): ProjectFolder | undefined {
  const project = folder === undefined ? undefined : new ProjectFolder(folder);
  project?.findWhatIsRead();
  return project;
}

/** A host that knows nothing of Fray: it sends files from under a sub-path, with their types and no other header. */
async function staticHost(folder: string): Promise<Site> {
  const server = createServer(({ url = '' }, response) => {
    const name = url.slice(SUB_PATH.length) || 'index.html';
    try {
      const content = readFileSync(join(folder, url.startsWith(SUB_PATH) ? name : 'missing'));
      response.writeHead(200, { 'Content-Type': getMimeType(name) ?? 'text/plain' }).end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    address: `http://127.0.0.1:${port}${SUB_PATH}`,
    close: () => void server.close().closeAllConnections(),
  };
}

export interface Visitor {
  served(folder?: string, port?: number): Promise<Site>;
  exported(folder?: string, out?: string): Promise<Site>;
  /** In a browser that has kept nothing, unless it is that of another page. */
  open(address: string, beside?: BrowserContext): Promise<Page>;
}

/** Chromium for the tests of one `describe`. Each fails if a page throws, or asks anything of another site. */
export function visitor(): Visitor {
  let browser: Browser;
  const [sites, faults] = [new Array<Site>(), new Array<string>()];
  const kept = (site: Site): Site => (sites.push(site), site);
  beforeAll(async () => void (browser = await startChromium()), PATIENCE);
  afterAll(() => browser?.close());
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    for (const site of sites.splice(0)) site.close();
    expect(faults.splice(0)).toEqual([]);
  });
  return {
    served: async (folder, port = 0) => kept(await serveStudio(scanned(folder), port)),
    async exported(folder, out = folderWith()) {
      exportStudio(scanned(folder), out);
      return kept(await staticHost(out));
    },
    async open(address, beside) {
      const page = await (
        beside ?? (await browser.newContext({ viewport: { width: 1280, height: 800 } }))
      ).newPage();
      page.setDefaultTimeout(PATIENCE / 3);
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('request', (request) => {
        if (
          !sites.some((site) => request.url().startsWith(site.address)) &&
          !/^(data|blob|file):/.test(request.url())
        )
          faults.push(request.url());
      });
      await page.goto(address);
      return page;
    },
  };
}

/** Waits for the whole run of the project as it is, and gives its conclusions. */
export async function conclusions(page: Page): Promise<string> {
  await page.locator('.run-state[data-state=final]:visible').first().waitFor();
  return page.locator('.conclusions p, .glance p').first().innerText();
}

export function button(page: Page, name: string | RegExp): ReturnType<Page['getByRole']> {
  return page.getByRole('button', { name, exact: true });
}

export function showScreen(page: Page, name: string): Promise<void> {
  return page.getByRole('navigation').getByRole('button', { name }).click();
}

export async function downloaded(page: Page, name: string | RegExp): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** Types at the end of the file that the editor shows. */
export async function typeRules(page: Page, text: string): Promise<void> {
  await page.locator('.cm-content').focus();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText(text);
}

export async function eventually(check: () => unknown): Promise<void> {
  for (
    const deadline = performance.now() + PATIENCE / 6;
    ;
    await new Promise((resolve) => setTimeout(resolve, 50))
  ) {
    try {
      return void (await check());
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}

export const DUEL = `class Fighter {
  life health
  stat power
  action strike(foe in enemies) { damage(foe, power + d6) }
}
# The favourite.
unit Ana: Fighter { health = 30; power = 3 }
unit Bo: Fighter { health = 30; power = 3 }
scenario Duel { battle Ana vs Bo; runs 150 }
`;

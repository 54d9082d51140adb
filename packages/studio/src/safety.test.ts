import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeWithChromium, folderWith } from '@fray/node/testing';
import { packProject } from './project/archive.ts';
import { fragmentOf } from './project/link.ts';
import {
  button,
  conclusions,
  downloaded,
  DUEL,
  eventually,
  PATIENCE,
  showScreen,
  typeRules,
  visitor,
} from './testing/visit.ts';

const projectOf = (text) => ({ name: 'Theirs', files: new Map([['a.fray', Buffer.from(text)]]) });
const editorText = (page) => page.locator('.cm-content').innerText();

describeWithChromium('safety in the page', () => {
  const { served, exported, open } = visitor();
  const check = (name, body) => test(name, body, PATIENCE);

  check(
    'typing outlives the tab and the server, and a file that changed meanwhile is shown beside it',
    async () => {
      const folder = folderWith({ 'a.fray': DUEL, 'b.fray': '# b\n' });
      const onDisk = (name) => readFileSync(join(folder, name), 'utf8');
      const first = await served(folder);
      const page = await open(first.address);
      await showScreen(page, 'Rules');
      await page.locator('.token-keyword').first().waitFor();
      first.close();
      await typeRules(page, '# mine');
      await page.getByLabel('File').selectOption('b.fray');
      await typeRules(page, '# also mine');
      await page.getByText('The server is gone').waitFor();
      await page.close();
      writeFileSync(join(folder, 'a.fray'), `${DUEL}# theirs`);

      const again = await open(
        (await served(folder, Number(new URL(first.address).port))).address,
        page.context(),
      );
      await eventually(() => expect(onDisk('b.fray')).toBe('# b\n# also mine'));
      await button(again, 'Show both').click();
      await again.locator('mark').first().waitFor();
      expect(await again.locator('mark').allInnerTexts()).toEqual(['# mine', '# theirs']);
      expect(onDisk('a.fray')).toBe(`${DUEL}# theirs`);
      await button(again, 'Keep yours').click();
      await eventually(() => expect(onDisk('a.fray')).toBe(`${DUEL}# mine`));
    },
  );

  check('no key is lost with a second tab open, or by leaving in the very moment', async () => {
    const folder = folderWith({ 'a.fray': DUEL });
    const { address } = await served(folder);
    const page = await open(address);
    const other = await open(address, page.context());
    for (const each of [other, page]) {
      await showScreen(each, 'Rules');
      await each.locator('.token-keyword').first().waitFor();
    }
    const letters = 'abcdefghijklmnopqrstuvwxyz0123456789';
    await typeRules(page, '# ');
    await page.keyboard.type(letters, { delay: 30 });
    await page.keyboard.type(letters);
    await page.reload();
    await eventually(() =>
      expect(readFileSync(join(folder, 'a.fray'), 'utf8')).toBe(`${DUEL}# ${letters}${letters}`),
    );
    await other.locator('.cm-line', { hasText: letters + letters }).waitFor();
  });

  check("a stranger's link opens as a copy, stays text, and replaces no work", async () => {
    const hostile = '<img src=x onerror=document.title=1>';
    const text = DUEL.replaceAll('Ana', '"<script>"')
      .replace('Duel', `"${hostile}"`)
      .replace('The favourite.', `${hostile} [x](javascript:1)`);
    const { address } = await exported(folderWith({ 'a.fray': DUEL }));
    const own = await open(address);
    await showScreen(own, 'Rules');
    await typeRules(own, '# mine');

    const page = await open(`${address}#${fragmentOf({ ...projectOf(text), name: hostile })}`, own.context());
    const isText = async (selector) => {
      await page.locator(selector).getByText('<script>').first().waitFor();
      expect(await page.locator('body script, img, a[href^=javascript]').count()).toBe(0);
    };
    expect(await conclusions(page)).toContain('<script>');
    await isText('svg');
    await page.getByLabel('"<script>".power', { exact: true }).fill('9');
    await isText('.changes');
    await showScreen(page, 'Battles');
    await isText('.log');
    await showScreen(page, 'Questions');
    await button(page, 'Solve').click();
    await isText('.answer');
    await showScreen(page, 'Rules');
    await page.locator('.token-comment').waitFor();
    await eventually(async () => {
      await page.locator('.cm-line').last().hover();
      await page.locator('.cm-line', { hasText: 'unit "<script>"' }).hover({ position: { x: 80, y: 8 } });
      await page.locator('.cm-tooltip', { hasText: hostile }).waitFor({ timeout: 1500 });
    });
    await isText('.cm-tooltip');
    expect(await page.title()).toBe(`${hostile} · Fray studio`);

    await button(page, 'Share').click();
    const report = join(
      folderWith({ 'report.html': await downloaded(page, 'Report on this scenario') }),
      'report.html',
    );
    const shared = await open(`file://${report}`);
    await button(shared, 'Watch a typical one').click();
    await shared.locator('.unit').getByText('<script>').waitFor();

    await own.reload();
    await showScreen(own, 'Rules');
    expect(await editorText(own)).toMatch(/unit Ana[^]*# mine$/);
  });

  check('rules that take for ever freeze nothing, and are stopped by ending their worker', async () => {
    // Each battle is within the limit on steps, and lasts far longer than the page waits for it.
    const slow = DUEL.replace('Ana vs Bo;', 'Ana using search(1_000_000) vs Bo;')
      .replaceAll('health = 30', 'health = 300')
      .replace('stat power', 'stat power\n action dawdle { for step in 1..100_000 { power += 0 * d6 } }');
    const page = await open(`${(await served()).address}#${fragmentOf(projectOf(slow))}`);
    await page.getByLabel('Ana.power', { exact: true }).waitFor();
    const [worker] = await Promise.all([
      page.waitForEvent('worker', (each) => each.url().endsWith('worker.js')),
      showScreen(page, 'Battles'),
    ]);
    await page.waitForTimeout(1000);
    await Promise.all([worker.waitForEvent('close'), button(page, 'Stop').click()]);

    await showScreen(page, 'Rules');
    await page.locator('.cm-content').fill(DUEL);
    expect(await conclusions(page)).toContain('Ana');
    await showScreen(page, 'Battles');
    await page.locator('.log').waitFor();
  });

  check('a damaged or oversized link or zip gets a message', async () => {
    const { address } = await served();
    const page = await open(`${address}#${fragmentOf(projectOf(DUEL)).slice(0, -40)}`);
    const says = (text) => page.getByRole('alert').getByText(text).first().waitFor();
    const openZip = (buffer) =>
      page.locator('[type=file]').setInputFiles(join(folderWith({ 'a.zip': buffer }), 'a.zip'));
    await says('is damaged');
    await page.getByLabel('A shared link').fill(`#fray1.0.${'A'.repeat(40_000)}`);
    await button(page, 'Open the link').click();
    await says('longer than the limit');
    await openZip(packProject(projectOf(DUEL)).subarray(0, 200));
    await says('breaks off');
    await openZip(Buffer.alloc(65 * 2 ** 20));
    await says('larger than the limit of 64 MB');
    await openZip(packProject(projectOf(DUEL)));
    expect(await conclusions(page)).toContain('Ana');
  });
});

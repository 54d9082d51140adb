import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { workbookOf } from '@fray/checker/testing';
import { fray } from '@fray/cli/testing';
import { describeWithChromium, folderWith } from '@fray/node/testing';
import axe from 'axe-core';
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

const rules = `class Fighter {
  life health = 20
  stat power = 3
  action strike(foe in enemies) when distance(tile, foe.tile) == 1 { damage(foe, power + Dirk.edge + d6) }
  action walk(way in directions) when tile.next(way).free { move(self, tile.next(way)) }
}
table Blades from "blades.xlsx" { edge: number }
units Club from "club.csv" as Fighter
level Ring from "ring.txt"
`;
const study = 'use "rules.fray"\r\nscenario Duel {\r\n  battle Ana vs Isolé on Ring\r\n  runs 150\r\n}\r\n';
const blades = (edge) =>
  workbookOf({
    Blades: [
      ['name', 'edge'],
      ['Dirk', edge],
    ],
  });
const club = 'name;health;power\r\nAna;20;3\r\nIsolé;20;3\r\nRenée;20;3\r\n';

function project() {
  const folder = folderWith({
    'rules.fray': rules,
    'a.fray': study,
    'club.csv': Buffer.from(club, 'latin1'),
    'blades.xlsx': blades(1),
    'ring.txt': '1..\n..2\n',
  });
  const becomes = (name, text, encoding = 'utf8') =>
    eventually(() => expect(readFileSync(join(folder, name), encoding)).toEqual(text));
  return { folder, becomes };
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ['dark', 375],
    ['light', 1280],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
  }
}

describeWithChromium('the screens', () => {
  const { served, exported, open } = visitor();
  const check = (name, body) => test(name, body, PATIENCE);

  check(
    'rules: errors, completion, formatting and renaming, with the last good results in view',
    async () => {
      const { folder, becomes } = project();
      const page = await open((await served(folder)).address);
      const good = await conclusions(page);
      await showScreen(page, 'Rules');
      await typeRules(page, 'unit  Cy:Figh');
      await page.locator('.cm-lintRange-error').waitFor();
      await page.getByText('The last good results').waitFor();
      expect(await page.locator('.glance').innerText()).toContain(good);
      await page.keyboard.press('Control+Space');
      await expectAccessible(page);
      await page
        .locator('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)')
        .getByRole('option', { name: /^Fighter/ })
        .click();
      await button(page, 'Format').click();
      await becomes('a.fray', `${study}unit Cy: Fighter\r\n`);

      await page.locator('.cm-line', { hasText: 'unit Cy' }).click();
      await page.keyboard.press('F2');
      await page.getByLabel('New name').fill('Boxer');
      await page.keyboard.press('Enter');
      await becomes('rules.fray', rules.replaceAll('Fighter', 'Boxer'));
      await becomes('a.fray', `${study}unit Cy: Boxer\r\n`);
      writeFileSync(join(folder, 'a.fray'), `${study}# From elsewhere`);
      await page.locator('.cm-line', { hasText: '# From elsewhere' }).waitFor();
    },
  );

  check('sheets and maps: a paste, paint, a workbook saved elsewhere, and a dropped file', async () => {
    const { folder, becomes } = project();
    const page = await open((await served(folder)).address);
    await page.getByLabel('Blades.Dirk.edge', { exact: true }).fill('5');
    await page.getByText('type it into Blades!B2 of blades.xlsx').waitFor();
    writeFileSync(join(folder, 'blades.xlsx'), blades(5));
    await page.getByText('Turn a knob').waitFor();

    await showScreen(page, 'Sheets and maps');
    await page.getByLabel('B2, health').evaluate((cell) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', '25\t4\r\n26\t5\r\n');
      cell.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    });
    await becomes('club.csv', club.replace('20;3', '25;4').replace('20;3', '26;5'), 'latin1');
    await expectAccessible(page);
    await button(page, 'Undo').click();
    await becomes('club.csv', club, 'latin1');

    await page.getByLabel('Sheet or level').selectOption({ label: 'Ring' });
    await page.locator('.drawing').focus();
    for (const key of ['ArrowRight', 'Space']) await page.keyboard.press(key);
    await becomes('ring.txt', '1#.\n..2\n');
    await expectAccessible(page);

    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['name,cost\nRope,2\n'], 'wares.csv'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    });
    await page.getByLabel('Read it as').selectOption('table');
    await page.locator('dialog pre', { hasText: 'table Wares' }).waitFor();
    await button(page, 'Import').click();
    await page.getByLabel('Wares.Rope.cost', { exact: true }).waitFor();
    await becomes('wares.csv', 'name,cost\nRope,2\n');
  });

  check('a served project gains the files that its rules come to read, and no others', async () => {
    const { folder } = project();
    const more = {
      'data/wares.csv': 'name,cost\nRope,2\n',
      'data/wages.csv': 'secret',
      'caves/1.txt': '1.2',
    };
    for (const [name, text] of Object.entries(more)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const page = await open((await served(folder)).address);
    await showScreen(page, 'Rules');
    await typeRules(page, 'table Wares from "data/wares.csv" { cost: number }; levels Caves from "caves"');
    await page.getByLabel('Wares.Rope.cost', { exact: true }).waitFor();
    writeFileSync(join(folder, 'caves/2.txt'), '2.1');
    await page.getByRole('option', { name: 'caves/2.txt' }).waitFor({ state: 'attached' });
    expect(await page.getByLabel('File').innerText()).not.toContain('wages');
  });

  check('by keyboard alone: from a knob to a battle, and a move by hand', async () => {
    const page = await open((await exported(project().folder)).address);
    const tabTo = async (name) => {
      const target = page
        .getByRole('button', { name })
        .or(page.getByLabel(name, { exact: true }))
        .first();
      await target.waitFor();
      for (let presses = 0; !(await target.evaluate((own) => own === document.activeElement)); presses++) {
        expect(presses).toBeLessThan(100);
        await page.keyboard.press('Tab');
      }
    };
    await conclusions(page);
    await tabTo('Ana.power slider');
    await page.keyboard.press('End');
    await page.locator('.effect[data-state=final]', { hasText: '3 → 8' }).waitFor();
    await conclusions(page);
    await expectAccessible(page);
    await tabTo('Watch a win for Ana');
    await page.keyboard.press('Enter');
    await page.locator('.log').waitFor();
    await tabTo('Play as Ana');
    await page.keyboard.press('Enter');
    await tabTo('walk');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await tabTo('south');
    await page.keyboard.press('Enter');
    await page.locator('.log').getByText('Ana uses walk and moves south to (0, 1)').first().waitFor();

    // The same by a click on the board.
    await button(page, 'Undo').click();
    await eventually(async () => expect(await button(page, 'Undo').isDisabled()).toBe(true));
    const { x, y, width, height } = await page.locator('.board svg').boundingBox();
    await page.mouse.click(x + width / 2, y + height / 4);
    await page.locator('.log').getByText('Ana uses walk and moves east to (1, 0)').first().waitFor();
  });

  check("questions have the command's answers, and save what the command would", async () => {
    const text = `${DUEL.replace('runs 150', 'precision 5%; tolerance 20%; tune Bo.health in 20..60; aim win_rate(Ana) = 30%')}test "a wrong sum" { battle Ana vs Bo; assert Ana.power == 4 }\n`;
    const folder = folderWith({ 'a.fray': text });
    const page = await open((await served(folder)).address);
    await showScreen(page, 'Questions');
    for (const [action, ...command] of [
      ['Solve', 'solve'],
      ['Weigh', 'weights', '--workers', '1'],
    ]) {
      await button(page, action).click();
      const { stdout } = await fray([...command, 'a.fray', '--format', 'csv'], {
        cwd: folder,
      });
      expect(String(await downloaded(page, `${command[0]}.csv`))).toBe(stdout);
    }
    await button(page, 'Test').click();
    await page.locator('.checks li', { hasText: /failed.*a wrong sum/ }).waitFor();
    await button(page, 'Save the outcomes as the baseline').click();
    const other = folderWith({ 'a.fray': text });
    await fray(['test', 'a.fray', '--update', '--workers', '1'], { cwd: other });
    await eventually(() =>
      expect(readFileSync(join(folder, 'a.baseline'), 'utf8')).toBe(
        readFileSync(join(other, 'a.baseline'), 'utf8'),
      ),
    );
    await button(page, 'Tune').click();
    await button(page, 'Turn the knobs to this').waitFor();
    await expectAccessible(page);
    await button(page, 'Turn the knobs to this').click();
    await page.locator('.turns', { hasText: 'Bo.health 30 →' }).waitFor();
  });

  check('an empty folder becomes a game, whose link another studio opens', async () => {
    const folder = folderWith();
    const page = await open((await served(folder)).address);
    await button(page, 'Start with a duel').click();
    const found = await conclusions(page);
    await eventually(() => expect(readFileSync(join(folder, 'game.fray'), 'utf8')).toContain('scenario'));
    await button(page, 'Share').click();
    const link = await page.getByLabel('The link').inputValue();
    expect(link).toMatch(/^fray-studio:#fray1\./);
    await expectAccessible(page);

    const gallery = await open((await exported()).address);
    const [manual] = await Promise.all([gallery.waitForEvent('popup'), gallery.getByText('Manual').click()]);
    await manual.getByRole('link', { name: 'change the hit' }).click();
    await manual.locator('h2:target', { hasText: 'Damage and healing' }).waitFor();
    await gallery.getByLabel('A shared link').fill(link);
    await expectAccessible(gallery);
    await button(gallery, 'Open the link').click();
    expect(await conclusions(gallery)).toBe(found);
  });
});

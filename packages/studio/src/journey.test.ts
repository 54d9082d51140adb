import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fray } from '@fray/cli/testing';
import { bundledGames, createProject, scenariosFolder } from '@fray/node';
import { describeWithChromium, folderWith } from '@fray/node/testing';
import { unzipSync } from 'fflate';
import { unpackProject } from './project/archive.ts';
import {
  button,
  conclusions,
  downloaded,
  eventually,
  PATIENCE,
  showScreen,
  visitor,
} from './testing/visit.ts';

/** For each game, a change that shows in its first battles. */
const changes = {
  arena: ['Bo.attack', 7],
  squads: ['Soldier.power', 90],
  westeros: ['"Jon Snow".attack', 3],
  deckbuilder: ['Cards.Jab.harm', 12],
  tactics: ['Ysolde.hp', 4],
  cards: ['Player.health', 6],
  encounter: ['Brannock.hp', 2],
  battler: ['Moves.Pyre.power', 5],
  autobattler: ['Boar.attack', 60],
  iron: ['fireball_cost', 30],
  quest: ['Wren.intelligence', 1],
  campaign: ['Grub.attack', 200],
  classics: ['goal', 10],
};
const gallery = JSON.parse(readFileSync(join(scenariosFolder, 'gallery.json'), 'utf8'));

/** As `fray init` writes it, but with few battles and one scenario, in a file that the studio opens first. */
function projectOf({ name, opens }) {
  const folder = folderWith();
  createProject(folder, name);
  const text = readFileSync(join(folder, opens), 'utf8').replace(
    /(^scenario.*\{\n)([^]*?)^\}/m,
    (_, head, body) => `${head}${body.replace(/^ *(runs|precision) .*\n/m, '')}  runs 19\n}`,
  );
  writeFileSync(join(folder, '0.fray'), text);
  return { folder, scenario: /^scenario "(.*)"/m.exec(text)[1] };
}

test('the gallery has every bundled game', () => {
  expect(gallery.map(({ name }) => name).sort()).toEqual(bundledGames().sort());
  expect(Object.keys(changes).sort()).toEqual(bundledGames().sort());
});

describeWithChromium('without a terminal', () => {
  const { served, exported, open } = visitor();
  // To keep the tests short, the games take the two kinds of site in turn.
  const journeys = gallery.flatMap((game, at) =>
    ['served', 'exported']
      .filter((_, kind) => process.env.FRAY_EVERY_JOURNEY || at % 2 === kind)
      .map((kind) => [game.name, kind, game]),
  );

  test.each(journeys)(
    '%s, %s: change a number, see and watch what it did, play on, keep it and share',
    async (name, kind, game) => {
      const { folder, scenario } = projectOf(game);
      const [knob, value] = changes[name];
      const page = await open((await (kind === 'served' ? served : exported)(folder)).address);
      await conclusions(page);

      await page.getByLabel('Find a knob').fill(knob);
      await page.getByLabel(knob, { exact: true }).fill(String(value));
      await page.locator('.effect[data-state=final]').waitFor();
      const battle = /[Bb]attle (\d+)/.exec(await page.locator('.flip').innerText())[1];
      await button(page, 'After').click();
      await button(page, 'To the end').click();
      expect(await page.getByLabel('Battle', { exact: true }).inputValue()).toBe(battle);
      const variant = await page.getByLabel('Variant').evaluateAll((all) => all[0]?.value ?? '1');
      const verdict = await page.locator('.log p').last().innerText();

      await button(page, 'To the start').click();
      await button(page, /^Play as/)
        .first()
        .click();
      await button(page, 'Stop playing').waitFor();
      // In a quest nobody has anything to decide.
      expect(await page.locator('.decision').count()).toBe(Number(name !== 'quest'));
      if (name !== 'quest') {
        await button(page, 'Hint').click();
        await page.locator('.hint').waitFor();
        await eventually(async () => {
          await page
            .locator('.hinted')
            .click({ timeout: 200 })
            .catch(() => {});
          expect(await button(page, 'Undo').isEnabled()).toBe(true);
        });
      }

      await showScreen(page, 'Results');
      await button(page, 'Keep').click();
      await page.getByText(/^Kept in .*\.$/).waitFor();
      await conclusions(page);
      const tables = unzipSync(await downloaded(page, 'All as a zip'));
      await button(page, 'Share').click();
      const shared = unpackProject('the zip', await downloaded(page, 'Download the zip'));
      if (kind === 'served') await page.getByText('Saved to disk').waitFor();

      // What was shared, and what is on disk, must be the game that the page showed.
      const cwd = kind === 'served' ? folder : folderWith(Object.fromEntries(shared.files));
      for (const [path, bytes] of shared.files)
        expect(readFileSync(join(cwd, path)).equals(bytes)).toBe(true);
      await fray(['run', '0.fray', '--scenario', scenario, '--out', 'out', '--workers', '1'], { cwd });
      expect(Object.keys(tables).sort()).toEqual(readdirSync(join(cwd, 'out')).sort());
      for (const [table, bytes] of Object.entries(tables))
        expect(Buffer.from(bytes).toString()).toBe(readFileSync(join(cwd, 'out', table), 'utf8'));
      const { stdout } = await fray(
        ['replay', '0.fray', '--scenario', scenario, '--variant', variant, '--battle', battle],
        { cwd },
      );
      expect(stdout.trim().split('\n').at(-1)).toBe(verdict);
    },
    PATIENCE,
  );
});

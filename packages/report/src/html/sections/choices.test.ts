import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { draft } from '@fray/analysis/testing';
import { load, run, writeReport } from '@fray/node/library';
import { describeWithChromium, folderWith, startChromium } from '@fray/node/testing';

describeWithChromium('the options of a decision', () => {
  test('sort by the heading that is clicked, and stay text', async () => {
    const out = join(folderWith(), 'results');
    const text = draft('set Club.power = 0.2').replace('row Bow', 'row "<script>"');
    const { choices } = await run(load({ text }), { out, runs: 3000, workers: 1, tables: ['choices'] });
    const browser = await startChromium();
    try {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(await writeReport(out)).href);
      const table = page.locator('figure', { hasText: 'Options: reward' });
      const shownBy = async (heading) => {
        await table.getByText(heading, { exact: true }).click();
        return table
          .locator('tbody td:first-child')
          .evaluateAll((cells) =>
            cells
              .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
              .map((cell) => cell.textContent),
          );
      };
      expect(await shownBy('Option')).toEqual(['<script>', 'Axe', 'Club', 'Dart', 'Dud']);
      expect(await shownBy('Offered')).toEqual(
        choices.toSorted((a, b) => b.offered - a.offered).map(({ option }) => option),
      );
      expect((await shownBy('Lead'))[0]).toBe('Club');
    } finally {
      await browser.close();
    }
  });
});

import { inputError, selectScenarios, type Game } from '@fray/game';
import { writeText } from '@fray/parser';
import { AnalysisRun } from '../sampling/analysis-run.ts';
import { banInScenario, type Found } from './ban-scenario.ts';
import type { BanOptions, Bans } from './ban.ts';

const WHAT_IS_BANNED =
  'a ban takes away one option of an action or a pick, an item, or one of several actions or units';

/**
 * Takes each option away from a team in turn, and measures on shared dice how much less often the team wins.
 *
 * @example
 * for (const { option, worth, tier } of (await bans(load('deck.fray'))).bans) console.log(option, worth, tier);
 */
export async function bans(game: Game, options: BanOptions = {}): Promise<Bans> {
  const selected = selectScenarios([game], options.scenario);
  const found: Found = { bans: [], notes: [] };
  await AnalysisRun.run(options, async (analysis) => {
    for (const each of selected) {
      const name = `scenario ${writeText(each.scenario.name)}`;
      if (each.scenario.contest.kind === 'league')
        found.notes.push(`${name} is a league, which is for \`fray meta\``);
      else await banInScenario(each, analysis, options, found);
    }
  });
  if (found.bans.length > 0) return found;
  const only = [options.only ?? []].flat().map((name) => `\`${name}\``);
  const message = `there is ${only.length > 0 ? `no ${only.join(' or ')}` : 'nothing'} to ban in ${game.file}`;
  throw inputError(message, found.notes.length > 0 ? found.notes.join('\n') : WHAT_IS_BANNED);
}

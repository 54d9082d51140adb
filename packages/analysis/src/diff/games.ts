import { DRAW, TIMEOUT, type Build } from '@fray/abi';
import { placeOfLearned, type Program } from '@fray/checker';
import { withPlayerText } from '@fray/compiler';
import { variantCount } from '@fray/engine';
import {
  compileToRun,
  defaultRuns,
  inputError,
  programOf,
  replayCommand,
  selectScenarios,
  type Game,
  type Selected,
} from '@fray/game';
import { writeText } from '@fray/parser';
import { listed } from '@fray/tables';
import type { Change, Difference, FlippedBattle } from '../answers.ts';
import { AnalysisRun } from '../sampling/analysis-run.ts';
import { eachCombination, type VariantGroup } from '../sampling/variant-groups.ts';
import { rankShifts } from './changes.ts';
import { editsBetween } from './edits.ts';
import { comparedGroups } from './figures.ts';
import { matchByName } from './matching.ts';
import { pairedBudget, type ComparisonOptions } from './paired-budget.ts';
import { comparePaired, type Flip } from './paired.ts';

interface Findings {
  changes: Omit<Change, 'distinguishable'>[];
  figures: Omit<Change, 'distinguishable'>[];
  flips: FlippedBattle[];
  notes: string[];
}

export async function diffGames(before: Game, after: Game, options: ComparisonOptions): Promise<Difference> {
  const selected = selectScenarios([before, after], options.scenario).map(({ scenario }) => scenario);
  const byName = (game: Game): Map<string, Selected> =>
    new Map(
      programOf(game)
        .scenarios.filter((scenario) => selected.includes(scenario))
        .map((scenario) => [scenario.name, { game, scenario }]),
    );
  const { pairs, notes } = matchByName(
    byName(before),
    byName(after),
    (name) => `scenario ${writeText(name)}`,
  );
  if (pairs.length === 0) throw inputError(`${before.file} and ${after.file} have no scenario in common`);

  const findings: Findings = { changes: [], figures: [], flips: [], notes };
  await AnalysisRun.run(options, async (analysis) => {
    for (const [old, current] of pairs) await diffScenario(old, current, analysis, options, findings);
  });
  const shared = pairs.filter(([a, b]) => a.scenario.name === b.scenario.name).map(([a]) => a.scenario.name);
  const edits = editsBetween(programOf(before), programOf(after), new Set(shared));
  return {
    paired: true,
    edits,
    ...findings,
    changes: rankShifts(findings.changes),
    figures: rankShifts(findings.figures),
  };
}

async function diffScenario(
  old: Selected,
  current: Selected,
  analysis: AnalysisRun,
  options: ComparisonOptions,
  findings: Findings,
): Promise<void> {
  const { name } = current.scenario;
  await analysis.begin(name);
  const [some, others = []] = [old, current].map(({ game, scenario }) =>
    comparedGroups(programOf(game), scenario),
  );
  const groups = some?.filter((group) => others.includes(group));
  const compile = ({ game, scenario }: Selected, program = programOf(game)): Build =>
    compileToRun(game, scenario, { figures: groups }, program);
  const withOnePlayer = withPlayerOf(current, old);
  if (withOnePlayer)
    findings.notes.push(
      `scenario ${writeText(name)} is played on both sides by the learned player of ${current.game.file}`,
    );
  const [before, after] = [compile(old, withOnePlayer), compile(current)];
  const byTitle = (build: Build): Map<string, VariantGroup> =>
    new Map([...eachCombination(build)].map((group) => [group.title, group]));
  const { pairs, notes } = matchByName(byTitle(before), byTitle(after), (title) => variantOf(name, title));
  findings.notes.push(...notes);

  const pairing = {
    sampler: analysis.samplerOf(current, old),
    seed: analysis.seedOf(current.scenario),
    before,
    after,
    budget: pairedBudget(analysis, options, current.scenario, defaultRuns),
  };
  const lone = { added: new Set<string>(), gone: new Set<string>() };
  let example: FlippedBattle | undefined;
  for (const [earlier, later] of pairs) {
    const { shifts, figures, battles, flipped, flip } = await comparePaired(earlier, later, pairing);
    for (const shift of shifts) findings.changes.push({ scenario: name, ...shift });
    for (const shift of figures.flatMap((each) => each.shifts))
      findings.figures.push({ scenario: name, ...shift });
    for (const fate of ['added', 'gone'] as const)
      for (const each of figures.flatMap((each) => each[fate])) lone[fate].add(each);
    if (battles === 0) findings.notes.push(`${variantOf(name, later.title)} has no pairing on both sides`);
    if (!flip || flipped / battles <= (example?.share ?? 0)) continue;
    example = {
      scenario: name,
      variant: later.title,
      battle: flip.battle,
      share: flipped / battles,
      before: sideOf(flip, 'before', old, before),
      after: sideOf(flip, 'after', current, after),
    };
  }
  if (lone.added.size > 0)
    findings.notes.push(`new in scenario ${writeText(name)}: ${listed([...lone.added])}`);
  if (lone.gone.size > 0)
    findings.notes.push(`gone from scenario ${writeText(name)}: ${listed([...lone.gone])}`);
  // A replay of the earlier side would use its own player.
  if (example && !withOnePlayer) findings.flips.push(example);
}

/** The earlier rules with the later ones' learned player, if they have another or none, so that only the rules differ. */
function withPlayerOf(current: Selected, old: Selected): Program | undefined {
  const [before, after] = [programOf(old.game), programOf(current.game)];
  const [own, text] = [before, after].map(({ playerFile = '', sources }) => sources.get(playerFile));
  const isUsed =
    [old, current].every(({ scenario }) => placeOfLearned(scenario.contest)) &&
    old.scenario.name === current.scenario.name;
  if (!isUsed || text === undefined || text === own) return undefined;
  return withPlayerText(before, text);
}

export function variantOf(scenario: string, title: string): string {
  return `scenario ${writeText(scenario)} ${title === '' ? 'without a sweep' : `with ${title}`}`;
}

function sideOf(
  flip: Flip,
  arm: 'before' | 'after',
  { game, scenario }: Selected,
  build: Build,
): FlippedBattle['before'] {
  const { variant, outcome } = flip[arm];
  const { teams, contenders, index } = variant;
  const place = {
    variant: variantCount(build) > 1 ? index : undefined,
    battle: flip.battle,
    seed: flip.seed,
  };
  const result = outcome < contenders ? `a win for ${teams[outcome]}` : `a loss for ${teams[0]}`;
  const ending = outcome === DRAW ? 'a draw' : outcome === TIMEOUT ? 'a timeout' : result;
  return { ending, replay: replayCommand(game, scenario, place) };
}

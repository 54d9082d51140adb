import { MAX_KEYS } from '@fray/abi';
import type { Expectation, FigurePattern } from '@fray/checker';
import { figureQuantity, figuresMatching, lackOf, patternsIn } from '../sampling/figures.ts';
import { nameOf, quantitiesOf, unitOf, type Quantity } from '../sampling/quantities.ts';
import { emptySample, extend, looksFor, type Budget, type Sample } from '../sampling/sample.ts';
import type { BattleSource } from '../sampling/source.ts';
import { eachCombination, eachVariant, involving, type VariantGroup } from '../sampling/variant-groups.ts';
import { Findings } from './checks.ts';
import { judge, type Ruling } from './judge.ts';
import { risksAt } from './risks.ts';

/** Few, since one battle may take seconds and some expectations are plain at once. */
const FIRST_LOOK = 32;
/** A measure with no sample in this many battles is not waited for. */
const PATIENCE = 65_536;

/** So many battles are played to find all the keys that a line stands for, and at most so many to find any. */
const KEY_SEARCH = { all: 1024, any: 8192 };

export interface Trial {
  source: BattleSource;
  budget: Budget;
  /** The chance of a false failure that this work may add to the suite. */
  risk: number;
}

interface Line {
  expectation: Expectation;
  findings: Findings;
}

/** Judges each expectation in every variant, sampling only until it is clear. */
export async function judgeExpectations(expectations: Expectation[], trial: Trial): Promise<Line[]> {
  const { build } = trial.source;
  const lines = expectations.map((expectation) => ({ expectation, findings: new Findings() }));
  const isOverPairings = ({ expectation: { statistic } }: Line): boolean =>
    build.catalogue.contest === 'league' && statistic.kind === 'win_rate' && statistic.of.kind === 'teams';

  for (const [chosen, groups] of [
    [lines.filter(isOverPairings), eachCombination(build)],
    [lines.filter((line) => !isOverPairings(line)), eachVariant(build)],
  ] as const) {
    if (chosen.length === 0) continue;
    const risk = (trial.risk * chosen.length) / lines.length / groups.count;
    for (const group of groups) await judgeGroup(chosen, group, { ...trial, risk });
  }
  return lines;
}

interface Claim extends Line {
  quantity: Quantity;
  /** The chance of a false failure that it may add. */
  risk: number;
  /** A rare key that turned up late. It may fail, but sampling does not wait for it. */
  isLate?: boolean;
}

/** Gives a function for the claims about the keys that have turned up since it was last asked. */
function keyFinder(line: Line, pattern: FigurePattern, risk: number): (sample: Sample) => Claim[] {
  const seen = new Set<string>();
  return (sample) => {
    const isLate = sample.each > KEY_SEARCH.all && seen.size > 0;
    const found = figuresMatching(sample, pattern).filter(({ name }) => !seen.has(name));
    for (const { name } of found) seen.add(name);
    // How many keys there will be is not known, so each gets the share that the most would leave it.
    return found.map((quantity) => ({ ...line, quantity, risk: risk / MAX_KEYS, isLate }));
  };
}

async function judgeGroup(
  lines: Line[],
  whole: VariantGroup,
  { source, budget, risk }: Trial,
): Promise<void> {
  const stated = lines.flatMap((line) =>
    quantitiesOf(line.expectation.statistic, whole).map((quantity) => ({ ...line, quantity })),
  );
  const riskEach = risk / stated.length;
  let open: Claim[] = stated
    .filter(({ quantity }) => quantity.kind !== 'figure')
    .map((claim) => ({ ...claim, risk: riskEach }));
  const searches = lines.flatMap((line) =>
    patternsIn([line.expectation]).map((pattern) => ({
      line,
      pattern,
      find: keyFinder(line, pattern, riskEach),
      found: 0,
    })),
  );
  const teams = open.flatMap(({ quantity }) => (quantity.kind === 'win_rate' ? [quantity.team] : []));
  const group = whole.variants.length > 1 ? involving(whole, teams) : whole;
  const looks = looksFor(group, budget, FIRST_LOOK);
  const sample = emptySample();
  const settle = ({ findings }: Line, quantity: Quantity, ruling: Ruling): void => {
    const about = { variant: group.title, outcome: nameOf(quantity), unit: unitOf(quantity) };
    findings.add({ ...about, battles: sample.battles, ...ruling });
  };
  for (const look of looks) {
    const searching = searches.filter(
      ({ pattern, found }) =>
        sample.each < (found === 0 ? KEY_SEARCH.any : pattern.isWhole ? 0 : KEY_SEARCH.all),
    );
    const waiting = [...open.filter(({ isLate }) => !isLate), ...searching.map(({ line }) => line)];
    if (waiting.length === 0) break;
    const before = sample.battles;
    await extend(sample, look, group, source);
    for (const findings of new Set(waiting.map((line) => line.findings)))
      findings.battles += sample.battles - before;
    for (const search of searches) {
      const claims = search.find(sample);
      search.found += claims.length;
      open = open.concat(claims);
    }
    open = open.filter((claim) => {
      const risks = risksAt(look, looks, claim.risk);
      const ruling = judge(claim.expectation, claim.quantity, sample, risks);
      const isHopeless = !ruling.estimate && sample.battles >= PATIENCE;
      if (ruling.verdict === 'open' && (claim.isLate || (!risks.isLast && !isHopeless))) return true;
      settle(claim, claim.quantity, ruling);
      return false;
    });
  }
  for (const { line, pattern } of searches.filter(({ found }) => found === 0))
    settle(line, figureQuantity(pattern), {
      verdict: 'open',
      remark: `no battle gave a sample${lackOf(sample, pattern)}`,
    });
}

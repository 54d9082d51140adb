import { figureQuantity, mayStandFor } from '../sampling/figures.ts';
import { evidenceOf, shownInterval, unitOf, type Evidence, type Quantity } from '../sampling/quantities.ts';
import { emptySample, extend, looksFor, type Sample } from '../sampling/sample.ts';
import { eachCombination, type VariantGroup } from '../sampling/variant-groups.ts';
import { Findings } from '../verdicts/checks.ts';
import type { Trial } from '../verdicts/expectations.ts';
import type { Ruling } from '../verdicts/judge.ts';
import { MISS_RISK, risksAt, type Risks } from '../verdicts/risks.ts';
import { allowedMoveOf, outcomesOf, type SavedVariant, type Terms } from './baseline.ts';
import { FINGERPRINT_RISK, fingerprintOf, trialsToVouchFor } from './fingerprint.ts';
import { judgeMove } from './moves.ts';

const FIRST_LOOK = 256;
/** Past this many times the baseline's battles, nearly all the noise that is left is the baseline's. */
const MOST_TIMES_SAVED = 16;
/** A measure has stopped giving samples when this many were due and none came. */
const SAMPLES_DUE = 100;

export interface Comparison {
  findings: Findings;
  /** Variants and outcomes that only one side has. */
  added: Set<string>;
  gone: Set<string>;
}

interface Claim {
  name: string;
  quantity: Quantity;
  saved: Evidence;
  allowed: number;
}

export async function compareWithBaseline(
  variants: SavedVariant[],
  { tolerance, tracked }: Terms,
  trial: Trial,
): Promise<Comparison> {
  const comparison: Comparison = { findings: new Findings(), added: new Set(), gone: new Set() };
  const unmatched = new Map(variants.map((saved) => [saved.title, saved]));
  const matched = new Set<string>();
  const groups = eachCombination(trial.source.build);
  const describe = (title: string): string => (title === '' ? 'the unswept variant' : `variant ${title}`);

  for (const group of groups) {
    const saved = unmatched.get(group.title);
    if (!saved) {
      if (!matched.has(group.title)) comparison.added.add(describe(group.title));
      continue;
    }
    unmatched.delete(group.title);
    matched.add(group.title);
    const quantities = outcomesOf(group, trial.source.build.catalogue);
    for (const pattern of tracked) {
      const names = [...saved.outcomes.keys()].filter((name) => mayStandFor(pattern, name));
      for (const name of names) quantities.set(name, { kind: 'figure', of: pattern.of, name });
      if (names.length === 0) comparison.added.add(figureQuantity(pattern).name);
    }
    for (const name of saved.outcomes.keys()) if (!quantities.has(name)) comparison.gone.add(name);
    const claims = [...quantities].flatMap(([name, quantity]): Claim[] => {
      if (!saved.outcomes.has(name)) comparison.added.add(name);
      const evidence = saved.outcomes.get(name);
      if (!evidence) return [];
      return [
        { name, quantity, saved: evidence, allowed: allowedMoveOf(name, evidence, saved.battles, tolerance) },
      ];
    });
    const risk = trial.risk / groups.count / claims.length;
    await compareGroup(group, saved, claims, { ...trial, risk }, comparison.findings);
  }
  for (const title of unmatched.keys()) comparison.gone.add(describe(title));
  return comparison;
}

async function compareGroup(
  group: VariantGroup,
  { battles: savedBattles, fingerprint, outcomes }: SavedVariant,
  claims: Claim[],
  { source, budget, risk }: Trial,
  findings: Findings,
): Promise<void> {
  const settle = ({ name, quantity, saved, allowed }: Claim, battles: number, ruling: Ruling): void => {
    const about = { variant: group.title, outcome: name, unit: unitOf(quantity) };
    findings.add({ ...about, battles, saved: { value: saved.value, tolerance: allowed }, ...ruling });
  };

  let open = claims;
  const replayed = fingerprint.each * group.variants.length;
  if (fingerprint.each <= (budget.runs ?? budget.maxRuns)) {
    findings.battles += replayed;
    if ((await fingerprintOf(group, fingerprint.each, source, outcomes)) === fingerprint.digest) {
      open = claims.filter((claim) => {
        const trials = (claim.saved.trials * replayed) / savedBattles;
        if (trials < trialsToVouchFor(claim.saved, claim.allowed)) return true;
        settle(claim, replayed, { verdict: 'passed', remark: 'the same battles as when it was saved' });
        return false;
      });
    }
  }

  const enough = Math.ceil((MOST_TIMES_SAVED * savedBattles) / group.variants.length);
  const looks = looksFor(group, { ...budget, maxRuns: Math.min(budget.maxRuns, enough) }, FIRST_LOOK);
  const sample = emptySample();
  for (const look of looks) {
    if (open.length === 0) break;
    await extend(sample, look, group, source);
    const risks = risksAt(look, looks, risk, MISS_RISK - FINGERPRINT_RISK);
    open = open.filter((claim) => {
      const ruling = judgeClaim(claim, sample, savedBattles, risks);
      if (ruling.verdict === 'open' && !risks.isLast) return true;
      const isStarved = ruling.verdict === 'open' && look >= enough;
      const remark = isStarved ? 'the baseline has too few battles to tell; save it again' : ruling.remark;
      settle(claim, sample.battles, { ...ruling, remark });
      return false;
    });
  }
  findings.battles += sample.battles;
}

function judgeClaim(claim: Claim, sample: Sample, savedBattles: number, risks: Risks): Ruling {
  const now = evidenceOf(sample, claim.quantity);
  if (now) {
    const { verdict, estimate } = judgeMove(claim.saved, now, claim.allowed, risks);
    return { verdict, estimate: estimate && shownInterval(sample, claim.quantity, estimate) };
  }
  const due = (sample.battles * claim.saved.trials) / savedBattles;
  return { verdict: due >= SAMPLES_DUE ? 'failed' : 'open', remark: 'no battle gives a sample any more' };
}

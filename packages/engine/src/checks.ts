import { MAX_LEAGUE, type Build, type Diagnostic } from '@fray/abi';
import { Fault } from './failures.ts';
import { Machine } from './machine.ts';
import { describeVariant, pairingVariant, variantCount } from './variants.ts';

const MAX_REPORTED = 100;

/** The faults of a series of attempts, each only the first time that it shows. */
function faultsOf(
  attempts: number,
  attempt: (index: number) => void,
  describe: (fault: Diagnostic, index: number) => Diagnostic,
): Diagnostic[] {
  const found = new Map<string, Diagnostic>();
  for (let index = 0; index < attempts && found.size < MAX_REPORTED; index++) {
    try {
      attempt(index);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const { span, related } = error.diagnostic;
      const key = JSON.stringify([span, related]);
      if (!found.has(key)) found.set(key, describe(error.diagnostic, index));
    }
  }
  return [...found.values()];
}

/** Makes every declared unit once, from a `compileRollCall` build. */
export function rollCall(build: Build): Diagnostic[] {
  const { make } = new Machine(build).exports;
  return faultsOf(
    build.templates.length,
    (index) => make(index + 1),
    (fault) => fault,
  );
}

/** Enters the teams of every variant without playing. */
export function lineupFaults(machine: Machine): Diagnostic[] {
  const { build } = machine;
  const describe = (fault: Diagnostic, variant: number): Diagnostic => {
    const { label } = describeVariant(build, variant);
    return label ? { ...fault, label: `when ${label}, in scenario "${build.catalogue.scenario}"` } : fault;
  };
  // In a league too large to play in full, each entrant meets only the next.
  const entrants = build.variants.league?.rosters.length ?? 0;
  const isLarge = entrants > MAX_LEAGUE;
  const count = variantCount(build) / (isLarge ? entrants - 1 : 1);
  const variantAt = (nth: number): number =>
    isLarge ? pairingVariant(build, Math.floor(nth / entrants), nth % entrants, (nth + 1) % entrants) : nth;
  const attempt = (nth: number): void => {
    machine.select(variantAt(nth));
    machine.exports.enter(build.seed);
  };
  return faultsOf(count, attempt, (fault, nth) => describe(fault, variantAt(nth)));
}

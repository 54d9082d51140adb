import type { Build } from '@fray/abi';
import { describeTactics, layersOf, tacticsBySide, type Scenario, type Tactics } from '@fray/checker';
import { describeVariant, variantCount } from '@fray/engine';

function isLearned(tactics: Tactics): boolean {
  return layersOf(tactics).some(({ kind }) => kind === 'learned');
}

/** The positions of the sides that use `learned` in a variant. A league's are one. */
export function learnersIn({ contest, sweeps }: Scenario, build: Build, variant: number): number[] {
  const { values } = describeVariant(build, variant);
  return tacticsBySide(contest).flatMap((choice, side) => {
    const tactics =
      choice.kind === 'fixed'
        ? choice.value
        : choice.values.find((each) => describeTactics(each) === values[sweeps.indexOf(choice)]);
    return tactics && isLearned(tactics) ? [side] : [];
  });
}

export function variantsThatLearn(scenario: Scenario, build: Build): number[] {
  return Array.from({ length: variantCount(build) }, (_, variant) => variant).filter(
    (variant) => learnersIn(scenario, build, variant).length > 0,
  );
}

/** A variant's label, but for a sweep that says only how this side plays. */
export function labelBeside(
  { contest, sweeps }: Scenario,
  build: Build,
  variant: number,
  side: number,
): string {
  const { values } = describeVariant(build, variant);
  const choices = tacticsBySide(contest);
  const isOwn = (at: number): boolean =>
    choices.every((choice, each) => (choice === sweeps[at]) === (each === side));
  return build.variants.axes.flatMap(({ name }, at) => (isOwn(at) ? [] : `${name}=${values[at]}`)).join('; ');
}

import { BAN_KNOBS, required, type Build, type CauseEntry, type DecisionEntry } from '@fray/abi';
import type { Scenario } from '@fray/checker';
import type { Variant } from '@fray/engine';
import { detailsOf, figuresOf, type FigureTally, type Tally } from '@fray/runner';
import { groupsOf } from '@fray/tables';
import { entrantsOf } from '../sampling/entrants.ts';
import type { Ban } from './ban.ts';

/** Something that a team can be made to do without. */
export interface Candidate extends Pick<Ban, 'among' | 'decision' | 'option'> {
  /** The decisions at which it is barred. */
  at: DecisionEntry[];
  cause?: CauseEntry['kind'];
  isUnit?: boolean;
}

export interface Setup {
  scenario: Scenario;
  build: Build;
  variant: Variant;
  seat: number;
  /** Battles with nothing banned, which show what the team uses. */
  pilot: Tally;
  /** The decisions at which the option is still offered under this ban. */
  offeredUnder(candidate: Candidate): Promise<string[]>;
}

function isSameDecision(one: DecisionEntry, other: DecisionEntry): boolean {
  return one.name === other.name && one.isPick === other.isPick && one.among === other.among;
}

/** Builds number things in their own ways, so each is asked. */
export function knobsFor(build: Build, seat: number, candidate?: Candidate): number[] {
  const { option, at = [], cause, isUnit } = candidate ?? {};
  const own = {
    team: seat,
    cause: Math.max(
      0,
      build.causes.findIndex(({ kind, name }) => kind === cause && name === option),
    ),
    template: build.templates.findIndex(({ name }) => isUnit && name === option) + 1,
  };
  return [
    ...BAN_KNOBS.map((knob) => own[knob]),
    ...build.catalogue.decisions.map((decision) =>
      at.some((each) => isSameDecision(each, decision)) ? decision.options.indexOf(option ?? '') + 1 : 0,
    ),
  ];
}

/** The team's figures of offers, each with its decision's name and its option. */
export function offersIn(tally: Tally, seat: number): FigureTally[] {
  return figuresOf(tally, 'take_rate').filter((figure) => figure.seat === seat && figure.path[1] !== 'none');
}

/**
 * What the team gets by picks is barred at all of them, which takes it out of the game. If the team has it anyway, as
 * with what it starts with, each decision at which it is taken is a question of its own.
 */
async function optionsOf(
  { build, pilot, seat, offeredUnder }: Setup,
  isWanted: (candidate: Candidate) => boolean,
): Promise<Candidate[]> {
  const { decisions } = build.catalogue;
  const offers = offersIn(pilot, seat).flatMap(({ path: [name, option = ''], nonzero }) =>
    decisions
      .filter((each) => each.name === name && each.options.includes(option))
      .map((decision) => ({ decision, option, isTaken: nonzero.battles > 0 })),
  );
  const candidates: Candidate[] = [];
  for (const ofOption of groupsOf(offers, ({ decision, option }) =>
    JSON.stringify([decision.among, option]),
  ).values()) {
    const {
      option,
      decision: { among },
    } = required(ofOption[0]);
    const seen = ofOption.map(({ decision }) => decision);
    const taken = ofOption.filter(({ isTaken }) => isTaken).map(({ decision }) => decision);
    if (!isWanted({ among, decision: '', option, at: seen })) continue;
    const isPicked = seen.some(({ isPick }) => isPick);
    const whole = {
      among,
      decision: '',
      option,
      at: decisions.filter((each) => each.among === among && each.isPick === isPicked),
    };
    const isUsedToo = isPicked && seen.some(({ isPick }) => !isPick);
    if (!isUsedToo || (await offeredUnder(whole)).length === 0) candidates.push(whole);
    else
      candidates.push(
        ...taken.map((decision) => ({ ...whole, decision: decision.name, at: [decision] })).filter(isWanted),
      );
  }
  return candidates;
}

/** An action with options is weighed by those, and a team's only action or unit is worth everything. */
function othersOf({ scenario, build, variant, seat, pilot }: Setup): Candidate[] {
  const team = variant.teams[seat];
  const several = (names: string[]): string[] => (new Set(names).size > 1 ? [...new Set(names)] : []);
  const used = detailsOf(pilot).units.flatMap((unit) => (unit.team === team ? unit.actions : []));
  const actions = several(used.map(({ action }) => action).sort()).filter(
    (name) => !build.catalogue.decisions.some((each) => !each.isPick && each.name === name),
  );
  const units = several(
    entrantsOf(scenario).flatMap(({ roster, team: owner }) =>
      owner === team ? roster.entries.map(({ template }) => template.name) : [],
    ),
  );
  const items = build.causes.filter(({ kind }) => kind === 'item').map(({ name }) => name);
  const named = (among: string, option: string): Candidate => ({ among, decision: '', option, at: [] });
  return [
    ...items.map((name): Candidate => ({ ...named('items', name), cause: 'item' })),
    ...actions.map((name): Candidate => ({ ...named('actions', name), cause: 'action' })),
    ...units.map((name): Candidate => ({ ...named('units', name), isUnit: true })),
  ];
}

/** `only` may name an option, what it is among, or a decision. */
export async function candidatesIn(setup: Setup, only: readonly string[]): Promise<Candidate[]> {
  const isWanted = ({ among, option, at }: Candidate): boolean =>
    only.length === 0 || [among, option, ...at.map(({ name }) => name)].some((name) => only.includes(name));
  const options = await optionsOf(setup, isWanted);
  const isNew = ({ cause, option }: Candidate): boolean =>
    cause !== 'item' || !options.some((each) => each.option === option);
  return [...options, ...othersOf(setup).filter((each) => isWanted(each) && isNew(each))];
}

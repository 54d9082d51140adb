import {
  MAX_BATCH,
  required,
  type Addresses,
  type Axis,
  type BuildData,
  type Catalogue,
  type LevelMap,
  type Players,
  type SuspensionLayout,
  type TeamName,
  type TemplateEntry,
  type TerrainMap,
  type Variants,
} from '@fray/abi';
import {
  describeConstant,
  describeTactics,
  giversOf,
  lifeOf,
  sidesOf,
  type Constant,
  type Contest,
  type Fixed,
  type Level,
  type Named,
  type Program,
  type Sweep,
  type SweepOf,
  type Template,
} from '@fray/checker';
import { boardLayout } from './battle/board.ts';
import { takesAdvice } from './battle/deliberation.ts';
import { drawInput, leagueSeat, rosterId } from './battle/lineups.ts';
import { missionId } from './battle/missions.ts';
import { maxRounds } from './battle/rounds.ts';
import { levelId } from './battle/stages.ts';
import { playersInPlay, tacticsId } from './battle/tactics.ts';
import { sharedRowCount } from './battle/tallies.ts';
import type { Context } from './emit/context.ts';
import { idInput, valueInput } from './emit/inputs.ts';
import { stepLayout } from './entry/stops.ts';
import { banKnobs } from './figures/bans.ts';
import { decisionEntries } from './figures/decisions.ts';
import type { Module } from './ir/ir.ts';
import { CONTROL_START } from './layout/cells.ts';
import { isJourney, playingTeamsOf } from './plan.ts';
import { networkCode } from './players/network-code.ts';

const DUNGEON = { name: 'Dungeon' };
/** What beats a side that plays alone. */
const NOBODY = { name: 'The game' };

function labelOfConstant(constant: Constant): number | string {
  if (constant.kind === 'number') return constant.value;
  return 'value' in constant && typeof constant.value === 'object' && 'name' in constant.value
    ? constant.value.name
    : describeConstant(constant);
}

function axisOf(c: Context, sweep: Sweep): Axis {
  const axis = <T>(
    of: SweepOf<string, T>,
    idOf: (c: Context, value: T) => number,
    labelOf: (value: T) => string,
  ): Axis => {
    const { id, values } = idInput(c, of, () => of.values.map((value) => idOf(c, value)));
    return { name: of.name, labels: of.values.map(labelOf), input: id, values };
  };
  const nameOf = ({ name }: Named): string => name;
  switch (sweep.kind) {
    case 'values': {
      const { id, values } = valueInput(c, sweep);
      if (!Array.isArray(sweep.values))
        return { name: sweep.name, input: id, values: sweep.values, labels: undefined };
      return { name: sweep.name, input: id, values, labels: sweep.values.map(labelOfConstant) };
    }
    case 'rosters':
      return axis(sweep, rosterId, nameOf);
    case 'tactics':
      return axis(sweep, tacticsId, describeTactics);
    case 'levels':
      return axis(sweep, levelId, nameOf);
    case 'missions':
      return axis(sweep, missionId, nameOf);
  }
}

function teamNames(c: Context, contest: Contest | undefined): TeamName[] {
  const nameOf = (choice: Fixed<Named> | Sweep): TeamName =>
    choice.kind === 'fixed' ? { name: choice.value.name } : { axis: c.plan.sweeps.indexOf(choice) };
  const names: TeamName[] = sidesOf(contest).map(({ roster }) =>
    roster.kind === 'random' ? { name: roster.set.name } : nameOf(roster),
  );
  if (!contest) names.push({ name: 'Team' });
  if (contest?.kind === 'league') names.push({ seat: 0 }, { seat: 1 });
  if (contest?.kind === 'send') names.push(nameOf(contest.mission));
  if (contest?.kind === 'train') names.push({ name: contest.tavern.name });
  if (names.length === c.teamCount) return names;
  return [...names, playingTeamsOf(contest) === c.teamCount ? DUNGEON : NOBODY];
}

function drawInputs(c: Context, contest: Contest | undefined): Variants['derived'] {
  return sidesOf(contest).flatMap(({ roster }) => {
    const varies = roster.kind === 'random' && roster.set.varies;
    if (!varies) return [];
    const { id, values } = drawInput(c, varies);
    return [{ input: id, axes: varies.sweeps.map((sweep) => c.plan.sweeps.indexOf(sweep)), values }];
  });
}

export function variantsOf(c: Context): Variants {
  const contest = c.plan.trial?.contest;
  const seats =
    contest?.kind === 'league'
      ? ([leagueSeat(c, contest.entrants, 0), leagueSeat(c, contest.entrants, 1)] as const)
      : undefined;
  return {
    axes: c.plan.sweeps.map((sweep) => axisOf(c, sweep)),
    league: seats && { inputs: [seats[0].id, seats[1].id], rosters: seats[0].values },
    derived: drawInputs(c, contest),
    knobs: [...c.plan.knobs.map((knob) => valueInput(c, knob).id), ...banKnobs(c)],
    teams: teamNames(c, contest),
    contenders: isJourney(contest) ? 1 : contest?.kind === 'league' ? 2 : playingTeamsOf(contest),
  };
}

function appearance(template: Template, part: 'glyph' | 'remains'): string | undefined {
  return giversOf(template).find((giver) => giver[part] !== undefined)?.[part];
}

export function templateEntries(c: Context): TemplateEntry[] {
  return c.facts.templates.all().map((template) => ({
    name: template.name,
    span: template.span,
    class: template.class.name,
    mortal: lifeOf(template.class) !== undefined,
    glyph: appearance(template, 'glyph'),
    remains: appearance(template, 'remains'),
    labels: [
      ...new Map(
        giversOf(template)
          .toReversed()
          .flatMap(({ labels }) => [...labels]),
      ),
    ],
  }));
}

function terrainOf({ rules, levels }: Program, level: Level): TerrainMap | undefined {
  const usual = rules.terrain?.usual;
  if (!usual) return undefined;
  const glyphs = new Map([...levels, level].flatMap(({ terrainGlyphs = [] }) => [...terrainGlyphs]));
  return {
    kinds: usual.of.members.map((member) => ({ name: member.name, glyph: glyphs.get(member) })),
    usual: usual.index,
    tiles:
      level.terrain?.map((id) => (id ? id - 1 : usual.index)) ??
      new Uint32Array(level.floor.length).fill(usual.index),
  };
}

function mapOf(program: Program, level: Level): LevelMap {
  const { name, width, height, floor, occupants, entrances } = level;
  const glyphs = occupants.map(({ x, y, template }) => ({
    x,
    y,
    glyph: appearance(template, 'glyph') ?? '?',
    unit: template.name,
  }));
  return {
    name,
    width,
    height,
    floor,
    glyphs,
    entrances,
    isHex: program.rules.grid === 6,
    terrain: terrainOf(program, level),
  };
}

export function catalogueOf(c: Context): Catalogue {
  const { trial, sweeps, measures } = c.plan;
  const contest = trial?.contest;
  const randomSides = sidesOf(contest).flatMap(({ roster }, side) => {
    if (roster.kind !== 'random') return [];
    const { name, pool, rosters } = roster.set;
    const positions = new Map(pool.map((template, at) => [template, at]));
    const members = rosters.map(({ entries }) =>
      entries.flatMap(({ template, count }) =>
        Array<number>(c.settings.numberOf(count) ?? 1).fill(required(positions.get(template))),
      ),
    );
    return [{ side, set: name, units: pool.map((template) => template.name), rosters: members }];
  });
  return {
    scenario: trial?.name ?? '',
    contest: contest?.kind ?? 'team',
    maxRounds: maxRounds(c),
    swept: sweeps.map(({ name }) => name),
    measures: measures.map(({ name }) => name),
    records: c.program.records,
    actions: c.causes.all.slice(0, c.causes.actionCount).map(({ name }) => name),
    trueOrFalse: [
      ...measures.filter(({ value }) => value.type.kind === 'bool').map(({ name }) => name),
      ...c.program.trueOrFalseRecords,
    ],
    entrants: contest?.kind === 'league' ? contest.entrants.map(({ name }) => name) : [],
    randomSides,
    levels: c.facts.levels.all().map((level) => mapOf(c.program, level)),
    readsRounds: c.facts.features.has('rounds'),
    reactsToEnd: c.facts.features.has('on end'),
    figures: [...c.plan.figures],
    decisions: decisionEntries(c),
    retries: c.facts.features.has('retries'),
    looksAhead: (['lookahead', 'search', 'learned'] as const).some((each) => c.facts.features.has(each)),
  };
}

function suspensionLayout(c: Context, { trails }: Module): SuspensionLayout {
  const { control } = c.cells;
  const stacks = [
    [c.map.scratch, control.scratch],
    [c.map.spills, control.spills],
    [c.map.choices, control.choices],
    [c.map.snapshots, control.snapshots],
    [c.map.roundStart, control.roundStartSize],
    [c.map.script, control.scriptLength],
  ] as const;
  return {
    deciders: c.map.deciders.start,
    suspended: control.suspended.offset,
    answer: control.answer.offset,
    fixedParts: [{ start: CONTROL_START, end: CONTROL_START + control.record.size }, trails],
    stacks: stacks.map(([{ start }, size]) => ({ start, sizeAt: size.offset })),
  };
}

export function addressesOf(c: Context, module: Module): Addresses {
  const { map, cells } = c;
  const ownRows = (map.units.end - map.units.start) / map.units.stride;
  return {
    data: map.data,
    battleIndex: cells.control.battleIndex.offset,
    rounds: cells.control.rounds.offset,
    verbosity: cells.control.verbosity.offset,
    results: {
      outcomes: map.outcomes.start,
      rounds: map.rounds.start,
      measures: map.measures.start,
      drawn: map.drawn.start,
      capacity: MAX_BATCH,
    },
    tallies: c.plan.tallies
      ? {
          start: map.tallies.start,
          rowSize: map.tallies.stride,
          sharedRows: sharedRowCount(c),
          ownRows,
        }
      : undefined,
    teams: { start: map.teams.start, stride: map.teams.stride },
    unitTemplate: cells.unit.template.offset,
    saved: map.saved.start,
    board: boardLayout(c),
    suspension: takesAdvice(c) ? suspensionLayout(c, module) : undefined,
    stepping: c.plan.dice === 'asked' ? stepLayout(c) : undefined,
  };
}

export function playersOf(c: Context): Pick<BuildData, 'players'> {
  const { features } = c.facts;
  const span = playersInPlay(c).find(({ mind }) => mind === 'optimal')?.span;
  const players: Players = {
    families: c.families,
    ownGoals: [...c.plan.goals.keys()],
    searches: features.has('search'),
    learned: features.has('learned') ? { player: undefined, network: networkCode() } : undefined,
    optimal: span && { span, survey: undefined },
  };
  return players.searches || players.learned || players.optimal ? { players } : {};
}

import {
  CAUSE_TALLIES,
  required,
  UNIT_TALLIES,
  type Build,
  type TallyRows,
  type TemplateEntry,
} from '@fray/abi';
import type { Machine } from './machine.ts';
import { distinctNames } from './names.ts';
import type { UnitTally } from './results.ts';
import { teamsOf } from './variants.ts';

const RULES = '(rules)';

/** Where each count is within a row, or within a cause's part of it. */
function offsetsOf<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, at) => [name, at])) as Record<Name, number>;
}

const PER_UNIT = offsetsOf(UNIT_TALLIES);
const PER_CAUSE = offsetsOf(CAUSE_TALLIES);

type CauseCounts = Record<(typeof CAUSE_TALLIES)[number], number>;

class Row {
  private readonly floats: Float64Array;
  private readonly first: number;

  constructor({ floats }: Machine, { start, rowSize }: TallyRows, position: number) {
    this.floats = floats;
    this.first = (start + position * rowSize) / 8;
  }

  /** V8 boxes whatever comes out of an array of floats, in every object that it is put in, unless it is made whole. */
  count(offset: number): number {
    const count = this.floats[this.first + offset] ?? 0;
    return (count | 0) === count ? count | 0 : count;
  }

  /** Visits the causes that have any count, and leaves their counts at 0. */
  takeCauses(causes: number, visit: (cause: number, counts: CauseCounts) => void): void {
    const { floats } = this;
    const width = CAUSE_TALLIES.length;
    const start = this.first + UNIT_TALLIES.length;
    // A large game's rows are mostly zeros, whose pages cost nothing as long as they are not written to.
    for (let at = start, end = start + causes * width; at < end; at++) {
      if (floats[at] === 0) continue;
      const cause = Math.floor((at - start) / width);
      at = start + cause * width;
      const offset = at - this.first;
      visit(cause, {
        uses: this.count(offset + PER_CAUSE.uses),
        turnsHeld: this.count(offset + PER_CAUSE.turnsHeld),
        damage: this.count(offset + PER_CAUSE.damage),
        healing: this.count(offset + PER_CAUSE.healing),
      });
      this.clear(at, width);
      at += width - 1;
    }
  }

  clearUnitCounts(): void {
    this.clear(this.first, UNIT_TALLIES.length);
  }

  /** For so few, `fill` takes longer. */
  private clear(from: number, count: number): void {
    for (let at = from; at < from + count; at++) this.floats[at] = 0;
  }
}

/** Empties the row too. */
function takeRow(
  { causes }: Build,
  row: Row,
  team: string,
  unit: string,
  template: TemplateEntry | undefined,
): UnitTally {
  // V8 copies a literal that has others inside it by a slow path.
  const actions: UnitTally['actions'] = [];
  const statuses: UnitTally['statuses'] = [];
  const reactions = { damage: 0, healing: 0 };
  const tally: UnitTally = {
    team,
    unit,
    class: template?.class ?? '',
    mortal: template?.mortal ?? false,
    entered: row.count(PER_UNIT.entered),
    survived: row.count(PER_UNIT.survived),
    lifeLeft: row.count(PER_UNIT.lifeLeft),
    damageDealt: 0,
    damageTaken: row.count(PER_UNIT.damageTaken),
    healingDone: 0,
    healingReceived: row.count(PER_UNIT.healingReceived),
    kills: row.count(PER_UNIT.kills),
    turns: row.count(PER_UNIT.turns),
    turnsLost: row.count(PER_UNIT.turnsLost),
    actions,
    statuses,
    reactions,
  };
  row.clearUnitCounts();
  row.takeCauses(causes.length, (id, { uses, turnsHeld, damage, healing }) => {
    const { kind, name = '' } = causes[id] ?? {};
    tally.damageDealt += damage;
    tally.healingDone += healing;
    if (kind === 'action') actions.push({ action: name, uses, damage, healing });
    else if (kind === 'status') statuses.push({ status: name, applied: uses, turnsHeld, damage, healing });
    else {
      reactions.damage += damage;
      reactions.healing += healing;
    }
  });
  return tally;
}

interface NamedRow {
  row: Row;
  team: number;
  name: string;
  template: TemplateEntry | undefined;
}

/** Those from one position on that a unit has entered. The search ends after `gap` in a row that none has. */
function usedRows(machine: Machine, rows: TallyRows, from: number, count: number, gap = count): NamedRow[] {
  const used: NamedRow[] = [];
  for (let at = from, last = from + gap; at < from + count && at <= last; at++) {
    const row = new Row(machine, rows, at);
    if (row.count(PER_UNIT.entered) === 0) continue;
    const template = machine.build.templates[row.count(PER_UNIT.template) - 1];
    used.push({ row, team: row.count(PER_UNIT.team), name: template?.name ?? '', template });
    last = at + 1 + gap;
  }
  return used;
}

/** Empties every row, whichever variants have added to them. */
export function dropUnitTallies(machine: Machine): void {
  const { addresses, causes } = machine.build;
  const rows = addresses.tallies;
  if (!rows) return;
  const used = usedRows(machine, rows, 1, rows.sharedRows + rows.ownRows).map(({ row }) => row);
  for (const row of [new Row(machine, rows, 0), ...used]) {
    row.clearUnitCounts();
    row.takeCauses(causes.length, () => {});
  }
}

/** Reads the rows that the code has been adding to, and empties them. */
export function takeUnitTallies(machine: Machine): UnitTally[] {
  const { build } = machine;
  const rows = build.addresses.tallies;
  if (!rows) return [];
  // Seats of a side drawn at random lie between the others, and are tallied among the shared rows.
  const gap = build.catalogue.randomSides.reduce((sum, { rosters }) => sum + (rosters[0]?.length ?? 0), 0);
  const named = usedRows(machine, rows, 1 + rows.sharedRows, rows.ownRows, gap);
  const names = distinctNames(named.map(({ name }) => name));
  named.forEach((each, at) => (each.name = names[at] ?? ''));
  const shared = usedRows(machine, rows, 1, rows.sharedRows);
  if (shared.length > 0) {
    const taken = new Set(named.map(({ team, name }) => `${team} ${name}`));
    for (const each of shared)
      named.push(taken.has(`${each.team} ${each.name}`) ? { ...each, name: `${each.name} (joined)` } : each);
  }
  if (named.some(({ team }, at) => at > 0 && team < required(named[at - 1]).team))
    named.sort((a, b) => a.team - b.team);
  const teams = teamsOf(build, machine.selection.variant);
  const tallies = named.map(({ row, team, name, template }) =>
    takeRow(build, row, teams[team] ?? '', name, template),
  );
  const rules = takeRow(build, new Row(machine, rows, 0), '', RULES, undefined);
  if (rules.damageDealt + rules.healingDone > 0) tallies.push(rules);
  return tallies;
}

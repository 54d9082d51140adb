import { CAUSE_TALLIES, UNIT_TALLIES, type Build, type TallyRows, type TemplateEntry } from '@fray/abi';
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

  count(offset: number): number {
    return this.floats[this.first + offset] ?? 0;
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
      visit(cause, {
        uses: floats[at + PER_CAUSE.uses] ?? 0,
        turnsHeld: floats[at + PER_CAUSE.turnsHeld] ?? 0,
        damage: floats[at + PER_CAUSE.damage] ?? 0,
        healing: floats[at + PER_CAUSE.healing] ?? 0,
      });
      for (let offset = 0; offset < width; offset++) floats[at + offset] = 0;
    }
  }

  clearUnitCounts(): void {
    this.floats.fill(0, this.first, this.first + UNIT_TALLIES.length);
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
    actions: [],
    statuses: [],
    reactions: { damage: 0, healing: 0 },
  };
  row.clearUnitCounts();
  row.takeCauses(causes.length, (id, { uses, turnsHeld, damage, healing }) => {
    const { kind, name = '' } = causes[id] ?? {};
    tally.damageDealt += damage;
    tally.healingDone += healing;
    if (kind === 'action') tally.actions.push({ action: name, uses, damage, healing });
    else if (kind === 'status')
      tally.statuses.push({ status: name, applied: uses, turnsHeld, damage, healing });
    else {
      tally.reactions.damage += damage;
      tally.reactions.healing += healing;
    }
  });
  return tally;
}

/** Reads the rows that the code has been adding to, and empties them. */
export function takeUnitTallies(machine: Machine): UnitTally[] {
  const { build } = machine;
  const rows = build.addresses.tallies;
  if (!rows) return [];
  const teams = teamsOf(build, machine.selection.variant);
  const used = (from: number, to: number): Row[] => {
    const found = [];
    for (let at = from; at < to; at++) {
      const row = new Row(machine, rows, at);
      if (row.count(PER_UNIT.entered) > 0) found.push(row);
    }
    return found;
  };
  const templateOf = (row: Row): TemplateEntry | undefined =>
    build.templates[row.count(PER_UNIT.template) - 1];

  // Seats of a side drawn at random lie between the others, and are tallied among the shared rows.
  const firstOwn = 1 + rows.sharedRows;
  const gap = build.catalogue.randomSides.reduce((sum, { rosters }) => sum + (rosters[0]?.length ?? 0), 0);
  let end = firstOwn;
  for (let at = firstOwn; at < firstOwn + rows.ownRows && at <= end + gap; at++) {
    if (new Row(machine, rows, at).count(PER_UNIT.entered) > 0) end = at + 1;
  }
  const own = used(firstOwn, end);
  const names = distinctNames(own.map((row) => templateOf(row)?.name ?? ''));
  const named = own.map((row, at) => ({ row, team: row.count(PER_UNIT.team), name: names[at] ?? '' }));
  let taken: Set<string> | undefined;
  used(1, firstOwn).forEach((row) => {
    taken ??= new Set(named.map(({ team, name }) => `${team} ${name}`));
    const [team, name] = [row.count(PER_UNIT.team), templateOf(row)?.name ?? ''];
    named.push({ row, team, name: taken.has(`${team} ${name}`) ? `${name} (joined)` : name });
  });
  if (named.some(({ team }, at) => team < (named[at - 1]?.team ?? 0))) named.sort((a, b) => a.team - b.team);
  const tallies = named.map(({ row, team, name }) =>
    takeRow(build, row, teams[team] ?? '', name, templateOf(row)),
  );
  const rules = takeRow(build, new Row(machine, rows, 0), '', RULES, undefined);
  return rules.damageDealt + rules.healingDone > 0 ? [...tallies, rules] : tallies;
}

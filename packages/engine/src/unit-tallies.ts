import { CAUSE_TALLIES, UNIT_TALLIES, type Build, type TallyRows, type TemplateEntry } from '@fray/compiler';
import type { Machine } from './machine.ts';
import { distinctNames } from './names.ts';
import type { UnitTally } from './results.ts';
import { describeVariant } from './variants.ts';

const RULES = '(rules)';

/** Where each count is within a row, or within a cause's part of it. */
function offsetsOf<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, at) => [name, at])) as Record<Name, number>;
}

const PER_UNIT = offsetsOf(UNIT_TALLIES);
const PER_CAUSE = offsetsOf(CAUSE_TALLIES);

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

  countFor(cause: number, offset: number): number {
    return this.count(UNIT_TALLIES.length + cause * CAUSE_TALLIES.length + offset);
  }
}

function tallyOf(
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
  const granted: number[] = [];
  causes.forEach(({ kind, actions }, id) => {
    if (kind !== 'class' && row.countFor(id, PER_CAUSE.uses) > 0) granted.push(...actions);
  });
  causes.forEach(({ kind, name }, id) => {
    const [uses, turnsHeld] = [row.countFor(id, PER_CAUSE.uses), row.countFor(id, PER_CAUSE.turnsHeld)];
    const [damage, healing] = [row.countFor(id, PER_CAUSE.damage), row.countFor(id, PER_CAUSE.healing)];
    tally.damageDealt += damage;
    tally.healingDone += healing;
    if (kind === 'action') {
      if (uses + damage + healing > 0 || template?.actions.includes(id) || granted.includes(id))
        tally.actions.push({ action: name, uses, damage, healing });
    } else if (kind === 'status') {
      if (uses + turnsHeld + damage + healing > 0)
        tally.statuses.push({ status: name, applied: uses, turnsHeld, damage, healing });
    } else {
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
  const { teams } = describeVariant(build, machine.variant);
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
  const named = own.map((row, at) => ({ row, name: names[at] ?? '' }));
  for (const row of used(1, firstOwn)) {
    const name = templateOf(row)?.name ?? '';
    const clashes = named.some(
      (other) => other.name === name && other.row.count(PER_UNIT.team) === row.count(PER_UNIT.team),
    );
    named.push({ row, name: clashes ? `${name} (joined)` : name });
  }
  const tallies = named
    .sort((a, b) => a.row.count(PER_UNIT.team) - b.row.count(PER_UNIT.team))
    .map(({ row, name }) =>
      tallyOf(build, row, teams[row.count(PER_UNIT.team)] ?? '', name, templateOf(row)),
    );
  const rules = tallyOf(build, new Row(machine, rows, 0), '', RULES, undefined);
  machine.bytes.fill(0, rows.start, rows.start + end * rows.rowSize);
  return rules.damageDealt + rules.healingDone > 0 ? [...tallies, rules] : tallies;
}

import type { Build, TallyRows, TemplateEntry } from '@fray/compiler';
import type { Machine } from './machine.ts';
import { distinctNames } from './names.ts';
import type { UnitTally } from './results.ts';
import { describeVariant } from './variants.ts';

const RULES = '(rules)';

interface Row {
  count(name: TallyRows['perUnit'][number]): number;
  countFor(cause: number, name: TallyRows['perCause'][number]): number;
}

function rowAt({ floats }: Machine, { start, rowSize, perUnit, perCause }: TallyRows, position: number): Row {
  const first = (start + position * rowSize) / 8;
  return {
    count: (name) => floats[first + perUnit.indexOf(name)] ?? 0,
    countFor: (cause, name) =>
      floats[first + perUnit.length + cause * perCause.length + perCause.indexOf(name)] ?? 0,
  };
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
    entered: row.count('entered'),
    survived: row.count('survived'),
    lifeLeft: row.count('lifeLeft'),
    damageDealt: 0,
    damageTaken: row.count('damageTaken'),
    healingDone: 0,
    healingReceived: row.count('healingReceived'),
    kills: row.count('kills'),
    turns: row.count('turns'),
    turnsLost: row.count('turnsLost'),
    actions: [],
    statuses: [],
    reactions: { damage: 0, healing: 0 },
  };
  const granted = causes.flatMap(({ kind, actions }, id) =>
    kind !== 'class' && row.countFor(id, 'uses') > 0 ? actions : [],
  );
  causes.forEach(({ kind, name }, id) => {
    const [uses, turnsHeld] = [row.countFor(id, 'uses'), row.countFor(id, 'turnsHeld')];
    const [damage, healing] = [row.countFor(id, 'damage'), row.countFor(id, 'healing')];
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
  const used = (from: number, to: number): Row[] =>
    Array.from({ length: to - from }, (_, at) => rowAt(machine, rows, from + at)).filter(
      (row) => row.count('entered') > 0,
    );
  const templateOf = (row: Row): TemplateEntry | undefined => build.templates[row.count('template') - 1];

  // Seats of a side drawn at random lie between the others, and are tallied among the shared rows.
  const firstOwn = 1 + rows.sharedRows;
  const gap = build.catalogue.randomSides.reduce((sum, { rosters }) => sum + (rosters[0]?.length ?? 0), 0);
  let end = firstOwn;
  for (let at = firstOwn; at < firstOwn + rows.ownRows && at <= end + gap; at++) {
    if (rowAt(machine, rows, at).count('entered') > 0) end = at + 1;
  }
  const own = used(firstOwn, end);
  const names = distinctNames(own.map((row) => templateOf(row)?.name ?? ''));
  const named = own.map((row, at) => ({ row, name: names[at] ?? '' }));
  for (const row of used(1, firstOwn)) {
    const name = templateOf(row)?.name ?? '';
    const clashes = named.some(
      (other) => other.name === name && other.row.count('team') === row.count('team'),
    );
    named.push({ row, name: clashes ? `${name} (joined)` : name });
  }
  const tallies = named
    .sort((a, b) => a.row.count('team') - b.row.count('team'))
    .map(({ row, name }) => tallyOf(build, row, teams[row.count('team')] ?? '', name, templateOf(row)));
  const rules = tallyOf(build, rowAt(machine, rows, 0), '', RULES, undefined);
  machine.bytes.fill(0, rows.start, rows.start + end * rows.rowSize);
  return rules.damageDealt + rules.healingDone > 0 ? [...tallies, rules] : tallies;
}

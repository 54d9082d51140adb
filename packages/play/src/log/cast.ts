import type { FieldView, ShownView } from '@fray/abi';
import type { TeamView, UnitView } from '@fray/engine';
import { logLine, type LogLine } from './line.ts';
import { listText, shownFacts } from './shown.ts';
import { amount, duration, spoken } from './wording.ts';

/** How much to say of a unit: its pools; its stats too; labels, job and items as well; or even its vars. */
export type Detail = 'condition' | 'numbers' | 'full' | 'working';

function valueText(field: FieldView): string {
  const limit = field.max === undefined ? '' : `/${amount(field.max)}`;
  if (field.length !== undefined) return `[${field.length === 0 ? '' : listText(field)}]`;
  const value = amount(field.value);
  return `${/^[^([]*, /.test(value) ? `[${value}]` : value}${limit}`;
}

function fieldText(field: FieldView): string {
  return `${spoken(field.name)} ${valueText(field)}`;
}

const isIndexed = (field: FieldView): boolean => field.name.endsWith(']');
const family = (field: FieldView): string => field.name.replace(/\[.*/s, '');
const blanks = new Set(['0', '0/0', 'false', 'none', '[]']);

/** With fewer keys than this to a value, naming them reads better than `others`. */
const manyAlike = 4;

/** A key that is not named is 0, unless the list ends in `others`. */
function entriesText(kin: FieldView[]): string {
  const entry = (field: FieldView): string =>
    `${field.name.slice(family(field).length + 1, -1)} ${valueText(field)}`;
  const counts = new Map<string, number>();
  for (const text of kin.map(valueText)) counts.set(text, (counts.get(text) ?? 0) + 1);
  const [commonest = '', count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  const filled = kin.filter((field) => !blanks.has(valueText(field)));
  if (filled.length === 0) return `all ${commonest}`;
  if (filled.length < kin.length || count < manyAlike) return filled.map(entry).join(', ');
  const unusual = kin.filter((field) => valueText(field) !== commonest).map(entry);
  return [...unusual, `${unusual.length > 0 ? 'others' : 'all'} ${commonest}`].join(', ');
}

/** A line for each value held per key: `bag: rope 2, torch 1`. Only `working` has those that are all 0. */
export function indexedFacts(unit: UnitView, detail: 'numbers' | 'working'): string[] {
  const fields = unit.fields.filter(isIndexed);
  return [...new Set(fields.map(family))].flatMap((name) => {
    const kin = fields.filter((field) => family(field) === name);
    const isBlank = kin.every((field) => blanks.has(valueText(field)));
    return isBlank && detail === 'numbers' ? [] : [`${spoken(name)}: ${entriesText(kin)}`];
  });
}

export function statusText({ status, stacks, left, per }: UnitView['statuses'][number]): string {
  const count = stacks > 1 ? ` x ${stacks}` : '';
  return `${status}${count}${left === undefined || !per ? '' : ` (${duration(left, per)} left)`}`;
}

/** Stats held per key are many and mostly alike, so only those that differ from the commonest are told. */
function telling(fields: FieldView[]): FieldView[] {
  return fields.filter((field) => {
    if (!isIndexed(field)) return true;
    const kin = fields.filter((other) => family(other) === family(field));
    return kin.filter((other) => other.value === field.value).length * 2 <= kin.length;
  });
}

/** Those that are not among the fields already told. */
function alsoShown(shown: ShownView[], told: FieldView[]): string[] {
  return shownFacts(shown.filter(({ name }) => !told.some((field) => field.name === name)));
}

/** A unit's numbers, what it shows, its job, items and statuses, as phrases. `numbers` and `working` leave out `indexedFacts`. */
export function unitFacts(unit: UnitView, detail: Detail): string[] {
  const fields = unit.fields.filter(({ role }) =>
    detail === 'condition' ? role === 'life' || role === 'pool' : role !== 'var' || detail === 'working',
  );
  const told =
    detail === 'numbers' || detail === 'working'
      ? fields.filter((field) => !isIndexed(field))
      : telling(fields);
  const full = detail === 'full' || detail === 'working';
  return [
    ...(unit.alive ? [] : ['dead']),
    ...(unit.benched ? ['benched'] : []),
    ...(unit.alive || full ? told.map(fieldText) : []),
    ...(unit.alive ? alsoShown(unit.shown, told) : []),
    ...(full ? unit.labels.map(([label, text]) => `${spoken(label)} ${text}`) : []),
    ...(full && unit.job ? [`job ${unit.job}`] : []),
    ...(full && unit.items.length > 0 ? [`wears ${unit.items.join(' + ')}`] : []),
    ...unit.statuses.map(statusText),
  ];
}

function unitText(unit: UnitView, detail: Detail): string {
  const title =
    detail === 'full' && !unit.name.startsWith(unit.class) ? `${unit.name} (${unit.class})` : unit.name;
  const facts = unitFacts(unit, detail);
  return facts.length > 0 ? `${title}: ${facts.join(', ')}` : title;
}

export function teamFacts(team: TeamView): string[] {
  const told = team.fields.filter((field) => field.role !== 'var');
  return [...told.map(fieldText), ...alsoShown(team.shown, told)];
}

function teamText(team: TeamView): string {
  const stats = teamFacts(team);
  return stats.length > 0 ? `${team.name}: ${stats.join(', ')}` : team.name;
}

/** A team and its members. A team that is just one unit gets one line. */
function teamLines(team: TeamView, members: UnitView[], detail: Detail): LogLine[] {
  const lines = (depth: number): LogLine[] =>
    members.flatMap((unit) => {
      const tone = unit.alive ? 'plain' : 'aside';
      const indexed = detail === 'working' ? indexedFacts(unit, detail) : [];
      return [
        logLine(unitText(unit, detail), tone, depth),
        ...indexed.map((text) => logLine(text, tone, depth + 1)),
      ];
    });
  const title = teamText(team);
  return members.length === 1 && members[0]?.name === title ? lines(0) : [logLine(title), ...lines(1)];
}

export function withoutShown<Owner extends UnitView | TeamView>(owner: Owner): Owner {
  return { ...owner, shown: [] };
}

/** Every team that has members, or the first `limit` teams. */
export function castLines(teams: TeamView[], units: UnitView[], detail: Detail, limit = Infinity): LogLine[] {
  return teams.slice(0, limit).flatMap((team, position) => {
    const members = units.filter((unit) => unit.team === position);
    return members.length > 0 || position === 0 ? teamLines(team, members, detail) : [];
  });
}

import type { FieldView, TeamView, UnitView } from '@fray/engine';
import { logLine, type LogLine } from './line.ts';
import { amount, duration, spoken } from './wording.ts';

/** How much to say of a unit: its pools; its stats too; labels, job and items as well; or even its vars. */
export type Detail = 'condition' | 'numbers' | 'full' | 'working';

function fieldText(field: FieldView): string {
  const limit = field.max === undefined ? '' : `/${amount(field.max)}`;
  const value = amount(field.value);
  return `${spoken(field.name)} ${/^[^([]*, /.test(value) ? `[${value}]` : value}${limit}`;
}

export function statusText({ status, stacks, left, per }: UnitView['statuses'][number]): string {
  const count = stacks > 1 ? ` x ${stacks}` : '';
  return `${status}${count}${left === undefined || !per ? '' : ` (${duration(left, per)} left)`}`;
}

/** Stats held per key are many and mostly alike, so only those that differ from the commonest are told. */
function telling(fields: FieldView[]): FieldView[] {
  const family = (field: FieldView): string => field.name.replace(/\[.*/s, '');
  return fields.filter((field) => {
    if (!field.name.endsWith(']')) return true;
    const kin = fields.filter((other) => family(other) === family(field));
    return kin.filter((other) => other.value === field.value).length * 2 <= kin.length;
  });
}

/** A unit's numbers, job, items and statuses, as a list of phrases. */
export function unitFacts(unit: UnitView, detail: Detail): string[] {
  const fields = unit.fields.filter(({ role }) =>
    detail === 'condition' ? role === 'life' || role === 'pool' : role !== 'var' || detail === 'working',
  );
  const full = detail === 'full' || detail === 'working';
  return [
    ...(unit.alive ? [] : ['dead']),
    ...(unit.benched ? ['benched'] : []),
    ...(unit.alive || full ? telling(fields).map(fieldText) : []),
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

function teamText(team: TeamView): string {
  const stats = team.fields.filter((field) => field.role !== 'var').map(fieldText);
  return stats.length > 0 ? `${team.name}: ${stats.join(', ')}` : team.name;
}

/** A team and its members. A team that is just one unit gets one line. */
function teamLines(team: TeamView, members: UnitView[], detail: Detail): LogLine[] {
  const lines = (depth: number): LogLine[] =>
    members.map((unit) => logLine(unitText(unit, detail), unit.alive ? 'plain' : 'aside', depth));
  const title = teamText(team);
  return members.length === 1 && members[0]?.name === title ? lines(0) : [logLine(title), ...lines(1)];
}

/** Every team that has members, or the first `limit` teams. */
export function castLines(teams: TeamView[], units: UnitView[], detail: Detail, limit = Infinity): LogLine[] {
  return teams.slice(0, limit).flatMap((team, position) => {
    const members = units.filter((unit) => unit.team === position);
    return members.length > 0 || position === 0 ? teamLines(team, members, detail) : [];
  });
}

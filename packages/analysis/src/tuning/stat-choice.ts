import type { Build } from '@fray/abi';
import { classTemplate, missionsOf, type Program, type Scenario, type Template } from '@fray/checker';
import { writeName } from '@fray/parser';
import { statsOf, unitStats, type Stat } from './stat-steps.ts';
import { isSameTarget } from './targets.ts';

/** What can be weighed in a scenario. */
export interface Weighable {
  /** Those of the teams, and what `tune` lines name. */
  own: Stat[];
  /** Those of the other units that can enter, such as the foes of a mission or a level. */
  met: Stat[];
  cells: Stat[];
}

function templatesIn(program: Program, build: Build): Template[] {
  const declared = new Map(program.templates.map((template) => [template.name, template]));
  const classes = new Map(program.classes.map((each) => [each.name, each]));
  return build.templates.flatMap(({ name }) => {
    const bare = classes.get(name);
    return declared.get(name) ?? (bare ? classTemplate(bare) : []);
  });
}

function cellsOf({ enumerations }: Program): Stat[] {
  return enumerations.flatMap((table) =>
    table.members.flatMap((row) =>
      table.columns
        .filter((column) => !column.isDice && row.cells.get(column)?.kind === 'number')
        .map((column): Stat => {
          const name = [table, row, column].map((part) => writeName(part.name)).join('.');
          return { name, target: { kind: 'cell', row, column }, teams: [], seats: new Set(), isSwept: false };
        }),
    ),
  );
}

export function weighableIn(program: Program, scenario: Scenario, build: Build): Weighable {
  const own = statsOf(scenario);
  const names = new Set(own.map(({ name }) => name));
  const isNew = ({ name }: Stat): boolean => !names.has(name);
  const tuned = scenario.tunes.map(({ target }) => target);
  const isUntuned = ({ target }: Stat): boolean => !tuned.some((each) => isSameTarget(each, target));
  return {
    own,
    met: templatesIn(program, build).flatMap(unitStats).filter(isNew),
    cells: cellsOf(program).filter(isUntuned),
  };
}

/** What a misspelt name may have meant. */
export function namesIn({ own, met, cells }: Weighable): string[] {
  const columns = cells.flatMap(({ target }) =>
    target.kind === 'cell' ? `${writeName(target.row.of.name)}.*.${writeName(target.column.name)}` : [],
  );
  return [...new Set([...[...own, ...met, ...cells].map(({ name }) => name), ...columns])];
}

/** `*` stands for any run of characters within one part of a name. */
function fitsPart(pattern: string, part: string): boolean {
  const [head = '', ...pieces] = pattern.split('*');
  const tail = pieces.pop();
  if (tail === undefined) return part === head;
  let from = head.length;
  for (const piece of pieces) {
    const at = part.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return part.startsWith(head) && part.endsWith(tail) && from <= part.length - tail.length;
}

/** Split at the dots that are outside quotes. */
function partsOf(name: string): string[] {
  return (name.match(/(?:"[^"]*"|[^."])+/g) ?? []).map((part) => part.replaceAll('"', ''));
}

function fitsAt(patterns: string[], parts: string[], start: number): boolean {
  const fits = (pattern: string, at: number): boolean => fitsPart(pattern, parts[start + at] ?? '');
  return patterns.length > 0 && start >= 0 && start + patterns.length <= parts.length && patterns.every(fits);
}

/** A stat is named by all of its name, by its start or by its end. */
function namesStat(wanted: string, name: string): boolean {
  const [bare = '', part = ''] = [name, wanted].map((text) => text.replaceAll('"', ''));
  if (bare === part || bare.startsWith(`${part}.`) || bare.endsWith(`.${part}`)) return true;
  const [patterns, parts] = [partsOf(wanted), partsOf(name)];
  return fitsAt(patterns, parts, 0) || fitsAt(patterns, parts, parts.length - patterns.length);
}

/** A cell is named from its table on, or by its row and column, so that `power` and `*.power` mean only units. */
function namesCell(wanted: string, parts: string[]): boolean {
  const patterns = partsOf(wanted);
  const isHeadPlain = !patterns[0]?.includes('*');
  if (patterns.length === 2 && isHeadPlain && fitsAt(patterns, parts, 1)) return true;
  return (isHeadPlain || patterns.length === 3) && fitsAt(patterns, parts, 0);
}

/** The stats that these names and patterns mean. Without any, those of the teams, and of the units met in a mission. */
export function chooseStats(
  { own, met, cells }: Weighable,
  scenario: Scenario,
  wanted: readonly string[],
): Stat[] {
  if (wanted.length === 0) return missionsOf(scenario.contest).length > 0 ? [...own, ...met] : own;
  const texts = wanted.map((text) => text.normalize());
  const isWantedCell = ({ target }: Stat): boolean =>
    target.kind === 'cell' &&
    texts.some((text) => namesCell(text, [target.row.of.name, target.row.name, target.column.name]));
  return [
    ...[...own, ...met].filter(
      (stat) => texts.some((text) => namesStat(text, stat.name)) || isWantedCell(stat),
    ),
    ...cells.filter(isWantedCell),
  ];
}

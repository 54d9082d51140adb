import {
  writeName,
  writeText,
  type UnitDeclaration,
  type UnitMember,
  type UnitsDeclaration,
} from '@fray/parser';
import { schedule } from '../context/agenda.ts';
import { didYouMean, listed, quote, report, type Context } from '../context/context.ts';
import { findGlobal } from '../context/globals.ts';
import { noteReference } from '../context/symbols.ts';
import { hasDefault } from '../declarations/fields.ts';
import { type Class, type Field, type Template } from '../program/index.ts';
import { attributesOf, plainStats, type Attribute } from './attributes.ts';
import { nameAt, splitCell } from './cells.ts';
import {
  complain,
  complainOfCell,
  excuseNamesIn,
  leavingOutHint,
  openDataFile,
  readingHint,
  rowName,
  shown,
  widthCheck,
} from './data-file.ts';
import { noteKeys, withoutNamesakes, type NamedRow } from './row-names.ts';
import { selectRows } from './select.ts';
import { fold, isBlank, looseLookup, widthOf, type Row, type SheetCell } from './sheet.ts';
import { findLayout, isHeading } from './unit-columns.ts';
import { classesIn, otherColumns, spellingOf, type Layout, type UnitFile } from './unit-file.ts';
import { memberReader, type MemberReader } from './unit-members.ts';
import { statColumn, type StatColumn } from './unit-values.ts';

/** How the rows of one class are read. */
interface Plan {
  width: number;
  columns: { at: number; attribute: Attribute | undefined; read?: MemberReader; stat?: StatColumn }[];
  /** The stats that have no default. */
  needs: string[];
}

interface UnitRow extends NamedRow {
  unit: UnitDeclaration;
  plan: Plan;
}

/** Has a unit declared for each sound row, and gives it the row's stats. */
export function readUnits(
  context: Context,
  declaration: UnitsDeclaration,
  declare: (unit: UnitDeclaration) => Template,
): void {
  const file = openUnitFile(context, declaration);
  const layout = file && findLayout(file);
  let units: UnitRow[] = [];
  if (file && layout) {
    const plans = new Map(classesIn(file, layout).map((owner) => [owner, planFor(file, layout, owner)]));
    const fits = layout.headings
      ? widthCheck(file, { header: file.header, body: file.body }, layout.headings.length)
      : () => true;
    for (const row of file.body) {
      const unit = fits(row) && readRow(file, layout, plans, row);
      if (unit) units.push(unit);
      else excuseNamesIn(file, [row]);
    }
    units = withoutNamesakes(file, units, layout.nameAt);
    noteKeys(file, units, 'template');
    if (!layout.headings && file.mistakes === 0) noteOrder(file, plans);
  } else if (file) excuseNamesIn(file, file.body);
  else context.incomplete = true;
  if (!file || file.mistakes > 0) context.broken.add(declaration.name.text);
  const templates = units.map(({ unit }) => declare(unit));
  const eachStat = (visit: (stat: StatColumn, unit: Template, cell: SheetCell, row: Row) => void): void =>
    units.forEach(({ row, plan }, index) => {
      for (const { at, stat } of plan.columns) {
        const [cell, unit] = [row.cells[at], templates[index]];
        if (stat && cell && unit && !isBlank(cell)) visit(stat, unit, cell, row);
      }
    });
  eachStat((stat, unit) => stat.reserve(unit));
  schedule(context, 'bodies', () => eachStat((stat, unit, cell, row) => stat.give(unit, cell, row)));
}

function openUnitFile(context: Context, declaration: UnitsDeclaration): UnitFile | undefined {
  const { className, path, columns } = declaration.source;
  const defaultClass = className && findGlobal(context, className, ['class'])?.value;
  const data = openDataFile(context, declaration.source);
  if (!data || (className && !defaultClass)) return undefined;
  if (context.program.classes.length === 0) {
    const hint = 'Declare one, or `use` a ruleset.';
    if (!context.incomplete) report(context, path.span, 'there is no class for these units to be', { hint });
    return undefined;
  }
  const attributes = new Map(context.program.classes.map((owner) => [owner, attributesOf(context, owner)]));
  const findClass = looseLookup(context.program.classes);
  const stated = new Set(columns?.flatMap(({ names }) => names.map(({ text }) => fold(text))));
  const parts = selectRows(data, {
    isHeading: (text) => isHeading(attributes, text) || stated.has(fold(text)),
    isValue: (text) => findClass(text) !== undefined,
    meaningOf: (text) => spellingOf({ attributes }, fold(text)),
  });
  if (!parts) return undefined;
  if (parts.body.length > 0) return { ...data, ...parts, declaration, defaultClass, findClass, attributes };
  report(context, parts.header?.span ?? path.span, `${quote(path.text)} has a header but no units`);
  return undefined;
}

/** Undefined if no row of this class can be read, which is then reported once. */
function planFor(file: UnitFile, layout: Layout, owner: Class): Plan | undefined {
  const attributes = file.attributes.get(owner);
  const stats = plainStats(owner);
  const where = file.header?.span ?? file.source.path.span;
  const width =
    layout.headings?.length ??
    stats.length + Number(layout.nameAt >= 0) + Number(layout.classAt !== undefined);
  const known = file.mistakes;
  const columns = otherColumns(layout, width).flatMap((at, position): Plan['columns'] => {
    const heading = layout.headings ? (layout.headings[at] ?? []) : [fold(stats[position]?.name ?? '')];
    const [attribute, rival] = heading.flatMap((part) => attributes?.get(part) ?? []);
    if (attribute?.kind === 'field') noteHeadingOf(file, at, attribute.field);
    if (attribute && rival) {
      complain(
        file,
        where,
        `${owner.name} has both ${quote(attribute.name)} and ${quote(rival.name)}, so they cannot share a column`,
      );
    }
    if (!attribute) return heading.length > 0 ? [{ at, attribute }] : [];
    return attribute.kind === 'field'
      ? [{ at, attribute, stat: statColumn(file, owner, attribute) }]
      : [{ at, attribute, read: memberReader(file, attribute) }];
  });

  const needs = stats.filter((field) => !hasDefault(owner, field)).map(({ name }) => name);
  const absent = needs.filter((name) => !columns.some(({ attribute }) => attribute?.name === name));
  if (absent.length > 0) {
    complain(
      file,
      where,
      `there is no column for ${listed(absent.map(quote))}, which every ${owner.name} must be given`,
      { hint: file.header && readingHint(absent[0] ?? '') },
    );
  }
  return file.mistakes === known ? { width, columns, needs } : undefined;
}

/** Lets an editor follow a stat into the heading, or the `columns` line, that names it. */
function noteHeadingOf(file: UnitFile, at: number, field: Field): void {
  const cell = file.header?.cells[at];
  const parts = file.source.columns?.[at]?.names ?? (cell ? splitCell(cell, /[^/]+/g) : []);
  const part = parts.find(({ text }) => fold(text) === fold(field.name));
  if (part) noteReference(file.context, part.span, field);
}

function readRow(
  file: UnitFile,
  layout: Layout,
  plans: Map<Class, Plan | undefined>,
  row: Row,
): UnitRow | undefined {
  const classCell = layout.classAt === undefined ? undefined : row.cells[layout.classAt];
  const owner = classOf(file, row, classCell);
  const plan = owner && plans.get(owner);
  const name = plan && rowName(file, row, layout.nameAt);
  if (!owner || !plan || !name) return undefined;
  const extra = row.cells.slice(plan.width).find((cell) => cell.text !== '');
  if (extra) {
    const stats = plainStats(owner).map((field) => field.name);
    return complain(file, extra.span, `row ${row.number} has more cells than ${owner.name} has stats`, {
      hint: `With no header, they fill ${listed(stats.map(quote)) || 'nothing'}. Add a header or a \`columns\` line to say otherwise.`,
    });
  }

  const known = file.mistakes;
  const members: UnitMember[] = [];
  const given = new Set<string | undefined>();
  for (const { at, attribute, read, stat } of plan.columns) {
    const cell = row.cells[at];
    if (!cell || isBlank(cell)) continue;
    given.add(attribute?.name);
    if (stat) stat.read(cell, row);
    else if (read) members.push(...(read(cell, row) ?? []));
    else if (!/^0([.,]0*)?$/.test(cell.text)) {
      const heading = listed((layout.headings?.[at] ?? []).map(quote), 'or');
      complain(file, cell.span, `row ${row.number}: ${owner.name} has no ${heading}`, {
        hint: 'Leave this cell empty.',
      });
    }
  }
  const lacking = plan.needs.filter((stat) => !given.has(stat));
  if (lacking.length > 0) {
    const heading =
      file.header?.cells[plan.columns.find(({ attribute }) => attribute?.name === lacking[0])?.at ?? -1];
    complain(file, row.span, `row ${row.number} does not give ${listed(lacking.map(quote))}`, {
      hint: heading && leavingOutHint(heading.text, ''),
    });
  }
  if (file.mistakes > known) return undefined;
  const parent = nameAt(classCell?.span ?? row.span, owner.name);
  return {
    row,
    name,
    plan,
    unit: { kind: 'unit', span: row.span, name: nameAt(name.span, name.text), parent, members },
  };
}

function classOf(file: UnitFile, row: Row, cell: SheetCell | undefined): Class | undefined {
  if (!cell || cell.text === '') {
    return file.defaultClass ?? complain(file, row.span, `row ${row.number} has no class`);
  }
  const heading = file.defaultClass && !file.source.columns && file.header?.cells[row.cells.indexOf(cell)];
  const passing = heading
    ? ` If this column holds none, add ${quote(`reading _ from ${writeText(heading.text)}`)}.`
    : '';
  const names = (): string[] => file.context.program.classes.map((each) => each.name);
  return (
    file.findClass(cell.text) ??
    complainOfCell(file, row, cell, `there is no class ${shown(cell)}`, {
      label: didYouMean(file.context, cell.text, names),
      hint: `The classes are ${listed(names())}.${passing}`,
    })
  );
}

function noteOrder(file: UnitFile, plans: Map<Class, Plan | undefined>): void {
  const width = widthOf(file.body);
  const orders = [...plans].flatMap(([owner, plan]) => {
    const stats = (plan?.columns ?? [])
      .filter(({ at }) => at < width)
      .map(({ attribute }) => attribute?.name);
    return stats.length > 0 ? [`${writeName(owner.name)}: ${stats.join(', ')}`] : [];
  });
  if (orders.length === 0) return;
  file.context.diagnostics.push({
    severity: 'note',
    message: `with no header, the numbers fill each class's stats in declared order`,
    span: file.body[0]?.span,
    hint: `${orders.join('; ')}. A header or a \`columns\` line says otherwise.`,
  });
}

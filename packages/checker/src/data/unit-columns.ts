import { writeName, type ColumnDeclaration as ColumnSyntax } from '@fray/parser';
import { howMany, listed } from '../context/context.ts';
import type { Class } from '../program/index.ts';
import type { Attributes } from './attributes.ts';
import { complain } from './data-file.ts';
import { looksNumeric } from './numbers.ts';
import { namesRowsOf } from './row-names.ts';
import { fold, type SheetCell } from './sheet.ts';
import {
  allNames,
  headingOf,
  isAttribute,
  noteHeading,
  partsOf,
  reportUnknown,
  valuesByColumn,
  type Layout,
  type UnitFile,
} from './unit-file.ts';
import { checkHeader } from './unit-header.ts';

const NAME_HEADINGS = ['name', 'charactername', 'unitname', 'heroname', 'fullname'];
const VAGUE_NAME_HEADINGS = ['character', 'unit', 'hero', 'player', 'creature'];
const CLASS_HEADINGS = ['class', 'characterclass', 'unitclass', 'classname'];
const VAGUE_CLASS_HEADINGS = ['type', 'charactertype', 'unittype', 'kind'];
const IDENTITY_HEADINGS = [NAME_HEADINGS, VAGUE_NAME_HEADINGS, CLASS_HEADINGS, VAGUE_CLASS_HEADINGS].flat();

export function isHeading(attributes: Map<Class, Attributes>, text: string): boolean {
  return (
    IDENTITY_HEADINGS.includes(fold(text)) || partsOf(text).some((part) => isAttribute(attributes, part))
  );
}

/** Undefined after a mistake. */
export function findLayout(file: UnitFile): Layout | undefined {
  const { columns } = file.source;
  const known = file.mistakes;
  const layout = columns ? statedLayout(file, columns) : guessedLayout(file);
  if (layout && layout.classAt === undefined && !file.defaultClass) {
    const classes = file.context.program.classes.map((each) => writeName(each.name));
    complain(file, file.source.path.span, 'this file does not say which class its units are', {
      hint: `Add a \`class\` column, or give them all one with \`as Class\`: ${listed(
        classes.map((name) => `\`as ${name}\``),
        'or',
      )}.`,
    });
  } else if (layout && !columns && file.header) checkHeader(file, file.header, layout);
  return file.mistakes === known ? layout : undefined;
}

function statedLayout(file: UnitFile, columns: ColumnSyntax[]): Layout | undefined {
  const place = (word: string): number =>
    columns.findIndex(({ names }) => names.some(({ text }) => fold(text) === word));
  const [nameAt, classAt] = [place('name'), place('class')];
  const whole = { ...file.declaration.span, start: columns[0]?.span.start ?? file.declaration.span.start };
  if (nameAt < 0 && !file.source.namedBy) return complain(file, whole, 'one of the columns must be `name`');
  if (file.header && file.header.cells.length > columns.length) {
    const message = `this names ${howMany(columns.length, 'column')}, but the file has ${file.header.cells.length}`;
    return complain(file, whole, message, { hint: 'Write `_` for a column to pass over.' });
  }
  const seen = new Set<string>();
  const headings = columns.map(({ names }, at) =>
    (at === nameAt || at === classAt ? [] : names).map(({ text, span }) => {
      if (!isAttribute(file.attributes, fold(text))) reportUnknown(file, text, span, allNames(file));
      noteHeading(file, seen, text, span);
      return fold(text);
    }),
  );
  return { nameAt, classAt: classAt < 0 ? undefined : classAt, headings };
}

function guessedLayout(file: UnitFile): Layout | undefined {
  const { header, body } = file;
  const values = valuesByColumn(body);
  const columns = Array.from({ length: header?.cells.length ?? values.length }, (_, at) => {
    const heading = header?.cells[at]?.text ?? '';
    return { at, heading: fold(heading), gives: headingOf(file, heading), cells: values[at] ?? [] };
  });
  const headed = (among: typeof columns, headings: string[]): (typeof columns)[number] | undefined =>
    among.find((column) => headings.includes(column.heading));
  const share = (cells: SheetCell[], test: (text: string) => unknown): number =>
    cells.filter((cell) => test(cell.text)).length / Math.max(1, cells.length);

  const named = headed(columns, NAME_HEADINGS);
  const free = columns.filter((column) => column !== named && column.gives.length === 0);
  const [likeliest] = free
    .map((column) => ({ column, share: share(column.cells, file.findClass) }))
    .filter((each) => each.share > 0 && columns.length > 1)
    .sort((a, b) => b.share - a.share);
  // A column that a clause uses has another purpose, unless it holds nothing but classes.
  const heading = likeliest && header?.cells[likeliest.column.at];
  const enough = heading && file.spokenFor.has(heading) ? 1 : 0.5;
  const classColumn =
    headed(free, CLASS_HEADINGS) ??
    (likeliest && (likeliest.share >= enough || !file.defaultClass) ? likeliest.column : undefined) ??
    (file.defaultClass ? undefined : headed(free, VAGUE_CLASS_HEADINGS));

  const rest = free.filter((column) => column !== classColumn);
  const worded = rest.find(({ cells }) => cells[0] && !cells[0].items && share(cells, looksNumeric) < 0.5);
  const subjects = [
    file.declaration.name.text,
    file.defaultClass?.name ?? '',
    'monster',
    'enemy',
    'creature',
    'card',
  ];
  const headingsBut = (nameAt: number): string[][] | undefined =>
    header && columns.map(({ at, gives }) => (at === nameAt || at === classColumn?.at ? [] : gives));
  if (file.source.namedBy) return { nameAt: -1, classAt: classColumn?.at, headings: headingsBut(-1) };
  const nameColumn =
    named ??
    rest.find(({ heading }) => namesRowsOf(heading, subjects)) ??
    headed(rest, VAGUE_NAME_HEADINGS) ??
    worded;
  const first = header ?? body[0];
  if (!nameColumn) {
    return complain(file, first?.span ?? file.source.path.span, 'no column holds the names of the units', {
      hint: 'Add a column headed `name`, or say which make it up with `named by "heading"`.',
    });
  }
  const isUnsplit = (text: string): boolean =>
    /\d[\s:/]+\d/.test(text) || text.split(/[\s:]+/, 9).some(file.findClass);
  if (
    columns.length === 1 &&
    first &&
    share(nameColumn.cells, (text) => /[\s:]\d+$/.test(text) && isUnsplit(text)) > 0.5
  ) {
    return complain(file, first.span, 'the columns of this file cannot be told apart', {
      hint: 'Separate them with commas, semicolons or tabs.',
    });
  }
  return { nameAt: nameColumn.at, classAt: classColumn?.at, headings: headingsBut(nameColumn.at) };
}

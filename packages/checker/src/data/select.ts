import { required } from '@fray/abi';
import { writeName, writeText, type ColumnReading, type DataSource, type Text } from '@fray/parser';
import { quote, warn } from '../context/context.ts';
import { complain, holdsOneValue, shown, widthCheck, type DataFile, type Parts } from './data-file.ts';
import { rowTest } from './filters.ts';
import { splitAtHeader, type Vocabulary } from './header.ts';
import { columnAt, findColumn, type NamedColumn } from './headings.ts';
import { numberIn, timesPowerOfTen } from './numbers.ts';
import { fold, isBlank, type Row, type SheetCell } from './sheet.ts';

/** The header and rows of a file as its `where`, `reading`, `named by` and `key` leave them. Undefined after a mistake. */
export function selectRows(file: DataFile, vocabulary: Vocabulary): Parts | undefined {
  const mentioned = new Set(headingsIn(file.source).map(({ text }) => fold(text)));
  const found = splitAtHeader(file, {
    ...vocabulary,
    isHeading: (text) => vocabulary.isHeading(text) || mentioned.has(fold(text)),
  });
  file.header = found.header;
  const hasClauses = mentioned.size > 0 || file.source.namedBy;
  const parts = hasClauses && found.body.length > 0 ? applyClauses(file, found, vocabulary) : found;
  file.header = parts?.header;
  if (parts) warnOfPercentHeadings(file, parts, vocabulary);
  return parts;
}

function headingsIn({ where, reading, namedBy = [], key }: DataSource): Text[] {
  return [
    ...[...where, ...reading].map(({ heading }) => heading),
    ...namedBy.filter((part) => part !== 'row'),
    ...(key ? [key] : []),
  ];
}

function applyClauses(file: DataFile, found: Parts, vocabulary: Vocabulary): Parts | undefined {
  const { where, reading, namedBy, key, columns } = file.source;
  if (columns && reading[0])
    return complain(file, reading[0].span, '`columns` names every column, so `reading` has nothing to add');
  const header = found.header ?? statedHeader(file);
  const named = new Map(
    headingsIn(file.source).map((text) => [text, findColumn(file, { ...found, header }, text)]),
  );
  if (file.mistakes > 0) return undefined;
  const column = (text: Text): NamedColumn => required(named.get(text));
  for (const each of named.values()) if (each?.heading) file.spokenFor.add(each.heading);

  // A row whose cells have slipped cannot be judged by them.
  const fits = header ? widthCheck(file, found, columns?.length ?? header.cells.length) : () => true;
  const tests = where.map((filter) => rowTest(file, filter, column(filter.heading), found.body));
  const read = header && reading.length > 0 ? columnsAsRead(file, header, column, vocabulary) : undefined;
  const body = found.body.flatMap((row, at): Row[] => {
    if (!fits(row) || !tests.every((test) => test(row))) return [];
    // A name may be text in some rows and an object in others, as in `named by "name", "name.str"`.
    const name = namedBy
      ?.map((part): SheetCell =>
        part === 'row' ? { text: String(at + 1), span: row.span } : column(part).cellIn(row),
      )
      .filter(({ keys }) => !keys || namedBy.length === 1);
    if (name?.every((cell) => holdsOneValue(file, row, cell, 'a part of the name')) === false) return [];
    const cells = read ? read.map((each) => each.cellIn(row)) : row.cells;
    return [
      {
        ...row,
        cells,
        width: cells.length,
        name: name && joined(name, row),
        key: key && column(key).cellIn(row),
      },
    ];
  });
  if (body.length === 0)
    return file.mistakes === 0 && where[0]
      ? complain(file, where[0].span, 'no row passes this `where`')
      : undefined;
  const cells = read?.flatMap(({ heading }) => heading ?? []);
  return {
    header: found.header && cells ? { ...found.header, cells, width: cells.length } : found.header,
    body,
  };
}

/** What `columns` says, for the other clauses to refer to. */
function statedHeader({ source: { columns, path } }: DataFile): Row | undefined {
  const cells = columns?.map(({ names, span }) => ({ text: names.map(({ text }) => text).join('/'), span }));
  return cells && { number: 0, cells, width: cells.length, span: path.span };
}

/** The file's own columns, but for those that `reading` takes or replaces, and then those of `reading`. */
function columnsAsRead(
  file: DataFile,
  header: Row,
  column: (text: Text) => NamedColumn,
  vocabulary: Vocabulary,
): NamedColumn[] {
  const { reading } = file.source;
  const taken = new Set(reading.map(({ heading }) => column(heading).heading));
  const meaningOf = (text: string): string => vocabulary.meaningOf?.(text) ?? fold(text);
  const targets = new Set(reading.flatMap(({ target }) => (target ? meaningOf(target.text) : [])));
  // A row's name may also be a label or a reference.
  const isReplaced = (cell: SheetCell): boolean =>
    targets.has(meaningOf(cell.text)) ||
    (taken.has(cell) && (fold(cell.text) !== 'name' || isPassedOver(cell)));
  const isPassedOver = (cell: SheetCell): boolean =>
    reading.some(({ target, heading }) => !target && column(heading).heading === cell);
  return [
    ...header.cells.flatMap((cell, at) => (isReplaced(cell) ? [] : columnAt(header, at))),
    ...reading.flatMap((each) =>
      each.target ? { heading: each.target, cellIn: readerOf(file, each, column(each.heading)) } : [],
    ),
  ];
}

function readerOf(
  file: DataFile,
  { inPercent }: ColumnReading,
  { cellIn }: NamedColumn,
): NamedColumn['cellIn'] {
  if (!inPercent) return cellIn;
  return (row) => {
    const cell = cellIn(row);
    if (isBlank(cell) || cell.fault || /[%％]$/.test(cell.text)) return cell;
    const reading = numberIn(cell, file.marks);
    if (reading?.kind === 'number') return { ...cell, number: timesPowerOfTen(reading.value, -2) };
    const fault = {
      message: `${shown(cell)} cannot be read in percent`,
      hint: 'Such a column holds plain numbers.',
    };
    return reading ? cell : { ...cell, fault };
  };
}

function joined(parts: SheetCell[], row: Row): SheetCell {
  const filled = parts.filter((cell) => !isBlank(cell));
  return { text: filled.map(({ text }) => text).join(' '), span: filled[0]?.span ?? row.span };
}

/** 25 under `armour %` may be meant as 25 or as 0.25. A `reading` says which. */
function warnOfPercentHeadings(file: DataFile, { header, body }: Parts, vocabulary: Vocabulary): void {
  for (const [at, heading] of (file.source.columns ? [] : (header?.cells ?? [])).entries()) {
    if (!/[%％]/.test(heading.text) || !vocabulary.isHeading(heading.text)) continue;
    const cell = body
      .map(({ cells }) => cells[at])
      .find((each) => each && /^-?[\d.,]*[1-9][\d.,]*$/.test(each.text));
    if (!cell) continue;
    const stat = vocabulary.meaningOf?.(heading.text) ?? fold(heading.text);
    const clause = `reading ${stat.includes('[') ? stat : writeName(stat)} from ${writeText(heading.text)}`;
    warn(
      file.context,
      cell.span,
      `${shown(cell)} under ${shown(heading)} is read as ${cell.text}, not as ${cell.text}%`,
      {
        hint: `Say which is meant after the file's path: ${quote(clause)}, or ${quote(`${clause} in percent`)}.`,
      },
    );
  }
}

import { writeName, writeText } from '@fray/parser';
import { didYouMean, listed, quote, warn } from '../context/context.ts';
import type { Class } from '../program/index.ts';
import { plainStats } from './attributes.ts';
import { complain, noteDefaults, shown } from './data-file.ts';
import { looksNumeric } from './numbers.ts';
import { fold, type Row, type SheetCell } from './sheet.ts';
import { splitAtRemark } from './stat-block.ts';
import {
  allNames,
  classesIn,
  isAttribute,
  noteHeading,
  otherColumns,
  reportUnknown,
  spellingOf,
  valuesByColumn,
  type Layout,
  type UnitFile,
} from './unit-file.ts';

const SERIAL_HEADINGS = ['#', 'id', 'no', 'nr', 'index', 'number', 'row'];
const MAX_LISTED_COLUMNS = 12;

/** A column that is not understood must never leave a stat to its default unnoticed. */
export function checkHeader(file: UnitFile, header: Row, layout: Layout): void {
  const classes = classesIn(file, layout);
  const given = new Set(layout.headings?.flat());
  const gives = (owner: Class, name: string): boolean =>
    [...given].some((heading) => file.attributes.get(owner)?.get(heading)?.name === name);
  const lacking = classes.map((owner) =>
    plainStats(owner)
      .map(({ name }) => name)
      .filter((name) => !gives(owner, name)),
  );
  const candidates = classes
    .flatMap((owner) =>
      [...(file.attributes.get(owner)?.values() ?? [])].filter(({ name }) => !gives(owner, name)),
    )
    .map(({ name }) => name);

  // Whoever writes `reading` has looked at the headings.
  const isSelective = file.source.reading.length > 0;
  const columns = valuesByColumn(file.body);
  const seen = new Set<string>();
  const unused: SheetCell[] = [];
  const vague: SheetCell[] = [];
  const known = file.mistakes;
  for (const at of otherColumns(layout, header.cells.length)) {
    const [cell, heading = []] = [header.cells[at], layout.headings?.[at]];
    const values = columns[at] ?? [];
    if (!cell) continue;
    for (const part of heading) {
      if (isAttribute(file.attributes, part)) noteHeading(file, seen, part, cell.span);
      else reportUnknown(file, part, cell.span, allNames(file));
    }
    if (heading.length === 0 && file.source.reading.some(({ target }) => target === cell)) {
      reportUnknown(file, cell.text, cell.span, allNames(file));
      continue;
    }
    if (heading.length > 0 || values.length === 0 || file.spokenFor.has(cell)) continue;
    const isSerial = cell.text === '' ? at === 0 : SERIAL_HEADINGS.includes(fold(cell.text));
    const isNumbers = values.some((value) => holdsAmount(value.items?.[0] ?? value));
    if (!isSerial && !isSelective && didYouMean(file.context, cell.text, () => candidates)) {
      reportUnknown(file, cell.text, cell.span, candidates);
    } else (isNumbers && !isSerial && lacking.flat().length > 0 ? vague : unused).push(cell);
  }

  const describe = (cells: SheetCell[]): string =>
    listed(
      cells.map((cell) => (cell.text === '' ? `column ${header.cells.indexOf(cell) + 1}` : shown(cell))),
    );
  if (file.mistakes > known) return;
  if (isSelective) {
    if (vague[0]) noteDefaults(file, [...new Set(lacking.flat())]);
  } else if (vague[0]) {
    const line = header.cells.map((cell, at) => {
      if (at === layout.nameAt || at === layout.classAt) return at === layout.nameAt ? 'name' : 'class';
      const names = vague.includes(cell)
        ? lacking.flatMap((stats) => stats[vague.indexOf(cell)] ?? [])
        : (layout.headings?.[at] ?? []).flatMap((part) => spellingOf(file, part) ?? []);
      return [...new Set(names)].map(writeName).join('/') || '_';
    });
    const path = columns[header.cells.indexOf(vague[0])]?.[0]?.items ? `${vague[0].text}[0]` : vague[0].text;
    const reading = `reading ${writeName(lacking.flat()[0] ?? '')} from ${writeText(path)}`;
    // The keys of JSON have no order to go by, and a wide sheet has too many columns to list.
    const isListable = file.format !== 'json' && header.cells.length <= MAX_LISTED_COLUMNS;
    complain(
      file,
      vague[0].span,
      `it is not clear which ${vague.length > 1 ? 'stats' : 'stat'} the numbers under ${describe(vague)} are`,
      {
        hint: !isListable
          ? `Say where each stat is after the file's path, as in ${quote(reading)}.`
          : `Name the columns after the file's path, with \`_\` for one to pass over. Check the order of this guess:\ncolumns ${line.join(', ')}`,
      },
    );
  } else if (unused[0]) {
    warn(file.context, unused[0].span, `${describe(unused)} ${unused.length > 1 ? 'are' : 'is'} not used`, {
      hint: `No class has such a stat. ${quote(`reading _ from ${writeText(unused[0].text)}`)} passes over a column quietly.`,
    });
  }
}

function holdsAmount(cell: SheetCell): boolean {
  return looksNumeric(cell.text) || /^\d*d\d|^roll\(/i.test(cell.text) || splitAtRemark(cell) !== undefined;
}

import type { Text } from '@fray/parser';
import { didYouMean, listed, quote } from '../context/context.ts';
import { complain, shown, type DataFile, type Parts } from './data-file.ts';
import { follow, stepsOf } from './formats/json-path.ts';
import { fold, type Row, type SheetCell } from './sheet.ts';

/** A column that a clause names. A path into JSON has no heading of its own. */
export interface NamedColumn {
  heading: SheetCell | undefined;
  cellIn(row: Row): SheetCell;
}

export function columnAt(header: Row, at: number): NamedColumn {
  return { heading: header.cells[at], cellIn: (row) => row.cells[at] ?? emptyCell(row) };
}

function emptyCell(row: Row): SheetCell {
  return { text: '', span: row.span };
}

/** By its heading, else by a path, else by the name that `reading` gives it. Undefined after a mistake. */
export function findColumn(file: DataFile, parts: Parts, wanted: Text): NamedColumn | undefined {
  const { header, body } = parts;
  if (!header) {
    return complain(file, wanted.span, `this file has no header, so it has no column ${quote(wanted.text)}`, {
      hint: 'Add a row of headings. A file of units can also be given them with `columns`.',
    });
  }
  const exact = header.cells.filter(({ text }) => text === wanted.text.normalize('NFC'));
  const steps = stepsOf(wanted.text);
  const atPath = ({ object }: Row): SheetCell | undefined => object && follow(object, steps);
  if (exact.length === 0 && steps.length > 1 && body.some(atPath))
    return { heading: undefined, cellIn: (row) => atPath(row) ?? emptyCell(row) };

  const [found, twin] =
    exact.length > 0 ? exact : header.cells.filter(({ text }) => fold(text) === fold(wanted.text));
  if (found && twin) {
    return complain(file, wanted.span, `two columns are headed ${quote(wanted.text)}`, {
      related: [found, twin].map(({ span }) => ({ span, label: 'here' })),
    });
  }
  if (found) return columnAt(header, header.cells.indexOf(found));
  // An object has a column for each of its keys, but none of its own.
  if (steps.length === 1 && body.some(atPath))
    return { heading: undefined, cellIn: (row) => atPath(row) ?? emptyCell(row) };

  const { reading } = file.source;
  const renamed = reading.some(({ heading }) => heading === wanted)
    ? undefined
    : reading.find(({ target }) => target && fold(target.text) === fold(wanted.text));
  if (renamed) return findColumn(file, parts, renamed.heading);
  const headings = header.cells.filter(({ text }) => text !== '');
  return complain(
    file,
    wanted.span,
    `${file.format === 'json' ? 'no row has' : 'there is no column'} ${quote(wanted.text)}`,
    {
      label: didYouMean(file.context, wanted.text, () => headings.map(({ text }) => text)),
      hint: `The headings are ${listed(headings.map(shown))}.`,
    },
  );
}

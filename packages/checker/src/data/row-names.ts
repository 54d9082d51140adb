import { entryOf } from '@fray/abi';
import { writeText } from '@fray/parser';
import { quote, type Context } from '../context/context.ts';
import { complain, holdsOneValue, shown, type DataFile } from './data-file.ts';
import type { Keyed } from './data-ledger.ts';
import { fold, isBlank, type Row, type SheetCell } from './sheet.ts';

export interface NamedRow {
  row: Row;
  name: SheetCell;
}

/** Whether a heading such as `Beast Name` is of the rows' own names, and not, as `Weapon Name` may be, of another thing's. */
export function namesRowsOf(heading: string, subjects: string[]): boolean {
  const [, subject] = /^(.+)name$/.exec(fold(heading)) ?? [];
  const singular = (word: string): string => fold(word).replace(/s$/, '');
  return (
    subject !== undefined &&
    [...subjects, 'display', 'english'].some((each) => singular(each) === singular(subject))
  );
}

/** Whether a column has no numbers, lists or objects. */
export function holdsWords(rows: Row[], at: number): boolean {
  return rows.every(({ cells }) => !cells[at]?.items && !/^[-\d.,%]+$/.test(cells[at]?.text ?? ''));
}

/** The first row of each name. One error tells of all the others. */
export function withoutNamesakes<Entry extends NamedRow>(
  file: DataFile,
  entries: Entry[],
  nameAt: number,
): Entry[] {
  const firsts = new Map<string, Entry>();
  const repeats = entries.filter((entry) => entryOf(firsts, entry.name.text, () => entry) !== entry);
  const [repeat] = repeats;
  const first = repeat && firsts.get(repeat.name.text);
  if (!repeat || !first) return entries;

  const headings = file.header?.cells ?? [];
  const isTelling = (at: number): boolean =>
    new Set(entries.map(({ row, name }) => `${name.text} ${row.cells[at]?.text ?? ''}`)).size ===
    entries.length;
  const rows = entries.map(({ row }) => row);
  const telling = headings
    .slice(0, 50)
    .find(({ text }, at) => text !== '' && (holdsWords(rows, at) || fold(text) === 'id') && isTelling(at));
  const parts = file.source.namedBy ?? headings.slice(nameAt, nameAt + 1);
  const clause = [...parts, telling ?? 'row'].map((part) =>
    typeof part === 'string' ? part : writeText(part.text),
  );
  const more =
    repeats.length > 1
      ? `, and ${repeats.length - 1} more ${repeats.length > 2 ? 'rows repeat' : 'row repeats'} a name`
      : '';
  complain(
    file,
    repeat.name.span,
    `rows ${first.row.number} and ${repeat.row.number} are both called ${shown(repeat.name)}${more}`,
    {
      related: [{ span: first.name.span, label: 'the first is here' }],
      hint: `Tell them apart with ${quote(`named by ${clause.join(', ')}`)} after the file's path, or keep one with \`where\`.`,
    },
  );
  return [...firsts.values()];
}

/** Lets the cells of other files refer to these rows by their `key`. */
export function noteKeys(file: DataFile, entries: NamedRow[], ...kinds: Keyed[]): void {
  if (!file.source.key) return;
  const firsts = new Map<string, SheetCell>();
  for (const { row, name } of entries) {
    const { key } = row;
    if (!key || isBlank(key) || !holdsOneValue(file, row, key, 'the key')) continue;
    const first = entryOf(firsts, keyText(key), () => key);
    if (first !== key) {
      complain(file, key.span, `two rows have the key ${shown(key)}`, {
        related: [{ span: first.span, label: 'the first is here' }],
      });
    } else
      for (const kind of kinds) entryOf(keysOf(file.context, kind), keyText(key), () => []).push(name.text);
  }
}

export function keysOf(context: Context, kind: Keyed): Map<string, string[]> {
  return entryOf(context.ledger.data.keys, kind, () => new Map());
}

/** A spreadsheet may have made `7` of `007`, and a script `7.0` of `7`. */
export function keyText({ text }: SheetCell): string {
  return text.replace(/^0*(\d+)(\.0+)?$/, '$1').toLowerCase();
}

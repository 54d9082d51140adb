import { withCommas } from '@fray/abi';
import { writeText, type Span, type Text } from '@fray/parser';
import { didYouMean, howMany, listed, quote, type Context } from '../../context/context.ts';
import { fold, MAX_CELLS, rowOf, withoutMargin, type Row, type Sheet, type SheetCell } from '../sheet.ts';
import { holdsRows, isRemarkKey, placesOfRows, stepInto, stepsOf } from './json-path.ts';
import { isList, isObject, member, type Json, type JsonObject } from './json.ts';
import { Unreadable } from './unreadable.ts';

/** Each object is a row and each key a heading. A list of lists is a grid, as a CSV file is. */
export function jsonSheet(context: Context, root: Json, at: Text | undefined): Sheet {
  const value = at ? find(context, root, at) : root;
  const items = value.items ?? [];
  if (isList(value) && items.every(isList)) {
    const rows = items.flatMap((item, index) => rowOf(index + 1, [...(item.items ?? [])]) ?? []);
    return { format: 'json', separator: '', rows: withoutMargin(rows) };
  }
  if (!holdsRows(value)) throw noRows(root, value, at);
  return { format: 'json', separator: '', ...tabulate(context, value) };
}

function find(context: Context, root: Json, at: Text): Json {
  return (
    member(root, at.text) ??
    stepsOf(at.text).reduce((value, step) => {
      const next = stepInto(value, step);
      if (next) return next;
      throw new Unreadable(`there is no ${quote(step)} at this place in ${quote(root.span.file)}`, {
        span: at.span,
        label: didYouMean(context, step, () => value.keys ?? []),
        hint: whereRowsAre(root),
      });
    }, root)
  );
}

function whereRowsAre(root: Json): string | undefined {
  const places = placesOfRows(root);
  if (places[0]?.path === '') return 'The rows are at the top of the file, which needs no `at`.';
  const choices = places.map(
    ({ path, count }) => `${quote(`at ${writeText(path)}`)} (${howMany(count, 'row')})`,
  );
  return choices.length > 0
    ? `Say where they are, after the file's path: ${listed(choices, 'or')}.`
    : undefined;
}

function noRows(root: Json, value: Json, at: Text | undefined): Unreadable {
  const stray = isList(value) && value.items?.find((item) => item.text !== '' && !isObject(item));
  if (stray) {
    return new Unreadable('this is not an object, so it cannot be a row', {
      span: stray.span,
      hint: 'A row is written as `{ "name": "Ana", "hp": 10 }`.',
    });
  }
  return new Unreadable(
    `there are no rows at ${at ? quote(at.text) : `the top of ${quote(root.span.file)}`}`,
    {
      span: at?.span,
      hint: whereRowsAre(root) ?? 'Rows are a list of objects, or an object of them by name.',
    },
  );
}

function tabulate(context: Context, { items = [], keys, span }: Json): { header: Row; rows: Row[] } {
  const keyCell = (text: string, value: Json, key = text): SheetCell => ({
    text,
    span: keySpan(context, key, value),
  });
  const headings: SheetCell[] = [];
  const columns = new Map<string, number>();
  const own = (heading: string): boolean =>
    items.some((item) => item.keys?.some((key) => fold(key) === heading));
  // Rows by name have their keys as a first column. It holds their names, unless they have names of their own.
  const keyHeading = keys && ['name', 'key', 'entry key'].find((heading) => !own(fold(heading)));
  if (keyHeading) headings.push({ text: keyHeading, span: { ...span, end: span.start + 1 } });

  const plainKeys = plainKeysOf(items);
  const rows: Row[] = [];
  let size = 0;
  for (const [index, object] of items.entries()) {
    const name = keys?.[index];
    if (!isObject(object) || isRemarkKey(name)) continue;
    const empty = { text: '', span: object.span };
    const cells = name === undefined ? [] : [keyCell(name.trim(), object, name)];
    const add = (heading: string, key: string, value: Json): void => {
      const at = columns.get(heading) ?? headings.push(keyCell(heading, value, key)) - 1;
      columns.set(heading, at);
      if ((cells[at] ?? empty) !== empty)
        throw new Unreadable(`${quote(heading)} is in this object twice`, {
          span: keySpan(context, key, value),
        });
      while (cells.length < at) cells.push(empty);
      cells[at] = value;
    };
    spread(object, plainKeys, add);
    if (name !== undefined && keyHeading !== 'name' && !object.keys.some((key) => fold(key) === 'name')) {
      const heading = headings.find(({ text }) => fold(text) === 'name')?.text ?? 'name';
      add(heading, name, keyCell(name.trim(), object, name));
    }
    size += cells.length;
    if (size > MAX_CELLS) {
      throw new Unreadable(
        `these rows have so many different keys that they pass the limit of ${withCommas(MAX_CELLS)} cells`,
      );
    }
    if (cells.length > 0)
      rows.push({ number: index + 1, cells: cells.slice(), width: cells.length, span: object.span, object });
  }
  return {
    header: { number: 0, cells: headings, width: headings.length, span: headings[0]?.span ?? span },
    rows,
  };
}

/** An object within a row gives a column for each of its keys, such as `resist.fire`. */
function spread(
  { keys, items }: JsonObject,
  plainKeys: Set<string>,
  add: (heading: string, key: string, value: Json) => void,
): void {
  items.forEach((value, at) => {
    const key = keys[at] ?? '';
    if (isRemarkKey(key)) return;
    // Where other rows have a plain value, this must not pass for an empty cell.
    if (!isObject(value) || plainKeys.has(key)) add(key, key, value);
    if (!isObject(value)) return;
    value.keys.forEach((inner, place) => {
      const item = value.items[place];
      if (item && !isRemarkKey(inner)) add(`${key}.${inner}`, inner, item);
    });
  });
}

function plainKeysOf(objects: Json[]): Set<string> {
  const found = new Set<string>();
  for (const { keys, items } of objects)
    keys?.forEach((key, at) => void (items?.[at]?.text && !items[at].keys && found.add(key)));
  return found;
}

/** Only a heading or a name needs the place of its key, so that is looked for just before the value. */
function keySpan(context: Context, key: string, { span }: Json): Span {
  const from = Math.max(0, span.start - key.length - 40);
  const found = context.sources.get(span.file)?.slice(from, span.start).lastIndexOf(`"${key}"`) ?? -1;
  return found < 0 ? span : { file: span.file, start: from + found + 1, end: from + found + 1 + key.length };
}

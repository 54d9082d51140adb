import type { Expression as Syntax, Name, Span } from '@fray/parser';
import { listed, quote, type Context } from '../context/context.ts';
import type { Named, Type } from '../program/index.ts';
import { amountReader } from './amounts.ts';
import { complainOfCell, holdsOneValue, shown, type DataFile } from './data-file.ts';
import type { Keyed } from './data-ledger.ts';
import { keysOf, keyText } from './row-names.ts';
import { fold, looseLookup, truthOf, type Row, type SheetCell } from './sheet.ts';

/** Turns a cell into what would be written in a file for it. Undefined after a mistake. */
export type CellReader = (cell: SheetCell, row: Row) => Syntax | undefined;

/** `what` names the column in messages. `words` are the stats that a formula may consist of. */
export function cellReader(file: DataFile, type: Type, what: string, words: string[] = []): CellReader {
  if (type.kind === 'optional') {
    const read = cellReader(file, type.of, what, words);
    const keys = keysFor(file.context, type.of);
    // Games write 0 or -1 for a reference to nothing.
    const isNoKey = ({ text }: SheetCell): boolean =>
      keys.size > 0 && /^(0|-1)$/.test(text) && !keys.has(text);
    return (cell, row) =>
      fold(cell.text) === 'none' || isNoKey(cell) ? { kind: 'none', span: cell.span } : read(cell, row);
  }
  if (type.kind === 'list') {
    const read = cellReader(file, type.of, what, words);
    return (cell, row) => {
      const elements = (cell.fault ? [cell] : splitList(cell)).map((part) => read(part, row));
      return elements.every((each) => each !== undefined)
        ? { kind: 'list', elements, span: cell.span }
        : undefined;
    };
  }
  const read = valueReader(file, type, what, words);
  return (cell, row) => (holdsOneValue(file, row, cell, what) ? read(cell, row) : undefined);
}

function valueReader(file: DataFile, type: Type, what: string, words: string[]): CellReader {
  if (type.kind === 'number') return amountReader(file, what, words);
  if (type.kind === 'bool') {
    return (cell, row) => {
      const value = truthOf(cell);
      if (value !== undefined) return { kind: 'boolean', value, span: cell.span };
      return complainOfCell(file, row, cell, `${what} is true or false, not ${shown(cell)}`);
    };
  }
  if (type.kind === 'member' && type.of.isText)
    return ({ text, span }) => ({ kind: 'name', name: nameAt(span, text), span });
  const spell = nameSpeller(file, type);
  return (cell, row) => {
    const name = spell(cell, row);
    return name && { kind: 'name', name, span: cell.span };
  };
}

function keysFor(context: Context, type: Type): Map<string, string[]> {
  const kinds: Partial<Record<string, Keyed>> = {
    item: 'item',
    status: 'status',
    job: 'job',
    roster: 'template',
  };
  const kind = type.kind === 'member' ? type.of : kinds[type.kind];
  return kind ? keysOf(context, kind) : new Map();
}

/** The declared spelling of the name in a cell, or of those that have it as their key. */
export function nameFinder(context: Context, type: Type): (cell: SheetCell) => string[] {
  const ofKind = (): Named[] =>
    [...context.globals.values()]
      .filter(({ kind }) => kind === type.kind || (type.kind === 'roster' && kind === 'template'))
      .map((global) => global.value);
  const find = looseLookup(type.kind === 'member' ? type.of.members : ofKind());
  const keys = keysFor(context, type);
  return (cell) => {
    const [keyed, named] = [keys.size > 0 ? keys.get(keyText(cell)) : undefined, find(cell.text)?.name];
    if (!keyed) return named === undefined ? [] : [named];
    return named === cell.text && !keyed.includes(named) ? [...keyed, named] : keyed;
  };
}

/** A name that is not found is kept, for the checker to report. Undefined after a mistake. */
export function nameSpeller(file: DataFile, type: Type): (cell: SheetCell, row: Row) => Name | undefined {
  const find = nameFinder(file.context, type);
  return (cell, row) => {
    if (!holdsOneValue(file, row, cell, 'a name')) return undefined;
    const names = find(cell);
    if (names.length > 1)
      return complainOfCell(file, row, cell, `${shown(cell)} could mean ${listed(names.map(quote), 'or')}`);
    if (names.length > 0 || !/^-?\d+$/.test(cell.text) || file.context.incomplete)
      return nameAt(cell.span, names[0] ?? cell.text);
    const hasKeys = keysFor(file.context, type).size > 0;
    return complainOfCell(
      file,
      row,
      cell,
      `nothing ${hasKeys ? 'has the key' : 'is called'} ${shown(cell)}`,
      {
        hint: hasKeys
          ? undefined
          : 'If this is an id, add `key "id"` to the line that reads the file it comes from.',
      },
    );
  };
}

export function nameAt(span: Span, text: string): Name {
  return { text, quoted: true, span };
}

/** A list of JSON, `Ember; Tackle`, `Ember | Tackle`, `Ember, Tackle` or `[Ember, "Water Gun"]`. */
export function splitList(cell: SheetCell): SheetCell[] {
  if (cell.items) return cell.items.filter((item) => item.text !== '');
  return splitCell(cell, /[;|\n]/.test(cell.text) ? /[^;|\r\n[\]]+/g : /[^,[\]]+/g);
}

export function splitCell(cell: SheetCell, parts: RegExp): SheetCell[] {
  return [...cell.text.matchAll(parts)].flatMap((match) => {
    const text = match[0].trim().replace(/^"(.*)"$/, '$1');
    const start = cell.span.start + match.index + match[0].indexOf(text);
    return text === '' ? [] : [{ text, span: { ...cell.span, start, end: start + text.length } }];
  });
}

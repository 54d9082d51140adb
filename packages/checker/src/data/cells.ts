import { parseExpression, type Expression as Syntax, type Name, type Span } from '@fray/parser';
import { didYouMean, quote, type Context } from '../context/context.ts';
import type { Named, Type } from '../program/index.ts';
import { complain, shown, type DataFile } from './data-file.ts';
import { readNumber } from './numbers.ts';
import { fold, looseLookup, type Row, type SheetCell } from './sheet.ts';

/** Turns a cell into what would be written in a file for it. Undefined after a mistake. */
export type CellReader = (cell: SheetCell, row: Row) => Syntax | undefined;

const TRUTHS = new Map([
  ...['true', 'yes', 'y', 'x', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', '0'].map((word) => [word, false] as const),
]);

/** Dates, times and ranges such as `10-20`, which would otherwise pass for arithmetic. */
const NOT_ARITHMETIC = /^\d+\s*[-–:]\s*\d+([-:\sT]|$)|^\d+\/\d+\/\d+/;

/** `what` names the column in messages. `words` are the stats that a formula may consist of. */
export function cellReader(file: DataFile, type: Type, what: string, words: string[] = []): CellReader {
  switch (type.kind) {
    case 'number':
      return (cell, row) => readFormula(file, cell, row, what, words);
    case 'bool':
      return (cell, row) => {
        const value = TRUTHS.get(cell.text.toLowerCase());
        if (value !== undefined) return { kind: 'boolean', value, span: cell.span };
        return complain(file, cell.span, `row ${row.number}: ${what} is true or false, not ${shown(cell)}`);
      };
    case 'optional': {
      const read = cellReader(file, type.of, what, words);
      return (cell, row) =>
        fold(cell.text) === 'none' ? { kind: 'none', span: cell.span } : read(cell, row);
    }
    case 'list': {
      const read = cellReader(file, type.of, what, words);
      return (cell, row) => {
        const elements = splitList(cell).map((part) => read(part, row));
        return elements.every((each) => each !== undefined)
          ? { kind: 'list', elements, span: cell.span }
          : undefined;
      };
    }
    default: {
      if (type.kind === 'member' && type.of.isText)
        return ({ text, span }) => ({ kind: 'name', name: nameAt(span, text), span });
      const spell = nameSpeller(file.context, type);
      return (cell) => ({ kind: 'name', name: spell(cell), span: cell.span });
    }
  }
}

/** Finds the declared spelling of a name in a cell. One that is not found is kept, for the checker to report. */
export function nameSpeller(context: Context, type: Type): (cell: SheetCell) => Name {
  const ofKind = (): Named[] =>
    [...context.globals.values()]
      .filter(({ kind }) => kind === type.kind || (type.kind === 'roster' && kind === 'template'))
      .map((global) => global.value);
  const find = looseLookup(type.kind === 'member' ? type.of.members : ofKind());
  return (cell) => nameAt(cell.span, find(cell.text)?.name ?? cell.text);
}

export function nameAt(span: Span, text: string): Name {
  return { text, quoted: true, span };
}

/** `Ember; Tackle`, `Ember | Tackle`, `Ember, Tackle` or `[Ember, "Water Gun"]`. */
export function splitList(cell: SheetCell): SheetCell[] {
  return splitCell(cell, /[;|\n]/.test(cell.text) ? /[^;|\r\n[\]]+/g : /[^,[\]]+/g);
}

export function splitCell(cell: SheetCell, parts: RegExp): SheetCell[] {
  return [...cell.text.matchAll(parts)].flatMap((match) => {
    const text = match[0].trim().replace(/^"(.*)"$/, '$1');
    const start = cell.span.start + match.index + match[0].indexOf(text);
    return text === '' ? [] : [{ text, span: { ...cell.span, start, end: start + text.length } }];
  });
}

function readFormula(
  file: DataFile,
  cell: SheetCell,
  row: Row,
  what: string,
  words: string[],
): Syntax | undefined {
  const { text, span } = cell;
  const reading = readNumber(text, file.marks);
  if (reading?.kind === 'ambiguous') {
    return complain(
      file,
      span,
      `row ${row.number}: ${shown(cell)} is read differently in different countries`,
      {
        hint: `Write ${quote(reading.large)} or ${quote(reading.small)}, whichever you mean.`,
      },
    );
  }
  if (reading) {
    const number = { kind: 'number', value: Math.abs(reading.value), percent: false, span } as const;
    return reading.value < 0 ? { kind: 'unary', operator: '-', operand: number, span } : number;
  }

  const { context } = file;
  const message = `row ${row.number}: ${what} needs a number, not ${shown(cell)}`;
  if (NOT_ARITHMETIC.test(text)) {
    return complain(file, span, message, {
      hint: 'A roll is written `roll(10..20)`. If this is a date, the spreadsheet has changed what you typed.',
    });
  }
  const { expression, diagnostics } = parseExpression(span.file, text, span.start);
  if (diagnostics.length > 0) {
    return complain(file, span, message, { hint: 'A cell holds a number or a formula, such as `2d6 + 3`.' });
  }
  if (expression.kind !== 'name' || words.includes(expression.name.text)) return expression;
  if (context.globals.get(expression.name.text)?.kind === 'param') return expression;
  return complain(file, span, message, {
    label: didYouMean(context, text, () => [...words, ...context.program.params.map((param) => param.name)]),
  });
}

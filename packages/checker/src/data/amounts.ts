import { parseExpression, type Expression as Syntax, type Span } from '@fray/parser';
import { didYouMean, quote, warn, type Details } from '../context/context.ts';
import { complain, complainOfCell, isFirstTime, shown, type DataFile } from './data-file.ts';
import { numberIn } from './numbers.ts';
import { fold, type Row, type SheetCell } from './sheet.ts';
import { diceAsCode, fractionIn, pairIn, splitAtRemark } from './stat-block.ts';
import { mapSyntax } from './syntax-copy.ts';

/** What would pass for arithmetic, and is something else. */
const LOOK_ALIKES: [shape: RegExp, hint: string][] = [
  [
    /^\d+\s*[-–:]\s*\d+([-:\sT]|$)|^\d+\/\d+\/\d+/,
    'A roll is written `roll(10..20)`. If this is a date, the spreadsheet has changed what you typed.',
  ],
  [
    /^[\d.,]+\s*%?\s*([-–~]|to)\s*[\d.,]+\s*%?$/,
    'This is a range. A roll is written `roll(20..30)`, or `roll(20..30) / 100` for percentages.',
  ],
  [/d\d[^/]*\/\s*\(?\d*d\d/i, 'These are two alternatives. Give each a column of its own.'],
  [
    /^[-+]?[\d.]+%?\s*\/\s*[-+][\d.]+%?$|^[-+]?[\d.]+%\s*\/\s*[\d.]+%$|^\+[\d.]+\s*\/\s*[\d.]+$/,
    'These are two values. Give each a column of its own.',
  ],
  [/^\w+\s+or\s+\w+$/, 'A cell holds one value.'],
  [
    /^\(\s*[\d.,]+\s*%?\s*\)$/,
    'Brackets may mean a negative number, or a value that does not count. Write it without them.',
  ],
];

/** Reads the cells of a column of numbers. `what` names it in messages. `words` are the stats that a formula may use. */
export function amountReader(
  file: DataFile,
  what: string,
  words: string[],
): (cell: SheetCell, row: Row) => Syntax | undefined {
  const isName = (word: string): boolean =>
    words.includes(word) || file.context.globals.get(word)?.kind === 'param';
  let firstWithUnit: { cell: SheetCell; unit: string } | undefined;

  const readRemarked = (cell: SheetCell, row: Row, amount: SheetCell, unit: string): Syntax | undefined => {
    // After dice comes a kind of damage, which may differ from row to row.
    if (unit !== '' && !/d/i.test(amount.text)) {
      firstWithUnit ??= { cell, unit };
      if (unitKey(unit) !== unitKey(firstWithUnit.unit))
        return complainOfCell(
          file,
          row,
          cell,
          `${shown(cell)} is not in the same unit as ${shown(firstWithUnit.cell)}`,
        );
    }
    if (isFirstTime(file, `remarks ${what}`)) {
      const message = `under ${what}, only what a cell starts with is read: ${shown(cell)} is ${shown(amount)}`;
      file.context.diagnostics.push({ severity: 'note', span: cell.span, message });
    }
    return read(amount, row);
  };

  const read = (cell: SheetCell, row: Row): Syntax | undefined => {
    const reading = numberIn(cell, file.marks);
    if (reading?.kind === 'number') return numberAt(cell.span, reading.value);
    if (reading) {
      return complain(
        file,
        cell.span,
        `row ${row.number}: ${shown(cell)} is read differently in different countries`,
        {
          hint: `Write ${quote(reading.large)} or ${quote(reading.small)}, whichever you mean.`,
        },
      );
    }
    const refuse = (details: Details): undefined =>
      complainOfCell(file, row, cell, `${what} needs a number, not ${shown(cell)}`, details);
    const [, hint] = LOOK_ALIKES.find(([shape]) => shape.test(cell.text.slice(0, 200))) ?? [];
    if (hint) return refuse({ hint });

    const pair = fractionIn(cell.text) === undefined ? pairIn(cell.text) : undefined;
    if (pair && pair[0] >= pair[1])
      return refuse({
        hint: 'These look like two values. Give each a column of its own, or write a fraction as a decimal.',
      });
    if (pair && isFirstTime(file, `pairs ${what}`))
      warn(file.context, cell.span, `${shown(cell)} under ${what} is read as a fraction, not as two values`);

    const remarked = splitAtRemark(cell);
    // `2 strength` may be a product.
    const isProduct = remarked?.unit.split(/\P{L}+/u).some((word) => isName(word) && quote(word) !== what);
    if (remarked && !isProduct) return readRemarked(cell, row, remarked.amount, remarked.unit);

    const expression = parseFormula(cell, isName);
    if (!expression) return refuse({ hint: 'A cell holds a number or a formula, such as `2d6 + 3`.' });
    if (expression.kind !== 'name' || isName(expression.name.text)) return expression;
    const names = (): string[] => [...words, ...file.context.program.params.map(({ name }) => name)];
    return refuse({ label: didYouMean(file.context, cell.text, names) });
  };
  return read;
}

/** `ft.` is `feet`, and `round` is `rounds`. */
function unitKey(unit: string): string {
  return fold(unit)
    .replace(/^f(ee|oo)t$/, 'ft')
    .replace(/(?<=..)s$/, '');
}

function numberAt(span: Span, value: number): Syntax {
  const number = { kind: 'number', value: Math.abs(value), percent: false, span } as const;
  return value < 0 ? { kind: 'unary', operator: '-', operand: number, span } : number;
}

function parseFormula({ text, span }: SheetCell, isName: (word: string) => boolean): Syntax | undefined {
  const code = diceAsCode(text, isName);
  const { expression, diagnostics } = parseExpression(span.file, code, span.start);
  if (diagnostics.length > 0) return undefined;
  // The parts of a formula that was reworded, or that its file writes with escapes, have no places of their own.
  const isAsWritten = code.length === text.length && text.length === span.end - span.start;
  return isAsWritten ? expression : mapSyntax(expression, (node) => ('start' in node ? span : undefined));
}

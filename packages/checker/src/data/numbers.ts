import type { Sheet, SheetCell } from './sheet.ts';

/** The decimal marks that a file is seen, or likely, to use. */
export interface DecimalMarks {
  comma: boolean;
  point: boolean;
}

export type NumberReading =
  | { kind: 'number'; value: number }
  /** `1,500` is one and a half in some countries and fifteen hundred in others. */
  | { kind: 'ambiguous'; small: string; large: string };

const WHOLE = /^\d{1,15}$/;
const SHAPE = /^([-+−]?)\s*([\d.,][\d.,'’_\s]*?)(e[-+]?\d+)?\s*(%?)$/i;
const FULL_WIDTH = /[％＋-．０-９]/g;
const PLAIN = /^(\d*)(?:([.,])(\d+))?$/;
const GROUPED = /^([1-9]\d{0,2}([.,'’_\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;

export function decimalMarksOf(sheet: Sheet): DecimalMarks {
  const seen = new Set<string>();
  for (const row of sheet.rows) {
    for (const { text, number } of row.cells) {
      const mark = number === undefined && /^-?\d+([.,])\d+$/.exec(text)?.[1];
      if (mark && !EITHER_WAY.test(text.replace('-', ''))) seen.add(mark);
    }
  }
  const [comma, point] = [seen.has(','), seen.has('.')];
  return {
    comma: comma && !point,
    point: point || (!comma && sheet.format === 'text' && sheet.separator !== ';'),
  };
}

export function looksNumeric(text: string): boolean {
  return readNumber(text, { comma: true, point: true }) !== undefined;
}

export function numberIn({ number, text }: SheetCell, marks: DecimalMarks): NumberReading | undefined {
  return number === undefined ? readNumber(text, marks) : { kind: 'number', value: number };
}

/** Shifting the exponent keeps 35% the very number that 0.35 is, which dividing would not. */
export function timesPowerOfTen(value: number, power: number): number {
  const [digits, exponent] = value.toExponential().split('e');
  return Number(`${digits}e${Number(exponent) + power}`);
}

/** A number as a spreadsheet writes it in any country, or nothing if the text is something else. */
function readNumber(text: string, marks: DecimalMarks): NumberReading | undefined {
  if (WHOLE.test(text)) return { kind: 'number', value: Number(text) };
  if (text.length > 100) return undefined;
  const [, sign = '', digits = '', exponent = 'e0', percent] =
    SHAPE.exec(text.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'))) ?? [];
  if (digits === '') return undefined;
  const plain = PLAIN.exec(digits);
  const grouped = plain ? undefined : GROUPED.exec(digits);
  if (!plain && !grouped) return undefined;
  const whole = plain?.[1] ?? grouped?.[1]?.replace(/\D/g, '') ?? '';
  const fraction = plain?.[3] ?? grouped?.[3] ?? '0';
  if (EITHER_WAY.test(digits) && !(plain?.[2] === ',' ? marks.comma : marks.point)) {
    const places = fraction.endsWith('0') ? fraction.replace(/(?<=.)0+$/, '') : `${fraction}0`;
    return { kind: 'ambiguous', small: `${sign}${whole}.${places}`, large: sign + whole + fraction };
  }
  const power = Number(exponent.slice(1)) - (percent ? 2 : 0);
  const size = Number(`${whole}.${fraction}e${power}`);
  if (!Number.isFinite(size)) return undefined;
  return { kind: 'number', value: sign === '' || sign === '+' ? size : 0 - size };
}

import { code, type Reporter } from '../diagnostics/reporter.ts';
import { Token } from './tokens.ts';

/**
 * Dice, then what can only be a number with a comma in it (`3,00`; but `1,5` may be two numbers),
 * then numbers.
 */
export const numberPattern =
  /\d+d\d+|\d[\d_]*(?:,\d{3}){0,9},0\d+(?:,\d{3}){0,9}%?|\d[\d_]*(?:\.\d[\d_]*)?(?:[eE][+-]?\d+)?%?/;

export function numberToken(image: string, start: number, reporter: Reporter): Token {
  const [digits = '', exponent = '0'] = image.replace(/[_,%]/g, '').split(/e/i);
  // Shifting the exponent keeps 35% the very number that 0.35 is, which dividing would not.
  const shift = Math.max(-9999, Math.min(9999, Number(exponent))) - (image.endsWith('%') ? 2 : 0);
  const value = Number(`${digits}e${shift}`);
  const token = new Token('a number', image, start, Number.isFinite(value) ? value : 0);
  if (image.includes(',')) reporter.error(token, commaInNumber(image));
  else if (!Number.isFinite(value)) reporter.error(token, { message: 'this number is too large' });
  return token;
}

export function commaInNumber(image: string): { message: string; label: string } {
  const decimal = code(image.replace(',', '.'));
  const grouped = code(image.replaceAll(',', '_'));
  const groups = /^[1-9]\d{0,2}(,\d{3})+%?$/.test(image) ? image.split(',').length : 0;
  const label = groups > 2 ? grouped : groups === 2 ? `${grouped}, or ${decimal} for a decimal` : decimal;
  return { message: 'a number cannot have a comma in it', label: `write ${label}` };
}

export function readDice(image: string): { count: number; sides: number } {
  const [count, sides] = image.split('d');
  return { count: Number(count || '1'), sides: Number(sides) };
}

export function diceToken(image: string, start: number, reporter: Reporter): Token {
  const token = new Token('a dice roll', image, start);
  const { count, sides } = readDice(image);
  if (count >= 1 && sides >= 1 && Number.isSafeInteger(count * sides)) return token;
  const tooFew = sides < 1 ? 'a die needs at least one side' : 'a roll needs at least one die';
  reporter.error(token, { message: count < 1 || sides < 1 ? tooFew : 'this roll is too large' });
  return new Token('a number', image, start, 1);
}

import { decimal } from '../program/index.ts';

export function stepCount(low: number, high: number, step: number): number {
  return decimal.floor(tidy((high - low) / step)) + 1;
}

/** Each value is the decimal a designer would write: three steps of 0.1 give 0.3. */
export function stepsFrom(low: number, step: number, count: number): number[] {
  const places = Math.max(decimalPlaces(low), decimalPlaces(step));
  return Array.from({ length: count }, (_, index) => {
    const value = low + index * step;
    return (places <= 14 ? Number(value.toFixed(places)) : tidy(value)) + 0;
  });
}

/** Drops the last digits, where binary arithmetic leaves its dust. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

function decimalPlaces(value: number): number {
  const [digits = '', exponent = '0'] = tidy(value).toExponential().split('e');
  return Math.max(0, (digits.split('.')[1]?.length ?? 0) - Number(exponent));
}

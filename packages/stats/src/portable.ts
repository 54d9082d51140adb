// The language fixes the last bit of + - * / and Math.sqrt, but not of ** or Math.log, which differ between
// versions of Node. Figures are made from these instead, so that they are the same bytes everywhere.
import exp from '@stdlib/math-base-special-exp';
import ln from '@stdlib/math-base-special-ln';

export { exp, ln };

/** `ln(1 + x)`, which keeps its digits when `x` is tiny. */
export function lnOnePlus(x: number): number {
  const sum = 1 + x;
  return sum === 1 ? x : (ln(sum) * x) / (sum - 1);
}

export function square(x: number): number {
  return x * x;
}

/** `√(a² + b²)`, even where the squares would overflow. */
export function hypotenuse(a: number, b: number): number {
  const larger = Math.max(Math.abs(a), Math.abs(b));
  if (larger === 0 || larger === Infinity) return larger;
  return larger * Math.sqrt(square(a / larger) + square(b / larger));
}

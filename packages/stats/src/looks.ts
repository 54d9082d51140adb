import { ALPHA, zScore } from './estimates.ts';

const FIRST_LOOK = 1024;

/** The battle counts at which sampling may stop: doubling, and ending at `most`. */
export function doublingLooks(most: number, first = FIRST_LOOK): number[] {
  const looks = [];
  for (let count = first; count < most; count *= 2) looks.push(count);
  return [...looks, most];
}

/** With this error rate at each planned look, all their intervals hold at once, so any may be the last. */
export function alphaPerLook(looks: number, alpha = ALPHA): number {
  return alpha / looks;
}

/** Looks that end where even a rate of 50% is known to `halfWidth`: later ones would only dilute the error rate. */
export function looksForPrecision(halfWidth: number, most: number): number[] {
  for (let count = 1; ; count++) {
    const enough = Math.ceil((zScore(alphaPerLook(count)) / (2 * halfWidth)) ** 2);
    const looks = doublingLooks(Math.min(enough, most));
    if (looks.length <= count) return looks;
  }
}

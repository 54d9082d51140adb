/** Near enough `exp(x)` for x up to 0, and the same on every machine. */
function decay(x: number): number {
  if (x < -60) return 0;
  const y = x / 256;
  let power = 1 + y * (1 + (y / 2) * (1 + y / 3));
  for (let times = 0; times < 8; times++) power *= power;
  return power;
}

/** Turns the first so many scores into odds that add up to 1. The sharper, the more goes to the best. */
export function softmax(scores: number[], count: number, sharpness: number, odds: number[]): void {
  let [best, total] = [-Infinity, 0];
  for (let at = 0; at < count; at++) best = Math.max(best, scores[at] ?? 0);
  for (let at = 0; at < count; at++) total += odds[at] = decay(sharpness * ((scores[at] ?? 0) - best));
  for (let at = 0; at < count; at++) odds[at] = (odds[at] ?? 0) / total;
}

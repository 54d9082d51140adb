import { playInC, type Played } from '../c-program.ts';
import { first, inTurn, paceOf, run, type Comparison } from '../measure.ts';
import { atLeast, baselineGames, gameFile, perSecond, ratioText, type Section } from '../section.ts';

export const baseline: Section = {
  name: 'baseline',
  title: 'One worker against hand-written C, in battles a second',
  columns: ['Game', 'Fray', 'C', 'Ratio', 'Win rate (Fray, C)', 'Rounds (Fray, C)', 'Aim'],
  *rows() {
    let product = 1;
    for (const game of baselineGames) {
      const compared = compare(game);
      const {
        pair: [fray, c],
        ratio,
      } = compared;
      product *= ratio;
      yield [
        game,
        perSecond(fray.battlesPerSecond),
        perSecond(c.battlesPerSecond),
        ratioText(compared),
        `${fray.winRate.toFixed(4)}, ${c.winRate.toFixed(4)}`,
        `${fray.meanRounds.toFixed(2)}, ${c.meanRounds.toFixed(2)}`,
        atLeast(0.65, ratio),
      ];
    }
    const mean = product ** (1 / baselineGames.length);
    yield ['geometric mean', '', '', mean.toFixed(2), '', '', atLeast(0.8, mean)];
  },
};

/** Both play the same number of battles, in turn, and both are timed in processor time. */
function compare(game: string): Comparison<Played> {
  const file = gameFile(game);
  const { fixed, runsPerSecond } = paceOf(file);
  const battles = Math.ceil(1.5 * runsPerSecond);
  const playInFray = (): Played => {
    const usage = run(file, battles);
    const battlesPerSecond = battles / (usage.cpu - fixed.cpu);
    return { winRate: first(usage, 'win_rate'), meanRounds: first(usage, 'mean_rounds'), battlesPerSecond };
  };
  const compared = inTurn(
    7,
    [playInFray, () => playInC(game, battles)],
    (a, b) => a.battlesPerSecond / b.battlesPerSecond,
  );
  const [fray, c] = compared.pair;

  // A ratio means something only if both did the same work: within four standard errors, and C's rounding.
  const agree = (a: number, b: number, deviation: number): boolean =>
    Math.abs(a - b) <= 4 * deviation * Math.sqrt(2 / battles) + 5e-5;
  const rate = (fray.winRate + c.winRate) / 2;
  const roundsDeviation = first(run(file, 5_000, '--table', 'measures'), 'sd');
  if (
    !agree(fray.winRate, c.winRate, Math.sqrt(rate * (1 - rate))) ||
    !agree(fray.meanRounds, c.meanRounds, roundsDeviation)
  ) {
    throw new Error(`Fray and C do not play the same ${game}: ${JSON.stringify({ fray, c })}`);
  }
  return compared;
}

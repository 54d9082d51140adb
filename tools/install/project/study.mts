import { load, run } from 'fray';

const { summary } = await run(load('duel.fray'), { workers: 2 });
const ana = summary.find((row) => row.team === 'Ana');
console.log(`Ana wins ${Math.round(100 * (ana?.win_rate ?? 0))}%`);

// @ts-expect-error The rows are typed, so a misspelt column does not compile.
void ana?.winrate;

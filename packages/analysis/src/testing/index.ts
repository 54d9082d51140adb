export { coin, duel, squads } from './games.ts';
export { hands } from './hands.ts';

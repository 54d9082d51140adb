export { coin, draft, duel, squads } from './games.ts';
export { hands } from './hands.ts';

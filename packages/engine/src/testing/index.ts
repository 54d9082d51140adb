export { differenceBetweenBuilds } from './builds-alike.ts';
export { checkInvariants, type Finding } from './invariants.ts';
export { noughts, pig, played } from './players.ts';
export { buildOf, programOf } from './programs.ts';
export { randomGame } from './random-game.ts';
export { playedInBatch } from './same-battles.ts';

export * from './create-project.ts';
export { bundledGames } from './starter-files.ts';

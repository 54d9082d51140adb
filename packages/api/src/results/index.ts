export { dialectOf, type DialectOptions } from './dialect.ts';
export { openResults, type ResultFolder } from './open-results.ts';

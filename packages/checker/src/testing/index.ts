export { ldtkOf, tmjOf, tmxOf } from '../data/testing/maps.ts';
export { csvOf, jsonOf, workbookOf } from '../data/testing/sheets.ts';

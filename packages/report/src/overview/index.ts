export { createOverview, findingText, overviewTables, type Overview } from './overview.ts';
export { plainTable } from './plain-table.ts';

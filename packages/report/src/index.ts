export { banRecords, bansText } from './answers/bans.ts';
export { differenceRecords, differenceText } from './answers/difference.ts';
export {
  exactDistributionRecords,
  exactDistributionText,
  exactMeasureRecords,
  exactMeasureText,
} from './answers/exact-measures.ts';
export { exactRecords, exactText } from './answers/exact-odds.ts';
export { changeCells, withInterval } from './answers/figures.ts';
export { learningRecords, learningText } from './answers/learning.ts';
export { metaNotes, metaRecords, metaText } from './answers/meta.ts';
export type { Records } from './answers/records.ts';
export { tuningText } from './answers/tuning.ts';
export { weightRecords, weightsText } from './answers/weights.ts';
export { answerHtml } from './html/answer.ts';
export { changeHtml } from './html/change.ts';
export type { LiveResults } from './html/live-results.ts';
export { livePage, reportPage } from './html/report-page.ts';
export { style as pageStyle } from './html/style.ts';
export { verdictsHtml } from './html/verdicts.ts';
export { createOverview, overviewTables, type Overview } from './overview/overview.ts';
export { plainTable } from './overview/plain-table.ts';
export { interval } from './overview/style.ts';
export { junitXml } from './verdicts/junit.ts';
export { markdownSummary, MOST_SUMMARY_BYTES } from './verdicts/markdown.ts';
export { checkText, noticeText, totalsText } from './verdicts/terminal.ts';
export { titleOf } from './verdicts/wording.ts';

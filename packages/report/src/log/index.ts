export { boardLegend, drawBoard } from './board.ts';
export { castLines, unitFacts } from './cast.ts';
export { endingLines, type Ending } from './ending.ts';
export { blankLine, logLine, renderLogLine, type LogLine, type Tone } from './line.ts';
export { eventRecord, LOG_FORMAT_VERSION, stateRecord, type LogRecord } from './records.ts';
export { teamSheet, unitSheet, type StatTrace } from './sheet.ts';
export { createStory, type BoardFrequency, type Story, type StoryOptions } from './story.ts';
export { actionTitle, spoken } from './wording.ts';
export { reasonText } from './reasons.ts';

export type * from './syntax/basics.ts';
export type * from './syntax/data.ts';
export type * from './syntax/declarations.ts';
export type * from './syntax/expressions.ts';
export type * from './syntax/members.ts';
export type * from './syntax/scenarios.ts';
export type * from './syntax/statements.ts';

export type { Diagnostic, Sources } from './diagnostics/diagnostic.ts';
export { printable } from './diagnostics/excerpt.ts';
export { renderDiagnostic, type RenderOptions } from './diagnostics/render.ts';
export { suggest } from './diagnostics/suggest.ts';
export { decodeText } from './text/decode.ts';
export { positionOf, type LineAndColumn } from './text/position.ts';
export { cellAt, cellName, placeOf, sheetSourceName, splitSheetSource } from './text/sheet-place.ts';
export { writeName, writeText } from './text/write-name.ts';
export { maxNesting, maxSourceLength } from './limits.ts';
export { parse, parseExpression, parseKnob, type Parsed } from './parse.ts';
export { keywordsAt, sourceTokens, type SourceToken } from './source-tokens.ts';

import type { Span } from '../syntax/basics.ts';
import { lineAt } from '../text/position.ts';
import { cellAt, placeOf } from '../text/sheet-place.ts';
import type { Diagnostic, Sources } from './diagnostic.ts';
import { excerpt, printable } from './excerpt.ts';

export interface RenderOptions {
  /** Use ANSI colours. */
  color?: boolean;
}

const styles = { error: '1;31', warning: '1;33', note: '1;36', frame: '34', strong: '1' };
type Style = keyof typeof styles;

interface Mark {
  span: Span;
  label: string | undefined;
  underline: string;
  style: Style;
}

/** The diagnostic with its source line and underline, with no line break at the end. */
export function renderDiagnostic(
  diagnostic: Diagnostic,
  sources: Sources,
  options: RenderOptions = {},
): string {
  const { severity, message, span, label, related = [], hint } = diagnostic;
  const paint = (style: Style, text: string): string =>
    options.color ? `\u001b[${styles[style]}m${text}\u001b[0m` : text;

  const marks = related.map((place): Mark => ({ ...place, underline: '-', style: 'frame' }));
  if (span) marks.unshift({ span, label, underline: '^', style: severity });
  const lineNumbers = marks.map((mark) => lineAt(sources.get(mark.span.file) ?? '', mark.span.start).number);
  const gutter = ' '.repeat(String(lineNumbers.reduce((a, b) => Math.max(a, b), 1)).length);
  const aside = (text: string): string =>
    `${gutter} ${paint('frame', '=')} ${printableLines(text, `${gutter}   `)}`;

  const renderMark = (mark: Mark): string[] => {
    const text = sources.get(mark.span.file);
    const corner = `${gutter} ${paint('frame', '┌─')} ${printable(mark.span.file)}`;
    if (text === undefined) return mark.label ? [corner, aside(mark.label)] : [corner];
    const { line, column } = placeOf(text, mark.span);
    const cell = cellAt(text, mark.span);
    const shown = excerpt(text, mark.span);
    const pointer = `${mark.underline.repeat(shown.width)} ${printable(mark.label ?? '')}`;
    return [
      cell ? `${corner}!${cell}` : `${corner}:${line}:${column}`,
      `${paint('frame', `${String(line).padStart(gutter.length)} │`)} ${shown.text}`.trimEnd(),
      `${gutter} ${paint('frame', '│')} ${' '.repeat(shown.indent)}${paint(mark.style, pointer.trimEnd())}`,
    ];
  };

  return [
    `${paint(severity, severity)}: ${paint('strong', printableLines(message, '  '))}`,
    ...marks.flatMap(renderMark),
    ...(label && !span ? [aside(label)] : []),
    ...(hint ? [aside(hint)] : []),
  ].join('\n');
}

function printableLines(text: string, indent: string): string {
  return text.split('\n').map(printable).join(`\n${indent}`);
}

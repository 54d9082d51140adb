import { parseExpression, type Expression as Syntax, type Text } from '@fray/parser';
import { textOf, warn, type Context } from '../context/context.ts';
import type { Expression } from '../program/index.ts';

const HOLE = /\{\{|\}\}|\{([^{}]+)\}/g;

/**
 * A text with the values in its braces. Unless it is strict, braces that hold no value to show are a warning and
 * stay as text, since the reason of an `assert` is free to contain them.
 */
export function checkHoles(
  context: Context,
  { span }: Text,
  checkValue: (syntax: Syntax) => Expression,
  { isStrict }: { isStrict: boolean },
): (string | Expression)[] {
  const written = textOf(context, span).slice(1, -1);
  const plain = (text: string): string =>
    text.replace(/\\(["\\n])/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped)).normalize('NFC');
  const parts: (string | Expression)[] = [];
  let from = 0;
  for (const { 0: whole, 1: inside, index } of written.matchAll(HOLE)) {
    parts.push(plain(written.slice(from, index)));
    from = index + whole.length;
    const value = inside === undefined ? whole.charAt(0) : holeValue(inside, span.start + index + 2);
    parts.push(value ?? plain(whole));
  }
  return [...parts, plain(written.slice(from))];

  function holeValue(text: string, start: number): Expression | undefined {
    const { expression, diagnostics } = parseExpression(span.file, text, start);
    if (isStrict) context.diagnostics.push(...diagnostics);
    if (diagnostics.length > 0) return undefined;
    if (isStrict) return checkValue(expression);
    const reported = context.diagnostics.length;
    const value = checkValue(expression);
    let isSound = value.type.kind !== 'error';
    for (const found of context.diagnostics.splice(reported)) {
      const isHere =
        found.span?.file === span.file && found.span.start >= span.start && found.span.end <= span.end;
      if (!isHere || found.severity !== 'error') context.diagnostics.push(found);
      else {
        isSound = false;
        const hint = 'These braces are shown as they stand. Write `{{` and `}}` if that is meant.';
        warn(context, found.span, found.message, { label: found.label, hint });
      }
    }
    return isSound ? value : undefined;
  }
}

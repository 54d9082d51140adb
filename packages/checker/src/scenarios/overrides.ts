import { type Knob, type Name, parseExpression, parseKnob, type SetLine, type Span } from '@fray/parser';
import { type Context, didYouMean, quote, report } from '../context/context.ts';
import { newNameOf } from './stand-ins.ts';

/**
 * Reads each `--set NAME=VALUE` as a `set` line. Its text counts as a source while it is checked, so that
 * a mistake in it is shown like any other. `newNames` are those that the file's own lines bring in.
 */
export function readOverrides(context: Context, overrides: string[], newNames: Set<string>): SetLine[] {
  return overrides.flatMap((text) => {
    const line = readOverride(context, text);
    const name = line && newNameOf(context, line);
    if (!name || newNames.has(name.text)) return line ?? [];
    report(context, name.span, `there is no param or swept name ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () => [
        ...context.program.params.map((param) => param.name),
        ...newNames,
      ]),
      hint: 'A stat is set as `Unit.stat` or `Class.stat`.',
    });
    return [];
  });
}

/** Overrides are not files, so they stay among the sources only where a diagnostic quotes them. */
export function forgetOverrides(context: Context, overrides: string[]): void {
  const quoted = new Set(context.diagnostics.map((diagnostic) => diagnostic.span?.file));
  for (const file of overrides.map(sourceName)) if (!quoted.has(file)) context.sources.delete(file);
}

function sourceName(override: string): string {
  return `--set ${override}`;
}

function readOverride(context: Context, text: string): SetLine | undefined {
  const file = sourceName(text);
  context.sources.set(file, text);
  const span = { file, start: 0, end: text.length };
  const [, left, right] = /^((?:"(?:[^"\\]|\\.)*"|[^"=])+)=(.*\S.*)$/s.exec(text) ?? [];
  if (left === undefined || right === undefined) {
    report(context, span, '`--set` takes NAME=VALUE', { hint: 'For example, `--set Unit.stat=3`.' });
    return undefined;
  }

  // A shell drops quotes, so a declared name is taken as it stands, spaces and all.
  const valueSpan = { ...span, start: left.length + 1 };
  const valueName = declaredName(context, right, valueSpan);
  const knob = unquotedKnob(context, left, file) ?? parseKnob(file, left);
  const value = valueName
    ? { expression: { kind: 'name', name: valueName, span: valueSpan } as const, diagnostics: [] }
    : parseExpression(file, right, valueSpan.start);
  const problems = [...knob.diagnostics, ...value.diagnostics];
  context.diagnostics.push(...problems);
  return problems.length > 0 ? undefined : { kind: 'set', span, knob: knob.knob, value: value.expression };
}

function declaredName(context: Context, text: string, span: Span): Name | undefined {
  const name = text.trim().normalize('NFC');
  const isDeclared = context.globals.has(name) || context.members.has(name) || context.policies.has(name);
  return isDeclared && /^\D/.test(name) ? { text: name, quoted: true, span } : undefined;
}

function unquotedKnob(
  context: Context,
  text: string,
  file: string,
): { knob: Knob; diagnostics: [] } | undefined {
  for (const dot of text.matchAll(/\./g)) {
    const owner = declaredName(context, text.slice(0, dot.index), { file, start: 0, end: dot.index });
    const rest = owner && parseKnob(file, text.slice(dot.index + 1), dot.index + 1);
    if (!owner || !rest || rest.diagnostics.length > 0) continue;
    const span = { file, start: 0, end: text.length };
    return { knob: { span, path: [owner, ...rest.knob.path], keys: rest.knob.keys }, diagnostics: [] };
  }
  return undefined;
}

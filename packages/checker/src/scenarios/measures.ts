import type { MeasureLine } from '@fray/parser';
import { requirePure } from '../analysis/purity.ts';
import { checkAs, checkExpression } from '../code/expressions.ts';
import type { Scope } from '../code/scope.ts';
import { type Context, quote, report, reportDuplicate } from '../context/context.ts';
import { noteDeclaration } from '../context/symbols.ts';
import type { Measure } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { BOOL, fits, NUMBER, optional } from '../types/types.ts';

export function checkMeasures(context: Context, scope: Scope, lines: MeasureLine[]): Measure[] {
  const measures = new Map<string, Measure>();
  for (const line of lines) {
    const { text: name, span } = line.name;
    const value = checkExpression(scope, line.value);
    const when = line.when && checkAs(scope, line.when, BOOL);
    if (value.type.kind === 'none' || !(fits(value.type, optional(NUMBER)) || fits(value.type, BOOL))) {
      report(
        context,
        line.value.span,
        `a measure is a number, or true or false, but this is ${phraseType(value.type)}`,
      );
    }
    for (const part of when ? [value, when] : [value]) requirePure(context, part, 'a measure');

    const earlier = measures.get(name);
    if (name === '') continue;
    if (earlier) reportDuplicate(context, `the measure ${quote(name)} is declared twice`, span, earlier.span);
    else if (name === 'rounds')
      report(context, span, '`rounds` is always measured', { hint: 'Choose another name.' });
    else if (context.program.records.includes(name)) {
      report(context, span, `the rules already record ${quote(name)}`, { hint: 'Choose another name.' });
    } else {
      const measure = { name, span, value, when };
      noteDeclaration(context, measure, 'measure');
      measures.set(name, measure);
    }
  }
  return [...measures.values()];
}

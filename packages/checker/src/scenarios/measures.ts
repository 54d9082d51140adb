import type { MeasureLine } from '@fray/parser';
import { requirePure } from '../analysis/purity.ts';
import { checkAs, checkExpression } from '../code/expressions.ts';
import { requireList } from '../code/mismatch.ts';
import { checkKeyTypes } from '../code/records.ts';
import { declareLocal, innerScope, type Scope } from '../code/scope.ts';
import { type Context, quote, report, reportDuplicate } from '../context/context.ts';
import { noteDeclaration } from '../context/symbols.ts';
import type { KeyedMeasure, Measure, Scenario } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { BOOL, fits, NUMBER, optional } from '../types/types.ts';

/** Declares them in the scope. A later list may use an earlier key. */
function checkMeasureKeys(scope: Scope, { keys = [] }: MeasureLine): KeyedMeasure['keys'] {
  const checked = keys.map(({ name, list: written }) => {
    const { list, element } = requireList(scope, checkExpression(scope, written));
    requirePure(scope.context, list, 'a measure');
    return { local: declareLocal(scope, name, element), list };
  });
  checkKeyTypes(
    scope.context,
    checked.map(({ local }) => local),
  );
  return checked;
}

export function checkMeasures(
  context: Context,
  outer: Scope,
  lines: MeasureLine[],
): Pick<Scenario, 'measures' | 'keyedMeasures'> {
  const measures = new Map<string, Measure | KeyedMeasure>();
  for (const line of lines) {
    const scope = innerScope(outer);
    const keys = checkMeasureKeys(scope, line);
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
    else if (context.ledger.records.has(name)) {
      report(context, span, `the rules already record ${quote(name)}`, { hint: 'Choose another name.' });
    } else {
      const measure = { name, span, value, when, ...(keys.length > 0 && { keys }) };
      noteDeclaration(context, measure, 'measure');
      measures.set(name, measure);
    }
  }
  const all = [...measures.values()];
  return {
    measures: all.filter((each) => !('keys' in each)),
    keyedMeasures: all.filter((each) => 'keys' in each),
  };
}

import { walk } from '../analysis/walk.ts';
import { constantOf } from '../constants/evaluate.ts';
import { quote, report } from '../context/context.ts';
import type { Constant, Expression, Param, ValueSweep } from '../program/index.ts';
import { type Draft, mistake } from './draft.ts';
import { outlineOf } from './steps.ts';

/** A `set` that depends on itself, directly or through params, has no value. */
export function reportLoops(draft: Draft): void {
  for (const setting of draft.settings) {
    if (setting.target.kind !== 'param') continue;
    const reached = new Set<Param>();
    const follow = (value: Expression | undefined): void =>
      walk(value ? [value] : [], (node) => {
        if (node.kind === 'param') reached.add(node.param);
      });
    follow(setting.value);
    for (const param of reached) if (!sweepOf(draft, param)) follow(definitionOf(draft, param));
    if (!reached.has(setting.target.param)) continue;
    report(draft.context, setting.value.span, `the new value of ${quote(setting.name)} depends on itself`, {
      hint: 'A `set` replaces the declared value, so it cannot build on it.',
    });
    setting.value = mistake(setting.value.span);
  }
}

/** The largest value that a number takes at either end of the sweeps. */
export function largestValue(draft: Draft, expression: Expression): number | undefined {
  const values = [0, -1].flatMap((end) => {
    const known = new Map<Param, Constant | undefined>();
    const valueOf = (param: Param): Constant | undefined => {
      if (known.has(param)) return known.get(param);
      known.set(param, undefined);
      const definition = definitionOf(draft, param);
      const swept = outlineOf(sweepOf(draft, param)?.values ?? [])
        .toSorted(bySize)
        .at(end);
      known.set(
        param,
        swept ?? (definition && known.size < 100 ? constantOf(definition, valueOf) : undefined),
      );
      return known.get(param);
    };
    const value = constantOf(expression, valueOf);
    return value?.kind === 'number' ? [value.value] : [];
  });
  return values.length > 0 ? Math.max(...values) : undefined;
}

function bySize(a: Constant, b: Constant): number {
  return a.kind === 'number' && b.kind === 'number' ? a.value - b.value : 0;
}

function definitionOf(draft: Draft, param: Param): Expression | undefined {
  const setting = draft.settings.find(({ target }) => target.kind === 'param' && target.param === param);
  return setting?.value ?? param.value;
}

function sweepOf(draft: Draft, param: Param): ValueSweep | undefined {
  return draft.sweeps
    .filter((sweep) => sweep.kind === 'values')
    .find(({ target }) => target.kind === 'param' && target.param === param);
}

import type { KeyedMeasure, Measure, Statement } from '@fray/checker';
import { Context, type Shown } from '../emit/context.ts';
import { forEach, settle } from '../emit/lists/list.ts';
import { asNumber, trace } from '../emit/notes.ts';
import { inner, isPresent, unwrap } from '../emit/representation.ts';
import { bind, scopeOf, type Scope } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from '../lower/expressions.ts';
import { lowerList } from '../lower/lists/expressions.ts';
import { asKey, counts, sample, whenCounting } from './samples.ts';

/** The keys and the value are worked out whether or not they are wanted, since they may roll. */
export function recordByKeys(
  s: Scope,
  { name, keys = [], value, span }: Statement & { kind: 'record' },
): void {
  const { c } = s;
  const path = keys.map((key) => asKey(c, c.keep(lower(s, key)), key.type));
  const total = c.keep(lower(s, value));
  const isRate = c.program.trueOrFalseRecords.has(name);
  whenCounting(c, 'breakdowns', () =>
    sample(c, { kind: 'mean', path: [{ name }, ...path], total, isRate, span }),
  );
  trace(c, 'keyed-record', () => ({
    name,
    keys: path.map(({ format, value: key }): Shown<string> => ({
      format: { as: 'text', of: format },
      value: key,
    })),
    value: asNumber(total),
  }));
}

function measureByKeys(c: Context, measure: KeyedMeasure): void {
  const { name, keys, span } = measure;
  const isRate = inner(measure.value.type).kind === 'bool';
  const expand = (s: Scope, path: Shown[]): void => {
    const next = keys[path.length];
    if (next) {
      return forEach(s, settle(c, lowerList(s, next.list), span), span, 1, (key, within) => {
        bind(within, next.local, key);
        expand(within, [...path, asKey(c, key, next.local.type)]);
      });
    }
    const total = sampleOf(s, measure);
    c.when(isPresent(total), () =>
      sample(c, { kind: 'mean', path: [{ name }, ...path], total, isRate, span }),
    );
  };
  expand(scopeOf(c), []);
}

/** What a measure gives as the battle stands, or NaN for no sample. */
export function sampleOf(s: Scope, { value, when }: Measure): Value {
  const { c } = s;
  const take = (): Value => {
    const given = c.keep(lower(s, value));
    const isBool = inner(value.type).kind === 'bool' && value.type.kind === 'optional';
    return isBool
      ? v.select(isPresent(given), v.convert(unwrap(given, value.type), 'f64'), NaN)
      : v.convert(given, 'f64');
  };
  return c.keep(c.either(when ? lower(s, when) : v.TRUE, 'f64', take, () => NaN));
}

export function measureAllByKeys(c: Context): void {
  if (counts(c, 'breakdowns')) for (const measure of c.plan.keyedMeasures) measureByKeys(c, measure);
}

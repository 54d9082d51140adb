import { required } from '@fray/abi';
import {
  constantUnder,
  describeConstant,
  giversOf,
  withSetsFormed,
  type Expression,
  type Named,
  type Scenario,
  type Target,
} from '@fray/checker';
import { CompileError } from '@fray/compiler';

export function isSameTarget(a: Target, b: Target): boolean {
  const others = new Map(Object.entries(b));
  return Object.entries(a).every(([key, value]) => others.get(key) === value);
}

export function numberAt(value: number, { span }: Pick<Named, 'span'>): Expression {
  return { kind: 'constant', value: { kind: 'number', value }, type: { kind: 'number' }, span };
}

/** The targets whose `set` or `sweep` would reach this one, the strongest first. */
export function reaching(target: Target): Target[] {
  if (target.kind !== 'unit' && target.kind !== 'class') return [target];
  const { field, key } = target;
  const givers = target.kind === 'unit' ? giversOf(target.template) : classAndAncestors(target);
  const ownValueAt = givers.findIndex((giver) => giver.given.has(field));
  return givers.flatMap((giver, at): Target[] => {
    if ('kind' in giver) return [{ kind: 'class', class: giver, field, key }];
    return ownValueAt >= 0 && at > ownValueAt ? [] : [{ kind: 'unit', template: giver, field, key }];
  });
}

function classAndAncestors(target: Extract<Target, { kind: 'class' }>): ReturnType<typeof giversOf> {
  const classes = [];
  for (let at: typeof target.class | undefined = target.class; at; at = at.parent) classes.push(at);
  return classes;
}

function declaredValue(target: Target, place: Pick<Named, 'span'>): Expression | undefined {
  switch (target.kind) {
    case 'param':
      return target.param.value;
    case 'roster':
      return target.roster.given.get(target.field)?.value;
    case 'cell': {
      const cell = target.row.cells.get(target.column);
      return cell?.kind === 'number' ? numberAt(cell.value, place) : undefined;
    }
    case 'chart':
      return numberAt(required(required(target.chart.values[target.row.index])[target.column.index]), place);
    default: {
      const { field, key } = target;
      return (target.kind === 'unit' ? giversOf(target.template) : classAndAncestors(target))
        .map(({ given }) => (key && given.get(field)?.byKey?.get(key)) ?? given.get(field)?.value)
        .find((value) => value !== undefined);
    }
  }
}

/** What the target is in this scenario. Undefined if it is swept, or if each unit gives its own. */
export function currentExpression(scenario: Scenario, target: Target): Expression | undefined {
  for (const each of reaching(target)) {
    if (scenario.sweeps.some((sweep) => sweep.kind === 'values' && isSameTarget(sweep.target, each))) {
      return undefined;
    }
    const setting = scenario.settings.find((line) => isSameTarget(line.target, each));
    if (setting) return setting.value;
  }
  return declaredValue(target, scenario);
}

/** Undefined also if it is rolled. */
export function currentNumber(scenario: Scenario, target: Target): number | undefined {
  const expression = currentExpression(scenario, target);
  const constant = expression && constantUnder(scenario, expression);
  return constant?.kind === 'number' ? constant.value : undefined;
}

/** The scenario as if it had these `set` lines. Its contest is the same object unless they change a set of rosters. */
export function withValues(
  scenario: Scenario,
  values: (Named & { target: Target; value: Expression })[],
): Scenario {
  const kept = scenario.settings.filter(
    (line) => !values.some(({ target }) => isSameTarget(target, line.target)),
  );
  const change = values.map(({ name, value }) =>
    value.kind === 'constant' ? `${name}=${describeConstant(value.value)}` : `another ${name}`,
  );
  const changed = withSetsFormed({ ...scenario, settings: [...kept, ...values] }, change.join('; '));
  if ('severity' in changed) throw new CompileError(changed);
  return changed;
}

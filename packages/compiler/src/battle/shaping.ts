import { fieldsOf, lifeOf, lineage, type Class, type Field, type Template } from '@fray/checker';
import type { Context, Shown } from '../emit/context.ts';
import { cellOf } from '../emit/field-cells.ts';
import { asTemplate } from '../emit/notes.ts';
import { scopeOf, type Unit } from '../emit/scope.ts';
import { teamOf } from '../emit/seats.ts';
import { joinStage } from '../figures/attrition.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { lower } from '../lower/expressions.ts';
import { keyValue, readFinal } from '../lower/fields.ts';
import { startField } from '../lower/starting-values.ts';
import { setJob, wearDeclared } from './items.ts';
import { changeStanding } from './outcomes.ts';
import { recipeOf, type Recipe } from './templates.ts';

/** Stands for the unit in a failure, and makes its declaration the place of the error. */
export function blame(c: Context, unit: Value): Shown {
  return asTemplate(c.load(c.cells.unit.template, unit));
}

/** The class that a unit is finished as. Where code is shared, that is the nearest with anything to finish. */
export function finishingClass(c: Context, of: Class): Class {
  const addsNothing = of.fields.length + of.requirements.length === 0;
  return !c.copies && addsNothing && of.parent ? finishingClass(c, of.parent) : of;
}

/** Templates that differ only in constants have one shape, and share the code that finishes them. */
export function shapeOf(c: Context, template: Template): Template {
  const { computed, job, wears } = recipeOf(c, template);
  const parts = computed.flatMap(({ field, key, source }) => [field, key, source]);
  return c.once(['shape', finishingClass(c, template.class), job, wears[0], ...parts], () => template);
}

/** Where a workbench puts a value to use instead of a template's own. NaN leaves that alone. */
export function overrideAddress(c: Context, field: Field): number {
  return c.once(['override', field], () => {
    const address = c.data.allocate(8, 8);
    c.data.write(looseCell('f64'), address, NaN);
    return address;
  });
}

export function canOverride(field: Field): boolean {
  return field.type.kind === 'number' && !field.index && !field.axes && field.role !== 'formula';
}

function computeFields(c: Context, self: Unit & { of: Class }, { computed }: Recipe): void {
  const overridden = new Map<Field, Value>();
  if (c.plan.overridesStats) {
    for (const field of fieldsOf(self.of)
      .map((each) => each.pool?.max ?? each)
      .filter(canOverride)) {
      const value = c.load(looseCell('f64'), v.int(overrideAddress(c, field)));
      overridden.set(field, v.eq(value, value));
      c.when(v.eq(value, value), () => c.store(cellOf(c, field), v.convert(value, 'number'), self.at));
    }
  }
  // A pool that is read this early is full.
  const fill = (only?: Field): void => {
    for (const pool of fieldsOf(self.of)) {
      if (!pool.pool || (only && pool.pool.max !== only)) continue;
      c.store(cellOf(c, pool), v.max(c.load(cellOf(c, pool.pool.max), self.at), 0), self.at);
    }
  };
  if (computed.some(({ source }) => 'span' in source)) fill();
  for (const { field, key, source } of computed) {
    c.unless(overridden.get(field) ?? v.ZERO, () => {
      startField(scopeOf(c, { self }), { field, owner: self, key: keyValue(key) }, source);
      fill(field);
    });
  }
}

export function startPools(c: Context, self: Unit & { of: Class }): void {
  for (const field of fieldsOf(self.of)) {
    if (!field.pool) continue;
    const full = c.keep(v.max(readFinal(c, { field: field.pool.max, owner: self, key: undefined }), 0));
    c.store(cellOf(c, field), full, self.at);
    const { starts } = field.pool;
    if (starts)
      c.store(cellOf(c, field), v.max(v.min(lower(scopeOf(c, { self }), starts), full), 0), self.at);
  }
}

export function requireLife(c: Context, { at, of }: Unit & { of: Class }): void {
  const life = lifeOf(of);
  if (!life) return;
  c.when(v.le(c.load(c.cells.unit.life, at), 0), () =>
    c.fail(life.span, [blame(c, at), ` would enter with no ${life.name}`], { blamesUnit: true }),
  );
}

/** All that is done to a new unit after its image is copied: rolls, job, items, pools and requirements. */
export function finishUnit(c: Context, shape: Template, unit: Value): void {
  const recipe = recipeOf(c, shape);
  c.invoke('finish', { key: [shape] }, [unit], (at) => {
    const self = { at, of: finishingClass(c, shape.class), exact: c.copies };
    const s = scopeOf(c, { self });
    computeFields(c, self, recipe);
    if (recipe.job) setJob(c, at, c.keep(lower(s, recipe.job)));
    for (const item of recipe.wears) wearDeclared(c, at, c.keep(lower(s, item)), item.span);
    startPools(c, self);
    for (const { condition, message, span } of lineage(shape.class).flatMap((each) => each.requirements)) {
      c.unless(lower(s, condition), () => c.fail(span, [blame(c, at), `: ${message}`], { blamesUnit: true }));
    }
    requireLife(c, self);
    if (!lifeOf(shape.class)) return;
    changeStanding(c, teamOf(c, self), 1);
    joinStage(c, at);
  });
}

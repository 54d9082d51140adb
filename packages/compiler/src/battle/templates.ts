import {
  contains,
  fieldsOf,
  type Constant,
  type Expression,
  type Field,
  type Member as Key,
  type Template,
} from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { cellOf, isListVar } from '../emit/field-cells.ts';
import { blank, blankConstant, encode, kindOf, templateId } from '../emit/representation.ts';
import { scopeOf } from '../emit/scope.ts';
import { forSharing, templatesOf } from '../emit/seats.ts';
import { textOf } from '../emit/source.ts';
import type { Cell, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { Member } from '../layout/cells.ts';
import { isVarying, type ValueSource } from '../layout/settings.ts';
import { lowerSource } from '../lower/expressions.ts';
import { keysOf, readBase, type Place } from '../lower/fields.ts';
import { startsEmpty } from '../lower/starting-values.ts';

export interface Computed {
  field: Field;
  key: Key | undefined;
  source: ValueSource;
}

/** How to make a unit: what is copied from its image, and what is worked out as it enters. */
export interface Recipe {
  /** By key; undefined where the value is computed. */
  constants: Map<Field, (Constant | undefined)[]>;
  /** Each after those it reads. */
  computed: Computed[];
  formulas: Map<Field, Expression>;
  job: Expression | undefined;
  wears: Expression[];
}

/** Rows of a spreadsheet that say the same thing share one expression, and so one piece of code. */
function shared(c: Context, template: Template, field: Field, source: ValueSource): ValueSource {
  if (isVarying(source) || source.span.file.endsWith('.fray')) return source;
  if (c.plan.trial?.settings.some(({ value }) => value === source)) return source;
  const text = textOf(c, source);
  return text
    ? c.facts.once('cell text', JSON.stringify([template.class.name, field.name, text]), () => source)
    : source;
}

function inReadingOrder(computed: Computed[]): Computed[] {
  const [ordered, seen] = [new Set<Computed>(), new Set<Computed>()];
  const reads = ({ source }: Computed, { field }: Computed): boolean =>
    !isVarying(source) &&
    contains(source, (node) => node.kind === 'field' && (node.field.pool?.max ?? node.field) === field);
  const visit = (each: Computed): void => {
    if (seen.has(each)) return;
    seen.add(each);
    for (const other of computed) if (!seen.has(other) && reads(each, other)) visit(other);
    ordered.add(each);
  };
  computed.forEach(visit);
  return [...ordered];
}

export function inherited<T>(template: Template, pick: (each: Template) => T | undefined): T | undefined {
  for (let at: Template | undefined = template; at; at = at.parent) {
    const value = pick(at);
    if (value !== undefined) return value;
  }
  return undefined;
}

export function recipeOf(c: Context, template: Template): Recipe {
  return c.facts.once('recipe', template, () => {
    const [constants, formulas] = [new Map<Field, (Constant | undefined)[]>(), new Map<Field, Expression>()];
    const computed: Computed[] = [];
    for (const field of fieldsOf(template.class).map((each) => each.pool?.max ?? each)) {
      const startOf = (key: Key | undefined): Constant | undefined => {
        const given = c.settings.ofUnit(template, field, key);
        if (isListVar(field) && startsEmpty(c, given)) return undefined;
        const value = isListVar(field)
          ? undefined
          : given
            ? c.settings.constantOf(given)
            : blankConstant(field.type);
        if (value || !given) return value;
        const source = shared(c, template, field, given);
        if (field.role === 'formula' && !isVarying(source)) formulas.set(field, source);
        else computed.push({ field, key, source });
        return undefined;
      };
      constants.set(field, keysOf(field).map(startOf));
    }
    const [job, wears = []] = [
      inherited(template, (each) => each.job),
      inherited(template, (each) => each.wears),
    ];
    return { constants, computed: inReadingOrder(computed), formulas, job, wears };
  });
}

/** Says which expression a unit's formula is. At 0 it is a plain number, kept like a stat. */
export function formulaCell(c: Context, field: Field): Member {
  return c.cells.unit.record.cellFor('formula', field, 'i32', { isField: true });
}

export function formulaId(c: Context, formula: Expression | undefined): number {
  return formula ? c.identityOf(formula) + 1 : 0;
}

/** Every cell that a new unit starts with, each with its distance from the cell's own place, and its value. */
export function imageOf(c: Context, template: Template): [Cell, number, number][] {
  const { constants, formulas } = recipeOf(c, template);
  const image: [Cell, number, number][] = [
    [c.cells.unit.class, 0, c.causes.idOf(template.class)],
    [c.cells.unit.template, 0, templateId(c, template)],
    [c.cells.unit.alive, 0, 1],
    [c.cells.unit.life, 0, 0],
  ];
  for (const [field, values] of constants) {
    values.forEach((value, at) =>
      image.push([cellOf(c, field), 8 * at, value ? encode(c, value, field.type) : 0]),
    );
    if (field.role === 'formula') image.push([formulaCell(c, field), 0, formulaId(c, formulas.get(field))]);
  }
  return image;
}

/** The formulas that this unit can have, with undefined for a plain number. */
export function formulasOf(c: Context, { field, owner }: Place): (Expression | undefined)[] {
  const templates = templatesOf(c, owner);
  return c.once(['formulas', field, templates], () => {
    const recipes = templates
      .map((template) => recipeOf(c, template))
      .filter(({ constants }) => constants.has(field));
    return [...new Set(recipes.map(({ formulas }) => formulas.get(field)))];
  });
}

export function readFormula(c: Context, given: Place): Value {
  const { field } = given;
  const { of, exact } = forSharing(c, given.owner);
  const options = { key: [field], result: kindOf(field.type) };
  return c.share('read_formula', options, [given.owner.at, given.key ?? v.ZERO], (unit, key) => {
    const place = { field, owner: { at: unit, of, exact }, key: given.key && key };
    const evaluate = (formula: Expression | undefined): Value => {
      if (!formula) return readBase(c, place);
      return c.invoke('formula', { ...options, key: [formula, of], span: formula.span }, [unit], (at) =>
        lowerSource(scopeOf(c, { self: { at, of } }), formula, field.type),
      );
    };
    const formulas = formulasOf(c, place);
    if (formulas.length <= 1) return evaluate(formulas[0]);
    const result = { kind: blank(field.type).kind };
    const cases = formulas.map((formula) => ({
      values: [formulaId(c, formula)],
      body: () => c.set(result, evaluate(formula)),
    }));
    c.switch(c.load(formulaCell(c, field), unit), cases);
    return v.get(result);
  });
}

import type { Context } from '../context/context.ts';
import { type Class, type Field, fieldsOf, lineage, type Member } from '../program/index.ts';
import { fold } from './sheet.ts';

/** Something a row can give a unit. `name` is how a heading spells it. */
export type Attribute = { name: string } & (
  { kind: 'field'; field: Field; key: Member | undefined } | { kind: 'label' | 'glyph' | 'job' | 'wears' }
);

/** By the folded spellings of their headings. */
export type Attributes = Map<string, Attribute>;

export function attributesOf(context: Context, owner: Class): Attributes {
  const attributes: Attributes = new Map();
  const add = (attribute: Attribute, ...others: string[]): void => {
    for (const heading of [...others, attribute.name]) attributes.set(fold(heading), attribute);
  };
  // Later ones win, so a stat called `job` is the stat.
  add({ kind: 'glyph', name: 'glyph' });
  if (context.program.jobs.length > 0) add({ kind: 'job', name: 'job' });
  if (context.program.items.length > 0) add({ kind: 'wears', name: 'wears' }, 'items', 'equipment');
  for (const each of lineage(owner)) for (const name of each.labels.keys()) add({ kind: 'label', name });

  const whole = fieldsOf(owner).map(
    (field) => ({ kind: 'field', name: field.name, field, key: undefined }) as const,
  );
  for (const attribute of whole) {
    const { field, name } = attribute;
    if (field.pool) add(attribute, `${name} max`, `max ${name}`);
    for (const key of field.index?.members ?? []) add({ ...attribute, name: `${name}[${key.name}]`, key });
  }
  for (const attribute of whole) add(attribute);
  return attributes;
}

/** The stats that a row with no header fills, in declared order. */
export function plainStats(owner: Class): Field[] {
  return fieldsOf(owner).filter((field) => field.role !== 'var' && !field.index);
}

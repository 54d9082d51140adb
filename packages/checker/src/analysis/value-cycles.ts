import { entryOf } from '@fray/abi';
import { MAX_CHAIN, reportCycle, reportLongChain } from '../context/agenda.ts';
import type { Context } from '../context/context.ts';
import { classTemplate } from '../declarations/class-template.ts';
import {
  type Class,
  type Expression,
  type Field,
  type Fn,
  type Given,
  giversOf,
  methodOf,
} from '../program/index.ts';
import { type Code, walk } from './walk.ts';

type Giver = { given: Map<Field, Given> };
type Read = Extract<Expression, { kind: 'field' }>;

/** Reports starting values and formulas that are worked out from themselves. */
export function checkValueCycles(context: Context): void {
  const { program } = context;
  const reported = new Set<Read>();
  for (const owner of [program.rules, ...program.statuses, ...program.items]) {
    search(context, owner.fields, [owner], undefined, reported);
  }
  // A cycle that a class or unit does not inherit passes through something that it declares or gives.
  for (const owner of program.classes) {
    const starts = [...owner.fields, ...owner.given.keys()];
    search(context, starts, giversOf(classTemplate(owner)), owner, reported);
  }
  for (const unit of program.templates) {
    const starts = [...unit.given].filter(([, given]) => given.byKey || given.value?.kind !== 'constant');
    if (starts.length > 0)
      search(
        context,
        starts.map(([field]) => field),
        giversOf(unit),
        unit.class,
        reported,
      );
  }
}

function search(
  context: Context,
  starts: Field[],
  givers: Giver[],
  self: Class | undefined,
  reported: Set<Read>,
): void {
  const reads = new Map<Field, Read[]>();
  const heights = new Map<Field, number>();
  const path: Field[] = [];

  const visit = (field: Field): number => {
    const known = heights.get(field);
    if (known !== undefined) return known;
    path.push(field);
    let height = 1;
    for (const read of entryOf(reads, field, () => ownReads(sourcesOf(field, givers), field.owner, self))) {
      const loop = path.indexOf(read.field);
      if (loop < 0 && path.length < MAX_CHAIN) height = Math.max(height, visit(read.field) + 1);
      if (loop < 0 && path.length < MAX_CHAIN && height <= MAX_CHAIN) continue;
      const members = loop < 0 ? [] : path.slice(loop);
      if (members.some((each) => reads.get(each)?.some((other) => reported.has(other))) || reported.has(read))
        continue;
      reported.add(read);
      height = 1;
      if (loop < 0) reportLongChain(context, read.span, field.name);
      else
        reportCycle(
          context,
          read.span,
          members.map((each) => each.name),
        );
    }
    path.pop();
    heights.set(field, height);
    return height;
  };
  starts.forEach(visit);
}

/** The expressions that reading a field may need. */
function sourcesOf(field: Field, givers: Giver[]): Expression[] {
  const { pool, atLeast, type, span } = field;
  if (pool) {
    const of: Expression = { kind: 'self', type: { kind: 'unit', of: undefined }, span };
    const max: Expression = { kind: 'field', read: 'final', field: pool.max, of, key: undefined, type, span };
    return pool.starts ? [max, pool.starts] : [max];
  }
  const sources = atLeast ? [atLeast] : [];
  for (const giver of givers) {
    const given = giver.given.get(field);
    for (const value of given?.byKey?.values() ?? []) sources.push(value);
    if (given?.value) return [...sources, given.value];
  }
  return sources;
}

/** Reads of the same holder's fields, through its own methods and top-level functions too. */
function ownReads(sources: Expression[], owner: Field['owner'], self: Class | undefined): Read[] {
  const reads: Read[] = [];
  const called = new Set<Fn>();
  const visit = (node: Code): void => {
    if (node.kind === 'field' && node.field.owner === owner && (!node.of || node.of.kind === 'self'))
      reads.push(node);
    if (node.kind !== 'call') return;
    if (node.receiver?.kind === 'self' && self)
      called.add((!node.exact && methodOf(self, node.fn.name)) || node.fn);
    else if (!node.receiver && owner === 'rules') called.add(node.fn);
  };
  walk(sources, visit);
  for (const fn of called) walk(fn.body, visit);
  return reads;
}

import type { DecisionEntry } from '@fray/abi';
import {
  describeType,
  isLifeless,
  isOptionOfPick,
  optionPosition,
  type Action,
  type Type,
} from '@fray/checker';
import { Context, type Shown } from '../emit/context.ts';
import { formatOf, inner } from '../emit/representation.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import type { NamedDecision } from '../layout/facts.ts';
import { counts, keyTypeOf } from './samples.ts';

function decisionFor(c: Context, name: string, isPick: boolean, type: Type): NamedDecision {
  const bare = keyTypeOf(type) ?? inner(type);
  const unit = inner(type);
  const isOfUnits = unit.kind === 'unit' && !isLifeless(c.program, unit.of);
  const key = JSON.stringify([name, isPick, describeType(inner(bare))]);
  const decision = c.facts.once('decision', key, () => ({ name, isPick, isOfUnits, type: inner(bare) }));
  c.facts.decisions.add(decision);
  return decision;
}

function isWatched(c: Context): boolean {
  return c.plan.bans || counts(c, 'choices');
}

export function decisionOfPick(c: Context, name: string, type: Type): NamedDecision | undefined {
  return isWatched(c) && isOptionOfPick(type) ? decisionFor(c, name, true, type) : undefined;
}

export function optionTargetOf(
  c: Context,
  action: Action,
): { decision: NamedDecision; position: number; type: Type } | undefined {
  if (!isWatched(c)) return undefined;
  const position = c.facts.once('option target', action, () => optionPosition(c.program, action));
  const type = action.targets[position]?.local.type;
  return type && { decision: decisionFor(c, action.name.name, false, type), position, type };
}

export function asOption(c: Context, { type }: NamedDecision, value: Value): Shown {
  return { format: type.kind === 'piece' ? { as: 'name', names: [type.of.name] } : formatOf(c, type), value };
}

function optionNames(c: Context, decision: NamedDecision): string[] {
  const { format } = asOption(c, decision, v.ZERO);
  const { kind } = decision.type;
  if (kind === 'item' || kind === 'job' || kind === 'status')
    return c.causes.all.map((each) => ('kind' in each && each.kind === kind ? each.name : ''));
  return format.as === 'name' ? format.names : c.facts.templates.all().map(({ name }) => name);
}

export function decisionEntries(c: Context): DecisionEntry[] {
  return c.facts.decisions.all().map((decision) => ({
    name: decision.name,
    isPick: decision.isPick,
    isOfUnits: decision.isOfUnits,
    among: describeType(decision.type.kind === 'template' ? { kind: 'unit', of: undefined } : decision.type),
    options: optionNames(c, decision),
  }));
}

import { entryOf } from '@fray/abi';
import type { Context } from '../context/context.ts';
import {
  conductsIn,
  functionsOf,
  type BuiltIn,
  type Field,
  type Fn,
  type ListOperation,
} from '../program/index.ts';
import { walk, type Code } from './walk.ts';

/** `edit` is a change to a hit, and `make` a new piece. */
export type Effect = 'roll' | 'change' | 'edit' | 'make';

/** Code that other code runs by naming it: a function with its overrides, or all that a formula is given. */
export type Routine = Fn | Field;

const rolling = new Set<BuiltIn>(['roll', 'dice', 'chance', 'decide']);
const rollingOperations = new Set<ListOperation['operation']>([
  'random',
  'random_by',
  'several_by',
  'shuffled',
]);
const changing = new Set<BuiltIn>([
  'set_benched',
  'set_hidden',
  'apply',
  'clear',
  'equip',
  'unequip',
  'set_job',
  'spawn',
  'recruit',
  'replace',
  'remove',
  'revive',
  'win',
  'lose',
  'guess',
  'set_own_stacks',
  'draw',
  'perform',
  'move',
]);

export function directEffect(node: Code): Effect | undefined {
  switch (node.kind) {
    case 'built-in':
      if (node.name === 'set_hit_amount') return 'edit';
      return rolling.has(node.name) ? 'roll' : changing.has(node.name) ? 'change' : undefined;
    case 'list-operation':
      return rollingOperations.has(node.operation) ? 'roll' : undefined;
    case 'list-change':
      if (node.list.kind === 'field') return 'change';
      return node.change === 'shuffle' ? 'roll' : undefined;
    case 'cell':
      return node.column.isDice ? 'roll' : undefined;
    case 'make':
      return 'make';
    case 'with-dice':
    case 'randomly':
    case 'pick':
      return 'roll';
    case 'set-field':
      return node.running ? undefined : node.field.owner === 'hit' ? 'edit' : 'change';
    case 'damage':
    case 'heal':
    case 'apply':
    case 'together':
    case 'turn':
    case 'perform':
    case 'emit':
    case 'emit-to':
    case 'record':
      return 'change';
    default:
      return undefined;
  }
}

export function routineOf(node: Code): Routine | undefined {
  if (node.kind === 'call') return node.fn;
  return node.kind === 'field' && node.field.role === 'formula' ? node.field : undefined;
}

/** Visits the code whose effects last. A `what_if` undoes its own, and `say` is checked by itself. */
export function walkLasting(code: readonly Code[], visit: (node: Code) => void): void {
  walk(code, (node) => node.kind !== 'what-if' && node.kind !== 'say' && visit(node));
}

/** For each effect, the routines that have it, each with the code that is its cause. */
export function findEffects(context: Context): Record<Effect, Map<Routine, Code>> {
  const { program, ledger } = context;
  const causes: Record<Effect, Map<Routine, Code>> = {
    roll: new Map(),
    change: new Map(),
    edit: new Map(),
    make: new Map(),
  };
  const callers = new Map<Routine, Routine[]>();
  const scan = (routine: Routine, code: readonly Code[]): void =>
    walkLasting(code, (node) => {
      const effect = directEffect(node);
      if (effect && !causes[effect].has(routine)) causes[effect].set(routine, node);
      const callee = routineOf(node);
      if (callee) entryOf(callers, callee, () => []).push(routine);
    });

  for (const fn of [
    ...program.functions,
    ...conductsIn(program).flatMap(functionsOf),
    ...program.classes.flatMap((each) => [...each.methods.values()]),
  ])
    scan(fn, fn.body);
  for (const [formula, values] of ledger.formulas) scan(formula, values);
  for (const [overridden, overrides] of ledger.overrides) {
    for (const override of overrides) entryOf(callers, override, () => []).push(overridden);
  }

  // A Map visits the entries added while it is walked, so this reaches callers of callers.
  for (const found of Object.values(causes)) {
    for (const [routine, cause] of found) {
      for (const caller of callers.get(routine) ?? []) if (!found.has(caller)) found.set(caller, cause);
    }
  }
  return causes;
}

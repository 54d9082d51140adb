import { walk, type Code, type Field, type Fn, type Modifier } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { cellOf } from '../emit/field-cells.ts';
import { anyUnit, scopeOf } from '../emit/scope.ts';
import { isMortal, isOfClass } from '../emit/seats.ts';
import { overridesOf } from '../emit/source.ts';
import type { Cell, Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { assign } from '../lower/assignments.ts';
import { BOARD, BOARD_LISTS } from '../lower/built-ins/board.ts';
import { MATHS } from '../lower/built-ins/maths.ts';
import { readBase, readFinal } from '../lower/fields.ts';
import { modifiersOf } from './modifiers.ts';
import { formulasOf } from './templates.ts';
import { forEachUnit } from './unit-lists.ts';

// A `modify` can lower a pool's maximum, and what lies above it is then lost for good. So whatever changes
// something that such a `modify` reads says so here. In a game with none, that costs nothing.

/** What the modified maximums are worked out from. */
interface Inputs {
  cells: Set<Cell>;
  /** Whether a unit's can follow anything but its own fields and what it bears. */
  looksAround: boolean;
  readsTiles: boolean;
}

/** The built-ins that ask about one unit's statuses, items or job. */
const ABOUT_BEARER = new Set(['has', 'stacks', 'job_of', 'items_of', 'primary']);
const SELF_CONTAINED = new Set([...Object.keys(MATHS), 'own_stacks', 'running_primary', 'item_value']);

function looksAround(node: Code): boolean {
  switch (node.kind) {
    case 'field':
      return node.field.owner === 'attachment' ? node.of !== undefined : node.of?.kind !== 'self';
    case 'call':
      return node.receiver !== undefined && node.receiver.kind !== 'self';
    case 'built-in':
      return ABOUT_BEARER.has(node.name) ? node.args[0]?.kind !== 'self' : !SELF_CONTAINED.has(node.name);
    default:
      return node.kind === 'what-if' || node.kind === 'search';
  }
}

function writersOf(c: Context, field: Field): Modifier[] {
  const cell = cellOf(c, field);
  return modifiersOf(c, anyUnit(v.ZERO)).filter(({ writes }) =>
    writes.some((each) => cellOf(c, each) === cell),
  );
}

/** One life stands for those of all classes, since they share a cell. */
function modifiedPools(c: Context): Field[] {
  return c.once(['modified pools'], () => {
    const written = new Set(modifiersOf(c, anyUnit(v.ZERO)).flatMap(({ writes }) => writes));
    const pools = c.program.classes
      .flatMap(({ fields }) => fields)
      .filter(({ pool }) => pool && written.has(pool.max));
    return [...new Map(pools.map((pool) => [cellOf(c, pool), pool])).values()];
  });
}

function inputsOf(c: Context): Inputs {
  return c.once(['inputs of maximums'], () => {
    const inputs: Inputs = { cells: new Set(), looksAround: false, readsTiles: false };
    const sources = new Set<Field | Fn>(modifiedPools(c).flatMap(({ pool }) => pool?.max ?? []));
    const visit = (node: Code): void => {
      inputs.looksAround ||= looksAround(node);
      inputs.readsTiles ||=
        node.kind === 'search' || (node.kind === 'built-in' && node.name in { ...BOARD, ...BOARD_LISTS });
      if (node.kind === 'field') sources.add(node.field);
      if (node.kind === 'call') for (const fn of overridesOf(c.program, node.fn)) sources.add(fn);
      if (node.kind === 'built-in' && node.name.endsWith('primary'))
        for (const { primary } of c.program.jobs) if (primary) sources.add(primary);
    };
    for (const source of sources) {
      if ('body' in source) {
        walk(source.body, visit);
        continue;
      }
      inputs.cells.add(cellOf(c, source));
      if (source.pool) sources.add(source.pool.max);
      const place = { field: source, owner: anyUnit(v.ZERO), key: undefined };
      const formulas = source.role === 'formula' ? formulasOf(c, place) : [];
      const bodies = writersOf(c, source).flatMap(({ body }) => body);
      walk(
        [...bodies, ...formulas, source.atLeast].filter((code) => code !== undefined),
        visit,
      );
    }
    return inputs;
  });
}

function fitPools(c: Context, bearer: Value, blamed: Value): void {
  const pools = modifiedPools(c);
  c.invoke('fit', { span: pools[0]?.span }, [bearer, blamed], (at, source) => {
    const s = scopeOf(c, { credit: { source, cause: v.ZERO } });
    // Life comes last, since a death sets off rules that would see the other pools uncut.
    for (const field of pools.toSorted((a, b) => Number(a.pool?.life) - Number(b.pool?.life))) {
      const { life, max } = field.pool ?? {};
      const of = life ? undefined : c.program.classes.find(({ fields }) => fields.includes(field));
      const place = { field, owner: { at, of }, key: undefined };
      const hasPool = life ? isMortal(c, anyUnit(at)) : isOfClass(c, anyUnit(at), of);
      const held = readBase(c, place);
      c.when(v.and(v.gt(held, 0), hasPool), () => {
        const room = readFinal(c, { ...place, field: max ?? field });
        c.when(v.gt(held, v.max(room, 0)), () => assign(s, place, held));
      });
    }
  });
}

export function fitAllPools(c: Context, blamed: Value = v.ZERO): void {
  if (modifiedPools(c).length === 0) return;
  c.invoke('fit_all', {}, [blamed], (source) => {
    // Between stages nobody stands anywhere, so a maximum that asks where has to wait for the next battle.
    const { level, phase } = c.cells.battle;
    c.when(inputsOf(c).readsTiles ? v.or(c.load(level), c.load(phase)) : v.TRUE, () =>
      forEachUnit(c, 'any', undefined, (unit) => fitPools(c, unit, source)),
    );
  });
}

/**
 * Who is in play, where they stand or which round it is has changed. `blamed` gets any kill that comes of it.
 * Gives whether any maximum can follow such things.
 */
export function battleChanged(c: Context, blamed: Value = v.ZERO): boolean {
  const { looksAround: matters } = inputsOf(c);
  if (matters) fitAllPools(c, blamed);
  return matters;
}

/** What a unit bears has changed. */
export function unitChanged(c: Context, unit: Value, blamed: Value = v.ZERO): void {
  if (inputsOf(c).looksAround) fitAllPools(c, blamed);
  else if (modifiedPools(c).length > 0) fitPools(c, unit, blamed);
}

/** Whether setting it can cut a pool, and so kill. */
export function feedsMaximum(c: Context, field: Field): boolean {
  return inputsOf(c).cells.has(cellOf(c, field));
}

/** Without a unit, it is a cell of a team, an attachment or the rules. */
export function cellChanged(c: Context, cell: Cell, unit: Value | undefined, blamed: Value): void {
  if (!inputsOf(c).cells.has(cell)) return;
  if (unit) unitChanged(c, unit, blamed);
  else fitAllPools(c, blamed);
}

import { required, type ExportName, type WorkbenchNames } from '@fray/abi';
import {
  classTemplate,
  fieldsOf,
  givenValue,
  type Class,
  type Field,
  type Fn,
  type Member as Key,
  type Template,
} from '@fray/checker';
import { compactAttachments } from '../battle/attachments.ts';
import { attemptOrUndo, resetStacks, resetState } from '../battle/contests.ts';
import { untilBattleEnds } from '../battle/death.ts';
import { recruit, succeed } from '../battle/entering.ts';
import { equip, primaryOf, setJob, unequip } from '../battle/items.ts';
import { enterRoster, initialiseTeam, rosterId } from '../battle/lineups.ts';
import { fitAllPools } from '../battle/maximums.ts';
import { missionId } from '../battle/missions.ts';
import { remove } from '../battle/presence.ts';
import { canOverride, overrideAddress } from '../battle/shaping.ts';
import { onSideDice } from '../battle/snapshots.ts';
import { chooseMission } from '../battle/taverns.ts';
import type { Context, ExportBody } from '../emit/context.ts';
import { asNumber, tell, trace } from '../emit/notes.ts';
import { encode, formatOf, inner, kindOf, templateId } from '../emit/representation.ts';
import { anyUnit, scopeOf } from '../emit/scope.ts';
import { isOfClass, teamAt } from '../emit/seats.ts';
import { nothing } from '../ir/builder.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { looseCell } from '../layout/cells.ts';
import { assign } from '../lower/assignments.ts';
import { callFunction } from '../lower/calls.ts';
import { keysOf, keyValue, readBase, readFinal, type Place } from '../lower/fields.ts';
import { exportInspection, nameOfPlace } from './inspect.ts';
import { exportSaveAndLoad, exportSeed } from './state.ts';

const ARGUMENT = looseCell('f64');

function named<T extends { name: string }, Entry>(
  things: T[],
  entryOf: (thing: T, at: number) => Entry,
): Map<string, Entry> {
  return new Map(things.map((thing, at) => [thing.name, entryOf(thing, at)]));
}

/** The numbers that can be read and set by name, a pool's maximum among them. */
function statsOf(fields: Field[]): { name: string; field: Field; key: Key | undefined }[] {
  return fields
    .flatMap((field) => (field.pool ? [field, field.pool.max] : [field]))
    .filter(({ type, role, axes }) => type.kind === 'number' && role !== 'formula' && !axes)
    .flatMap((field) => keysOf(field).map((key) => ({ name: nameOfPlace(field, key), field, key })));
}

function callable({ parameters, result, tries }: Fn): boolean {
  return (
    !tries &&
    [result, ...parameters.map(({ type }) => type)].every(
      (type) => !['list', 'hit', 'choice'].includes(type.kind) && inner(type).kind !== 'piece',
    )
  );
}

function namesOf(c: Context): WorkbenchNames {
  const { program } = c;
  const templateEntry = (
    template: Template,
  ): { id: number; stats: Map<string, { address: number; needed: boolean }> } => ({
    id: templateId(c, template),
    stats: named(fieldsOf(template.class).filter(canOverride), (each) => {
      const field = each.pool?.max ?? each;
      return {
        address: overrideAddress(c, field),
        needed: field.role !== 'var' && !givenValue(template, field),
      };
    }),
  });
  const stats = new Set(
    [...program.classes, program.team].flatMap(({ fields }) => statsOf(fields).map(({ name }) => name)),
  );
  const room = Math.max(
    program.missions.length,
    ...program.functions.map(({ parameters }) => parameters.length),
  );
  return {
    rosters: named(program.rosters, (roster) => rosterId(c, roster)),
    templates: named([...program.classes.map(classTemplate), ...program.templates], templateEntry),
    stats: new Map([...stats].map((name, at) => [name, at])),
    items: named(program.items, (value) => encode(c, { kind: 'item', value }, { kind: 'item' })),
    jobs: named(program.jobs, (value) => encode(c, { kind: 'job', value }, { kind: 'job' })),
    missions: named(
      program.missions.filter(({ parameters }) => parameters.length === 0),
      (mission) => missionId(c, mission),
    ),
    taverns: named(program.taverns, ({ missions }, id) => ({
      id,
      missions: missions.map(({ name }) => name),
    })),
    functions: named(program.functions.filter(callable), ({ parameters }, id) => ({
      id,
      parameters: parameters.map(({ type }) => formatOf(c, type)),
    })),
    mailbox: c.data.allocate(
      8 + 8 * Math.max(room, ...program.taverns.map(({ missions }) => missions.length)),
    ),
  };
}

/** Gives whether the unit, or with 0 the team, has a stat of that number. */
function withStat(
  c: Context,
  names: WorkbenchNames,
  unit: Value,
  stat: Value,
  use: (place: Place) => void,
): Value {
  const found = c.variable(v.ZERO);
  const among = (fields: Field[], owner: Place['owner']): void => {
    const cases = statsOf(fields).map(({ name, field, key }) => ({
      values: [required(names.stats.get(name))],
      body: (): void => {
        use({ field, owner, key: keyValue(key) });
        c.set(found, 1);
      },
    }));
    c.switch(stat, cases, nothing);
  };
  const amongDeclared = (of: Class): void =>
    c.when(isOfClass(c, anyUnit(unit), of), () => among(of.fields, { at: unit, of }));
  c.when(
    unit,
    () => c.program.classes.filter(({ fields }) => fields.length > 0).forEach(amongDeclared),
    () => among(c.program.team.fields, anyUnit(teamAt(c, 0))),
  );
  return c.read(found);
}

function callByNumber(c: Context, names: WorkbenchNames, id: Value): void {
  const call = (fn: Fn): void => {
    const args = fn.parameters.map(({ type }, at) =>
      v.convert(c.load(ARGUMENT, v.int(names.mailbox + 8 * at)), kindOf(type)),
    );
    const value = callFunction(scopeOf(c), fn, v.ZERO, args);
    tell(c, 'result', {
      value: fn.result.kind === 'void' ? undefined : { format: formatOf(c, fn.result), value },
      unit: formatOf(c, fn.result).as === 'unit' ? asNumber(value) : 0,
    });
  };
  c.switch(
    id,
    c.program.functions.filter(callable).map((fn, at) => ({ values: [at], body: () => call(fn) })),
  );
}

/** One team with no opponent, changed a step at a time by the same rules that battles run. */
export function exportWorkbench(c: Context): WorkbenchNames {
  const names = namesOf(c);
  const team = teamAt(c, 0);
  const operation = <Name extends ExportName>(name: Name, write: ExportBody<Name>): void =>
    c.export(name, (...args) => {
      resetStacks(c);
      const result = c.variable(v.float(0));
      untilBattleEnds(c, () => c.set(result, v.convert(write(...args) ?? v.ZERO, 'f64')));
      compactAttachments(c);
      return c.read(result);
    });
  const change = <Name extends ExportName>(name: Name, write: ExportBody<Name>): void =>
    operation(name, (...args) => {
      const result = write(...args);
      fitAllPools(c);
      return result;
    });

  operation('open', (roster) => {
    resetState(c);
    initialiseTeam(c, teamAt(c, 1), undefined);
    trace(c, 'entering', () => ({ foes: undefined }));
    c.when(
      roster,
      () => enterRoster(c, c.program.rosters, roster, team, 'lineup', undefined),
      () => initialiseTeam(c, team, undefined),
    );
    trace(c, 'entered', () => ({}));
  });
  change('recruit', (template) => recruit(c, team, template, undefined));
  change('replace', (leaving, joining) => succeed(c, leaving, joining));
  change('remove', (unit) => remove(c, unit));
  operation('setStat', (unit, stat, value) =>
    withStat(c, names, unit, stat, (place) => assign(scopeOf(c), place, v.convert(value, 'number'))),
  );
  operation('readStat', (unit, stat) =>
    withStat(c, names, unit, stat, (place) =>
      tell(c, 'stat', { final: asNumber(c.keep(readFinal(c, place))), base: asNumber(readBase(c, place)) }),
    ),
  );
  change('equip', (unit, item) => equip(c, unit, item));
  change('unequip', (unit, item) => unequip(c, unit, item));
  change('setJob', (unit, job) => setJob(c, unit, job));
  operation('primary', (unit) => primaryOf(c, anyUnit(unit), (place) => readFinal(c, place)));
  operation('call', (id) => callByNumber(c, names, id));
  operation('attempt', (mission, imagined) => {
    const success = c.variable(v.ZERO);
    onSideDice(scopeOf(c), v.not(imagined), () => c.set(success, attemptOrUndo(c, mission)));
    return c.read(success);
  });
  operation('choose', (id) => {
    const position = c.variable(v.ZERO);
    c.switch(
      id,
      c.program.taverns.map((tavern, at) => ({
        values: [at],
        body: () => c.set(position, chooseMission(c, tavern, v.int(names.mailbox))),
      })),
    );
    return c.read(position);
  });
  exportSeed(c);
  exportSaveAndLoad(c);
  exportInspection(c);
  return names;
}

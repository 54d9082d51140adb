import { required } from '@fray/abi';
import { lineage, type Class, type Field, type Type } from '@fray/checker';
import { byHolder, forEachAttached } from '../battle/attachments.ts';
import { formulaCell, formulaId, formulasOf } from '../battle/templates.ts';
import { allTiles, numberOfTile } from '../battle/tiles.ts';
import { forEachUnit } from '../battle/unit-lists.ts';
import type { Context, Shown } from '../emit/context.ts';
import { blockCellOf } from '../emit/field-cells.ts';
import { asBool, asName, asNumber, asTemplate, asText, asTile, leavingNoTrace, tell } from '../emit/notes.ts';
import { inner } from '../emit/representation.ts';
import { anyUnit, scopeOf, type Scope, type Unit } from '../emit/scope.ts';
import { byClass, positionOfTeam, teamAt } from '../emit/seats.ts';
import { readsPrivate, textOf } from '../emit/source.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lower } from '../lower/expressions.ts';
import { keysOf, keyValue, readBase, readFinal, type Place } from '../lower/fields.ts';
import { readElement } from '../vars/many-values.ts';

export function nameOfPlace(field: Field, key: { name: string } | undefined): string {
  return key ? `${field.name}[${key.name}]` : field.name;
}

function tellFormula(c: Context, place: Place): void {
  const { field, owner } = place;
  const cases = formulasOf(c, place).map((formula) => {
    const text = formula && textOf(c, formula);
    const body = (): void => {
      const value = text ?? asText(c, readBase(c, place), field.type);
      tell(c, 'field-view', {
        name: field.name,
        role: 'formula',
        value,
        base: value,
        max: undefined,
        hidden: undefined,
        length: undefined,
        isPiece: undefined,
      });
    };
    return { values: [formulaId(c, formula)], body };
  });
  c.switch(c.load(formulaCell(c, field), owner.at), cases);
}

function lengthIfList(c: Context, value: Value, type: Type): Shown<number> | undefined {
  return type.kind === 'list' ? asNumber(c.load(c.cells.list.length, value)) : undefined;
}

function tellShown(s: Scope, shown: Class['shown'] = []): void {
  const { c } = s;
  for (const { label, value: e } of shown) {
    const value = c.keep(lower(s, e));
    tell(c, 'shown-view', {
      name: label,
      value: e.type.kind === 'number' ? asNumber(value) : asText(c, value, e.type),
      hidden: e.kind === 'field' ? e.field.hidden : readsPrivate(c.program, e) ? 'private' : undefined,
      length: lengthIfList(c, value, e.type),
    });
  }
}

/** Only a level that has been changed has anything to tell. */
function tellTerrain(c: Context, field: Field): void {
  const { span } = field;
  c.when(c.load(required(blockCellOf(c, field))), () =>
    allTiles(c, span).each((tile) => {
      const terrain = readElement(c, field, v.ZERO, numberOfTile(c, tile, span));
      tell(c, 'terrain-view', { at: asTile(tile), terrain: asNumber(c.keep(v.sub(terrain, 1))) });
    }),
  );
}

function tellFields(c: Context, fields: Field[], owner: Unit): void {
  for (const field of fields.filter(({ axes }) => !axes)) {
    const shown = (value: Value): Shown<number | string> =>
      field.type.kind === 'number' ? asNumber(c.keep(value)) : asText(c, c.keep(value), field.type);
    for (const key of keysOf(field)) {
      const place = { field, owner, key: keyValue(key) };
      if (field.role === 'formula') tellFormula(c, place);
      else {
        tell(c, 'field-view', {
          name: nameOfPlace(field, key),
          role: field.pool?.life ? 'life' : field.role,
          value: shown(readFinal(c, place)),
          base: shown(readBase(c, place)),
          max: field.pool && asNumber(c.keep(readFinal(c, { ...place, field: field.pool.max }))),
          hidden: field.hidden,
          length: field.role === 'var' ? lengthIfList(c, readBase(c, place), field.type) : undefined,
          isPiece: inner(field.type).kind === 'piece',
        });
      }
    }
  }
}

function tellUnit(c: Context, unit: Value): void {
  const { template, team, alive, benched, hidden, tile, job } = c.cells.unit;
  tell(c, 'unit-view', {
    id: asNumber(unit),
    template: asTemplate(c.load(template, unit)),
    templateId: asNumber(c.load(template, unit)),
    team: asNumber(positionOfTeam(c, c.load(team, unit))),
    alive: asBool(c.load(alive, unit)),
    benched: asBool(c.load(benched, unit)),
    hidden: asBool(c.load(hidden, unit)),
    position: asTile(c.load(tile, unit)),
    job: asName(c, c.load(job, unit)),
  });
  const tellDeclared = (of: Class): void =>
    void c.invoke('tell_fields', { key: [of] }, [unit], (at) => {
      tellFields(c, of.fields, { at, of });
      tellShown(scopeOf(c, { self: { at, of } }), of.shown);
    });
  byClass(
    c,
    anyUnit(unit),
    (each) => lineage(each).filter(({ fields, shown }) => fields.length + shown.length > 0),
    (declarers) => declarers.forEach(tellDeclared),
  );
  forEachAttached(c, 'item', unit, (_, item) =>
    c.when(item, () => tell(c, 'item-view', { item: asName(c, item) })),
  );
  forEachAttached(c, 'status', unit, (attachment, cause) =>
    byHolder(c, cause, c.facts.statuses.all(), ({ name, lasts }) => {
      const [stacks, left] = [
        c.load(c.cells.attachment.stacks, attachment),
        c.load(c.cells.attachment.left, attachment),
      ];
      tell(c, 'status-view', {
        status: name,
        stacks: asNumber(stacks),
        left: lasts && asNumber(left),
        per: lasts?.unit,
      });
    }),
  );
}

/** Lets the engine look at a battle, in mid-event too, through the same code that the rules read it by. */
export function exportInspection(c: Context): void {
  c.export('inspectUnits', () =>
    leavingNoTrace(c, () =>
      forEachUnit(c, 'any', undefined, (unit) =>
        c.unless(c.load(c.cells.unit.removed, unit), () => tellUnit(c, unit)),
      ),
    ),
  );
  c.export('inspectTeams', () =>
    leavingNoTrace(c, () =>
      c.count(teamAt(c, 0), teamAt(c, c.teamCount), c.map.teams.stride, {}, (team) => {
        tell(c, 'team-view', { position: asNumber(positionOfTeam(c, team)) });
        tellFields(c, c.program.team.fields, anyUnit(team));
        tellShown(scopeOf(c, { team }), c.program.team.shown);
      }),
    ),
  );
  const { shown, terrain } = c.program.rules;
  c.export('inspectRules', () => leavingNoTrace(c, () => tellShown(scopeOf(c), shown)));
  c.export('inspectTerrain', () => leavingNoTrace(c, () => terrain && tellTerrain(c, terrain.field)));
}

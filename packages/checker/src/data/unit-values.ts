import { entryOf } from '@fray/abi';
import type { Expression as Syntax } from '@fray/parser';
import { mistake } from '../code/nodes.ts';
import { unitScope } from '../code/scope.ts';
import { quote } from '../context/context.ts';
import { checkGiven, typeOfField } from '../declarations/fields.ts';
import { fieldsOf, type Class, type Expression, type Template } from '../program/index.ts';
import type { Attribute } from './attributes.ts';
import { cellReader } from './cells.ts';
import type { DataFile } from './data-file.ts';
import type { Row, SheetCell } from './sheet.ts';

/** A column that gives a stat to the units of one class. */
export interface StatColumn {
  /** Reports what is wrong with a cell, if anything is. */
  read(cell: SheetCell, row: Row): void;
  /** Until all declarations are known, the value has a stand-in. */
  reserve(unit: Template): void;
  give(unit: Template, cell: SheetCell, row: Row): void;
}

const MAX_REMEMBERED = 1000;

/** Columns repeat their values, so each is read and checked once, and no syntax is kept for the others. */
export function statColumn(
  file: DataFile,
  owner: Class,
  { field: declared, key, name }: Attribute & { kind: 'field' },
): StatColumn {
  const { context } = file;
  const field = declared.pool?.max ?? declared;
  const words = fieldsOf(owner).map((each) => each.name);
  const readCell = cellReader(file, typeOfField(context, declared), quote(name), words);
  const remembered = new Map<string | number, { syntax: Syntax; checked?: Expression }>();
  const read = (cell: SheetCell, row: Row): { syntax: Syntax; checked?: Expression } | undefined => {
    const sameAs = cell.items || cell.fault ? undefined : (cell.number ?? cell.text);
    const known = sameAs === undefined ? undefined : remembered.get(sameAs);
    if (known) return known;
    const syntax = readCell(cell, row);
    const value = syntax && { syntax };
    // Only part of a cell with a remark is its value's place.
    if (
      value &&
      sameAs !== undefined &&
      remembered.size < MAX_REMEMBERED &&
      syntax.span.end === cell.span.end
    )
      remembered.set(sameAs, value);
    return value;
  };
  const store = (unit: Template, value: Expression): void => {
    const given = entryOf(unit.given, field, () => ({ value: undefined }));
    if (key) (given.byKey ??= new Map()).set(key, value);
    else given.value = value;
  };
  const [scope, standIn] = [unitScope(context, owner), mistake(field.span)];
  return {
    read,
    reserve: (unit) => store(unit, standIn),
    give(unit, cell, row) {
      const value = read(cell, row);
      if (!value) return;
      const isOwn = value.syntax.span.start >= cell.span.start;
      const [said, named] = [context.diagnostics.length, context.recorder.references.length];
      const checked = value.checked ?? checkGiven(scope, field, value.syntax);
      // A mistake is told for each row that has it, and an editor renames a name in each.
      if (context.diagnostics.length > said || context.recorder.references.length > named)
        remembered.delete(cell.number ?? cell.text);
      store(unit, isOwn ? checked : { ...checked, span: cell.span });
      value.checked = checked;
    },
  };
}

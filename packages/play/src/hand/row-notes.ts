import type { Column, Member, Type } from '@fray/checker';
import { describeVariant } from '@fray/engine';
import { programOf } from '@fray/game';
import type { ChosenBattle } from '../chosen-battle.ts';
import { cellText } from '../log/table-sheet.ts';
import { spoken } from '../log/wording.ts';

/**
 * The cells of an action's target, or of a pick's option, as phrases such as `cost 2`. Empty unless it is a table's row
 * or a piece that is called after one.
 */
export type RowNotes = (target: string, action?: string) => string[];

function rowsOf(type: Type): Member[] {
  if (type.kind === 'optional') return rowsOf(type.of);
  if (type.kind === 'piece') return type.of.face ? rowsOf(type.of.face.type) : [];
  return type.kind === 'member' ? type.of.members : [];
}

const isLabel = ({ type }: Column): boolean => rowsOf(type)[0]?.of.isText ?? false;

/** Where most rows have 0, it means that the column does not apply. */
function isMostlyZero(column: Column): boolean {
  const cells = column.of.members.map((row) => row.cells.get(column));
  return cells.filter((cell) => cell?.kind === 'number' && cell.value === 0).length * 2 > cells.length;
}

export function rowNotesOf({ game, scenario, build, variant }: ChosenBattle): RowNotes {
  const { classes, jobs, items, statuses, enumerations, sources } = programOf(game);
  const actions = [...classes, ...jobs, ...items, ...statuses].flatMap((owner) => owner.actions);
  const { values } = describeVariant(build, variant);
  const textOf = (row: Member, column: Column): string => {
    const sweep = scenario.sweeps.find(
      (each) =>
        each.kind === 'values' &&
        each.target.kind === 'cell' &&
        each.target.row === row &&
        each.target.column === column,
    );
    if (sweep) return String(values[build.catalogue.swept.indexOf(sweep.name)]);
    return cellText(row, column, scenario.settings, sources);
  };
  const phrasesOf = (row: Member): string[] =>
    row.of.columns
      .toSorted((a, b) => Number(isLabel(b)) - Number(isLabel(a)))
      .flatMap((column) => {
        const text = textOf(row, column);
        if (['none', 'false', ''].includes(text) || (text === '0' && isMostlyZero(column))) return [];
        return isLabel(column) ? text : `${spoken(column.name)} ${text}`;
      });
  return (target, action) => {
    const types = actions.flatMap(({ name, targets }) =>
      name.name === action ? targets.map(({ local }) => local.type) : [],
    );
    const rows =
      action === undefined ? enumerations.flatMap(({ members }) => members) : types.flatMap(rowsOf);
    const [row, namesake] = new Set(
      rows.filter(({ name }) => name === target || target.startsWith(`${name} (`)),
    );
    if (!row || namesake) return [];
    // What a piece shows of itself, such as an upgrade, may change what its row's cells come to.
    return phrasesOf(row).map((phrase, at) =>
      at === 0 && row.name !== target ? `as a plain ${row.name}: ${phrase}` : phrase,
    );
  };
}

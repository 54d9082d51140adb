import type { Column, Member, Program, Test } from '@fray/checker';
import { programOf, unknownName, type Game } from '@fray/game';
import { loadDraft } from '../drafts/draft.ts';
import { blankLine, type LogLine } from '../log/line.ts';
import { levelSheet } from '../log/level-sheet.ts';
import { cellText, chartSheet, pieceSheet, rowSheet, tableSheet } from '../log/table-sheet.ts';
import { createSharedRules, type SharedRules } from './shared-rules.ts';
import { membersOf, teamSheetOf, unitSheetOf } from './sheets.ts';

/** A table, or the rows of that name. `Table.Row` tells a row from a unit of the same name. */
function tableSheets({ enumerations, sources }: Program, name: string, trial: Test | undefined): LogLine[][] {
  const read = (row: Member, column: Column): string => cellText(row, column, trial?.settings ?? [], sources);
  return enumerations.flatMap((table) =>
    table.name === name
      ? [tableSheet(table, read)]
      : table.members
          .filter((row) =>
            [row.name, `${table.name}.${row.name}`, `${table.name}."${row.name}"`].includes(name),
          )
          .map((row) => rowSheet(row, read)),
  );
}

/** `--set` lines belong to a scenario or a test, so the game is given an empty test to hold them. */
function withSettings(base: Game, overrides: readonly string[]): { game: Game; trial?: Test } {
  if (overrides.length === 0) return { game: base };
  const game = loadDraft({ base, characters: [] }, ['test "Show" { }'], overrides);
  return { game, trial: programOf(game).tests.at(-1) };
}

/** The sheets of whatever has the name: a roster, unit, group, freshly rolled class, table, row, piece, chart or level. */
export function sheetOf(
  base: Game,
  wanted: string,
  seed: number,
  overrides: readonly string[] = [],
): LogLine[] {
  const { game, trial } = withSettings(base, overrides);
  const program = programOf(game);
  const { rosters, templates, groups, classes, enumerations, pieces, charts, levels } = program;
  const name = wanted.normalize();
  const units = [...rosters, ...templates, ...groups, ...classes].map((each) => each.name);
  const sheets = [
    ...(units.includes(name) ? [unitSheets(createSharedRules(game, seed, trial), name)] : []),
    ...tableSheets(program, name, trial),
    ...pieces.filter((piece) => piece.name === name).map((piece) => pieceSheet(piece, program.sources)),
    ...charts.filter((chart) => chart.name === name).map((chart) => chartSheet(chart, trial?.settings ?? [])),
    ...levels.filter((level) => level.name === name).map((level) => levelSheet(program, level)),
  ];
  if (sheets.length > 0) return sheets.flatMap((sheet) => [blankLine, ...sheet]).slice(1);
  const others = [
    ...enumerations.flatMap((table) => [table, ...table.members]),
    ...pieces,
    ...charts,
    ...levels,
  ];
  throw unknownName(`${base.file} has no unit, team, table, row or level \`${name}\``, name, [
    ...units,
    ...others.map((each) => each.name),
  ]);
}

function unitSheets(rules: SharedRules, name: string): LogLine[] {
  const { program } = rules;
  const { rosters, groups } = program;
  return rules.at(undefined, (machine) => {
    if (rosters.some((roster) => roster.name === name)) {
      machine.open(name);
      return teamSheetOf(machine, program);
    }
    const names = groups.find((group) => group.name === name)?.members.map((member) => member.name) ?? [name];
    const sheets = names.flatMap((each) => {
      machine.open();
      machine.enter(each);
      return membersOf(machine).flatMap((unit) => [blankLine, ...unitSheetOf(machine, unit)]);
    });
    return sheets.slice(1);
  });
}

import { blankLine, type LogLine } from '@fray/report';
import { unknownName } from '../errors/index.ts';
import { programOf, type Game } from '../game/index.ts';
import { createBench } from './bench.ts';
import { membersOf, teamSheetOf, unitSheetOf } from './sheets.ts';

/** The sheet of a roster or a unit, of each member of a group, or of a freshly rolled unit of a class. */
export function sheetOf(game: Game, wanted: string, seed: number): LogLine[] {
  const program = programOf(game);
  const { rosters, templates, groups, classes } = program;
  const name = wanted.normalize();
  const known = [...rosters, ...templates, ...groups, ...classes].map((each) => each.name);
  if (!known.includes(name)) throw unknownName(`${game.file} has no unit or team \`${name}\``, name, known);

  return createBench(game, seed).at(undefined, (session) => {
    if (rosters.some((roster) => roster.name === name)) {
      session.open(name);
      return teamSheetOf(session, program);
    }
    const names = groups.find((group) => group.name === name)?.members.map((member) => member.name) ?? [name];
    const sheets = names.flatMap((each) => {
      session.open();
      session.enter(each);
      return membersOf(session).flatMap((unit) => [blankLine, ...unitSheetOf(session, unit)]);
    });
    return sheets.slice(1);
  });
}

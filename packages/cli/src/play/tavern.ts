import {
  blankLine,
  contendersOf,
  draftProgram,
  loadDraft,
  seedFor,
  TeamSnapshot,
  workbench,
} from '@fray/play';
import { choose, chooseIfNeeded } from './menu.ts';
import { chooseTeam } from './set-up-battle.ts';
import { nextDice, type Sitting } from './sitting.ts';

export async function visitTavern(sitting: Sitting): Promise<void> {
  const { dialogue, draft } = sitting;
  const program = draftProgram(draft);
  const taverns = program.taverns.map((value) => ({ label: value.name, value }));
  const tavern = await chooseIfNeeded(dialogue, { title: 'Which tavern?', entries: taverns });
  const contenders = contendersOf(program).filter(({ kind }) => kind !== 'set');
  const members = tavern && (await chooseTeam(sitting, `Who goes to ${tavern.name}?`, contenders));
  if (!tavern || !members) return;

  const { seed, battle } = nextDice(sitting);
  const bench = workbench(loadDraft(draft), { seed: seedFor(seed, 'tavern', battle) });
  const [first] = members;
  let team = TeamSnapshot.of(
    first?.kind === 'roster'
      ? bench.team(first.name)
      : bench.newTeam(
          'Your team',
          members.map(({ name }) => name),
        ),
  );
  const open = tavern.missions.map(({ name }) => name);
  await dialogue.show([blankLine, ...team.sheetLines()]);

  while (open.length > 0) {
    const advised = team.chooseAmong(tavern.name, open);
    const mission = await choose<{ name: string } | 'look'>(dialogue, {
      title: `${tavern.name}: which mission?`,
      entries: open.map((name) => ({
        label: name,
        note: name === advised ? 'recommended' : undefined,
        value: { name },
      })),
      remarks: advised === undefined ? ['None of these looks possible for this team.'] : [],
      commands: [{ label: 'look', value: 'look' }],
      leave: 'Leave',
    });
    if (mission === undefined) return;
    if (mission === 'look') {
      await dialogue.show([blankLine, ...team.sheetLines()]);
      continue;
    }
    const { attempt, lines } = team.attemptTelling(mission.name, { forPlayer: true });
    team = TeamSnapshot.of(attempt.team);
    if (attempt.success) open.splice(open.indexOf(mission.name), 1);
    await dialogue.show(lines);
  }
  await dialogue.show([blankLine, ...team.sheetLines(), blankLine]);
  await dialogue.say(`Every mission of ${tavern.name} is done.`);
}

import { fieldsOf, givenValue, type Field, type Template } from '@fray/checker';
import { compileRollCall, compileWorkbench } from '@fray/compiler';
import { createSession, rollCall, type Session } from '@fray/engine';
import { writeName } from '@fray/parser';
import { explaining } from '../builds/index.ts';
import { diagnosedError } from '../errors/index.ts';
import { programOf, type Game } from '../game/index.ts';
import { givenField, rollsDice } from './contenders.ts';
import { loadDraft, type Character, type Draft } from './draft.ts';

/** The stats that would be rolled anew each time the unit enters. */
function rolledStats(template: Template): Field[] {
  return fieldsOf(template.class).filter((field) => {
    if (field.role === 'var' || field.role === 'formula' || field.index || field.type.kind !== 'number')
      return false;
    const value = givenValue(template, givenField(field));
    return value !== undefined && rollsDice(value);
  });
}

/** Makes every declared unit once, so that a broken `require` or an illegal load-out is an error at its line. */
export function checkUnits(game: Game): void {
  const program = programOf(game);
  const breaches = explaining(game, () => rollCall(compileRollCall(program)));
  if (breaches.length > 0) throw diagnosedError(breaches, program.sources);
}

/** Adds characters to the draft. Their dice are rolled once, here, so that each stays the same from then on. */
export function enlist(draft: Draft, newcomers: readonly Character[], seed: number): Draft {
  const game = loadDraft({ ...draft, characters: newcomers });
  const program = programOf(game);
  checkUnits(game);

  const templates = new Map(program.templates.map((template) => [template.name, template]));
  let session: Session | undefined;
  const settle = (character: Character): Character => {
    const template = templates.get(character.name);
    const rolled = template ? rolledStats(template) : [];
    if (!template || rolled.length === 0) return character;
    const bench = (session ??= createSession(compileWorkbench(program), { seed }));
    bench.open();
    const unit = bench.enter(character.name);
    const lineOf = (field: Field): string[] => {
      const start = `${writeName(field.name)} = `;
      if (rolled.includes(field)) return [start + bench.explainStat(unit, givenField(field).name).base];
      return character.members.filter((member) => member.startsWith(start));
    };
    const fields = fieldsOf(template.class);
    const isStat = (member: string): boolean =>
      fields.some(({ name }) => member.startsWith(`${writeName(name)} = `));
    return {
      ...character,
      members: [...fields.flatMap(lineOf), ...character.members.filter((member) => !isStat(member))],
    };
  };
  return { ...draft, characters: [...draft.characters, ...explaining(game, () => newcomers.map(settle))] };
}

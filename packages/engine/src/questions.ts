import { required, type Aside, type Name, type NoteOf } from '@fray/abi';
import type { Reader } from './notes.ts';

/** A decision that a battle has stopped at. For an action, the answer one past the last option is a pass. */
export type Question = {
  team: number;
  /** As the events have it, which for a mission's foes changes from battle to battle. */
  teamName: Name;
  /** For an advised caller: the answer that the team's own tactics give. */
  policyChoice: number | undefined;
} & (
  | {
      kind: 'action';
      unit: Name;
      /** Every legal action with every legal choice of targets. */
      options: NoteOf<'option'>[];
      refused: NoteOf<'refused'>[];
    }
  | {
      kind: 'pick';
      name: string;
      options: NoteOf<'pick-option'>[];
      /** Whether the last option is to take nothing. */
      mayPass: boolean;
    }
);

export function answerCount({ kind, options }: Question): number {
  return options.length + Number(kind === 'action');
}

export function questionOf(notes: Aside[], names: Reader): Question {
  const asking = notes.at(-1);
  if (asking?.kind !== 'action-question' && asking?.kind !== 'pick-question')
    throw new Error('the code stopped without a question');
  const { team } = asking;
  const teamName = required(names.teamName(team));
  const policyChoice = asking.policyChoice < 0 ? undefined : asking.policyChoice;
  if (asking.kind === 'pick-question') {
    const options = notes.filter((note) => note.kind === 'pick-option');
    return {
      kind: 'pick',
      team,
      teamName,
      policyChoice,
      name: asking.name,
      options,
      mayPass: asking.mayPass,
    };
  }
  const options = notes.filter((note) => note.kind === 'option');
  const refused = notes.filter((note) => note.kind === 'refused');
  return { kind: 'action', team, teamName, policyChoice, unit: asking.unit, options, refused };
}

import type { Coordinates } from '@fray/abi';
import type { BattleView, Question } from '@fray/engine';
import { actionTitle, blankLine, place, spoken, unitFacts, type RowNotes } from '@fray/play';
import { actionMenu, briefly, type ActionQuestion, type Intent } from './action-menu.ts';
import { chooseTile } from './choose-tile.ts';
import type { Dialogue } from './dialogue.ts';
import { choose, chooseIfNeeded, type Entry } from './menu.ts';
import { standing, unambiguousMarks, unitsInSight } from './situation.ts';

/** The position of an option, one past the last to pass, or something else to do. */
export type Decision = number | 'undo' | 'leave';

const commands: Entry<'undo' | 'look'>[] = [
  { label: 'look', value: 'look' },
  { label: 'undo', value: 'undo' },
];

function notesOn(view: BattleView): (name: string) => string | undefined {
  const units = new Map([...view.units(), ...unitsInSight(view)].map((unit) => [unit.name, unit]));
  return (name) => {
    const unit = units.get(name);
    return unit && unitFacts(unit, 'condition').join(', ');
  };
}

/** The entries that are units, under their marks on the board. */
function byMark<Value>(entries: Entry<Value>[], view: BattleView): Entry<Value>[] {
  const marks = unambiguousMarks(view);
  return entries.flatMap(({ label: name, value }) => {
    const label = marks.get(name);
    return label === undefined ? [] : { label, value };
  });
}

/** The tiles among which to choose on the board: only where all the choices are tiles, and there is a choice. */
function rangeOf(tiles: (Coordinates | undefined)[]): Coordinates[] | undefined {
  return tiles.length > 1 && tiles.every((tile) => tile !== undefined) ? tiles : undefined;
}

/** Narrows an action's options one target at a time. Undefined goes back to the actions. */
async function chooseTargets(
  dialogue: Dialogue,
  question: ActionQuestion,
  view: BattleView,
  { action, targets: named }: Intent,
  noteOn: (name: string) => string | undefined,
): Promise<number | undefined> {
  let open = question.options
    .map((option, position) => ({ ...option, position }))
    .filter((option) => option.action === action);
  const tiles = new Map(open.flatMap((option) => option.tiles.map((tile) => [place(tile), tile])));
  const ask = async (title: string, targets: string[]): Promise<string | undefined> => {
    const range = rangeOf(targets.map((name) => tiles.get(name)));
    if (!range) {
      const entries = targets.map((name) => ({ label: name, note: noteOn(name), value: name }));
      return chooseIfNeeded(dialogue, {
        title: `${title}: which target?`,
        entries,
        shortcuts: byMark(entries, view),
      });
    }
    const tile = await chooseTile(dialogue, view, {
      title: `${title}: which tile?`,
      range,
      actor: question.unit,
      leave: 'Back',
    });
    return tile && place(tile);
  };
  for (let slot = 0; open[0] && slot < open[0].targets.length; slot++) {
    const targets = [...new Set(open.map((option) => option.targets[slot] ?? ''))];
    const title = [actionTitle(open[0]), ...open[0].targets.slice(0, slot)].join(' ');
    const target = named[slot] ?? (await ask(title, targets));
    if (target === undefined) return undefined;
    open = open.filter((option) => option.targets[slot] === target);
  }
  return open[0]?.position;
}

async function chooseAction(
  dialogue: Dialogue,
  question: ActionQuestion,
  view: BattleView,
  rowNotes: RowNotes,
): Promise<Decision | 'look' | undefined> {
  const menu = { ...actionMenu(question, view, rowNotes), commands };
  const answer = await choose<Intent | Decision | 'look'>(dialogue, menu);
  if (typeof answer !== 'object') return answer ?? 'leave';
  const noteOnUnit = notesOn(view);
  const noteOn = (name: string): string | undefined =>
    briefly(rowNotes(name, answer.action)) || noteOnUnit(name);
  return chooseTargets(dialogue, question, view, answer, noteOn);
}

async function choosePick(
  dialogue: Dialogue,
  { teamName, name, options: all, mayPass }: Question & { kind: 'pick' },
  view: BattleView,
  rowNotes: RowNotes,
): Promise<Decision | 'look'> {
  const title = `${teamName}: which ${spoken(name)}?`;
  const options = mayPass ? all.slice(0, -1) : all;
  const range = rangeOf(options.map(({ tile }) => tile));
  if (range) {
    const words = [...(mayPass ? (['pass'] as const) : []), 'look', 'undo'] as const;
    const answer = await chooseTile(dialogue, view, { title, range, leave: 'Leave', words });
    return typeof answer === 'object'
      ? range.indexOf(answer)
      : answer === 'pass'
        ? options.length
        : (answer ?? 'leave');
  }
  const noteOn = notesOn(view);
  const isCopy = (text: string, at: number): boolean =>
    options.findIndex((other) => other.text === text) < at;
  const answer = await choose<Decision | 'look'>(dialogue, {
    title,
    entries: options.flatMap(({ text, state }, value) =>
      state !== undefined && isCopy(text, value)
        ? []
        : { label: text, note: noteOn(text) ?? briefly(rowNotes(text)), value },
    ),
    lastResort: mayPass ? { label: 'Pass', note: `no ${spoken(name)}`, value: options.length } : undefined,
    shortcuts: [
      ...(mayPass ? [{ label: 'none', value: options.length }] : []),
      ...byMark(
        options.map(({ text }, value) => ({ label: text, value })),
        view,
      ),
    ],
    commands,
    leave: 'Leave',
  });
  return answer ?? 'leave';
}

/** Puts a question as menus: the action, then each target. */
export async function decideByMenu(
  dialogue: Dialogue,
  question: Question,
  view: BattleView,
  rowNotes: RowNotes,
): Promise<Decision> {
  for (;;) {
    const decision = await (question.kind === 'action'
      ? chooseAction(dialogue, question, view, rowNotes)
      : choosePick(dialogue, question, view, rowNotes));
    if (decision === 'look') {
      await dialogue.show([blankLine, ...standing(view)]);
    } else if (decision !== undefined) {
      return decision;
    }
  }
}

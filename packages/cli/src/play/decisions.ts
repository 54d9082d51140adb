import type { BattleView, Question } from '@fray/engine';
import {
  actionTitle,
  blankLine,
  boardLegend,
  castLines,
  drawBoard,
  logLine,
  spoken,
  unitFacts,
  type LogLine,
} from '@fray/report';
import type { Dialogue } from './dialogue.ts';
import { choose, chooseIfNeeded, type Entry } from './menu.ts';

/** The position of an option, or something else to do. */
export type Decision = number | 'undo' | 'leave';

type ActionQuestion = Question & { kind: 'action' };

const longestNote = 64;

const commands: Entry<'undo' | 'look'>[] = [
  { label: 'look', value: 'look' },
  { label: 'undo', value: 'undo' },
];

/** The board with x along the top and y down the side, by which tiles are named. */
function ruledBoard(view: BattleView): LogLine[] {
  const board = view.board();
  if (!board) return [];
  const units = view.units();
  const rows = drawBoard(board, units);
  const margin = String(board.height - 1).length;
  const ruler = Array.from({ length: board.width }, (_, x) => x % 10).join('');
  return [
    logLine(`${' '.repeat(margin)} ${ruler}`, 'aside'),
    ...rows.map((row, y) => logLine(`${String(y).padStart(margin)} ${row}`)),
    logLine(boardLegend(units).join(', '), 'aside'),
  ];
}

function standing(view: BattleView, detail: 'condition' | 'working'): LogLine[][] {
  const inSight = view.units().filter((unit) => !unit.hidden);
  return [ruledBoard(view), castLines(view.teams(), inSight, detail)];
}

/** Gives the board and the units' condition, each only when it has changed. */
export function situationReporter(): (view: BattleView) => LogLine[] {
  let shown: string[] = [];
  return (view) => {
    const parts = standing(view, 'condition');
    const changed = parts.filter((part, at) => JSON.stringify(part) !== shown[at]).flat();
    shown = parts.map((part) => JSON.stringify(part));
    return changed.length > 0 ? [blankLine, ...changed] : [];
  };
}

function notesOn(view: BattleView): (name: string) => string | undefined {
  const units = new Map(view.units().map((unit) => [unit.name, unit]));
  return (name) => {
    const unit = units.get(name);
    return unit && unitFacts(unit, 'condition').join(', ');
  };
}

/** Narrows an action's options one target at a time. Undefined goes back to the actions. */
async function chooseTargets(
  dialogue: Dialogue,
  question: ActionQuestion,
  action: string,
  view: BattleView,
): Promise<number | undefined> {
  const noteOn = notesOn(view);
  let open = question.options
    .map((option, position) => ({ ...option, position }))
    .filter((option) => option.action === action);
  for (let slot = 0; open[0] && slot < open[0].targets.length; slot++) {
    const targets = [...new Set(open.map((option) => option.targets[slot] ?? ''))];
    const target = await chooseIfNeeded(dialogue, {
      title: `${actionTitle(open[0])}: which target?`,
      entries: targets.map((name) => ({ label: name, note: noteOn(name), value: name })),
    });
    if (target === undefined) return undefined;
    open = open.filter((option) => option.targets[slot] === target);
  }
  return open[0]?.position;
}

async function chooseAction(
  dialogue: Dialogue,
  question: ActionQuestion,
  view: BattleView,
): Promise<Decision | 'look' | undefined> {
  const actions = new Map<string, ActionQuestion['options']>();
  for (const option of question.options)
    actions.set(option.action, [...(actions.get(option.action) ?? []), option]);
  const entries = [...actions].flatMap(([action, [first, ...others]]): Entry<{ action: string }>[] => {
    if (!first) return [];
    const targets = [first, ...others]
      .map(({ targets, key }) => [...targets, ...(key ? [`[${key}]`] : [])].join(' '))
      .join(', ');
    const note = targets.length <= longestNote ? targets : `${others.length + 1} choices`;
    return [
      {
        label: actionTitle(first),
        note,
        value: { action },
      },
    ];
  });
  const unit = view.units().find(({ name }) => name === question.unit);
  const answer = await choose<{ action: string } | Decision | 'look'>(dialogue, {
    title: `${question.unit}'s turn${unit ? ` (${unitFacts(unit, 'numbers').join(', ')})` : ''}`,
    entries,
    commands,
    shortcuts: question.options.flatMap((option, value) =>
      [option.key ?? '', [actionTitle(option), ...option.targets].join(' ')].map((label) => ({
        label,
        value,
      })),
    ),
    leave: 'Leave',
    remarks: question.refused.map((action) => `-  ${actionTitle(action)}: ${action.reason}`),
  });
  if (typeof answer !== 'object') return answer ?? 'leave';
  return chooseTargets(dialogue, question, answer.action, view);
}

async function choosePick(
  dialogue: Dialogue,
  question: Question & { kind: 'pick' },
  view: BattleView,
): Promise<Decision | 'look'> {
  const noteOn = notesOn(view);
  const answer = await choose<Decision | 'look'>(dialogue, {
    title: `${view.teams()[question.team]?.name}: which ${spoken(question.name)}?`,
    entries: question.options.map((name, value) => ({ label: name, note: noteOn(name), value })),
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
): Promise<Decision> {
  for (;;) {
    const decision = await (question.kind === 'action'
      ? chooseAction(dialogue, question, view)
      : choosePick(dialogue, question, view));
    if (decision === 'look') {
      await dialogue.show([blankLine, ...standing(view, 'working').flat()]);
    } else if (decision !== undefined) {
      return decision;
    }
  }
}

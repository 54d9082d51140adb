import type { Coordinates } from '@fray/abi';
import type { BattleView, BoardView, Question, UnitView } from '@fray/engine';
import {
  blankLine,
  boardKey,
  castLines,
  drawBoard,
  isInSight,
  isTactical,
  logLine,
  marksOn,
  numberOf,
  shownFacts,
  unusualTerrainAt,
  withoutShown,
  type LogLine,
} from '@fray/play';
import { groupsOf } from '@fray/tables';

/** With more units than this, repeating what each shows at every prompt would bury the prompt. */
const mostRepeated = 6;

function isDetailed(board: BoardView, units: UnitView[]): boolean {
  return isTactical(board) || units.some((unit) => isInSight(unit) && numberOf(unit) !== '');
}

/** The board with x along the top and y down the side, by which tiles are named. */
export function ruledBoard(view: BattleView, range?: readonly Coordinates[]): LogLine[] {
  const board = view.board();
  if (!board) return [];
  const units = view.units();
  const detailed = range !== undefined || isDetailed(board, units);
  return [
    ...drawBoard(board, units, { detailed, range, ruled: true }).map((row, at) =>
      logLine(row, at === 0 ? 'aside' : 'plain'),
    ),
    ...boardKey(board, units, detailed).map((text) => logLine(text, 'aside')),
  ];
}

/** The units in sight. Each hides the terrain that it stands on, so it shows that too. */
export function unitsInSight(view: BattleView, units = view.units()): UnitView[] {
  const board = view.board();
  return units
    .filter((unit) => !unit.hidden)
    .map((unit) => {
      const terrain = board && unit.position && !unit.benched && unusualTerrainAt(board, unit.position);
      return terrain ? { ...unit, shown: [...unit.shown, { name: 'on', value: terrain }] } : unit;
    });
}

/** By name, the marks that can be typed for a unit. Answers ignore case, so `r1` will not do where there is an `R1`. */
export function unambiguousMarks(view: BattleView): Map<string, string> {
  const [board, units] = [view.board(), view.units()];
  if (!board || !isDetailed(board, units)) return new Map();
  const markOf = marksOn(board, units, true);
  const byMark = groupsOf(units.filter(isInSight), (unit) => markOf(unit).toLowerCase());
  return new Map([...byMark].flatMap(([mark, [unit, other]]) => (unit && !other ? [[unit.name, mark]] : [])));
}

function rulesLines(view: BattleView): LogLine[] {
  const facts = shownFacts(view.shown());
  return facts.length > 0 ? [logLine(facts.join(', '))] : [];
}

export function standing(view: BattleView): LogLine[] {
  return [
    ...ruledBoard(view),
    ...rulesLines(view),
    ...castLines(view.teams(), unitsInSight(view), 'working'),
  ];
}

function areFew(units: UnitView[]): boolean {
  return units.filter(({ alive }) => alive).length <= mostRepeated;
}

/** A line each for what the rules, the teams and, where they are few, the other units show. */
export function shownByOthers(view: BattleView, actor: string): string[] {
  const units = view.units().filter(({ alive, hidden }) => alive && !hidden);
  const owners = [...view.teams(), ...(areFew(units) ? units.filter(({ name }) => name !== actor) : [])];
  return [
    ...rulesLines(view).map(({ text }) => text),
    ...owners.flatMap(({ name, shown }) => {
      const facts = shownFacts(shown);
      return facts.length > 0 ? `${name}: ${facts.join(', ')}` : [];
    }),
  ];
}

/** Gives the board and the units' condition, each only when it has changed, and none of what the prompt repeats. */
export function situationReporter(): (view: BattleView, question: Question) => LogLine[] {
  let shown: string[] = [];
  return (view, question) => {
    const [teams, units] = [view.teams(), unitsInSight(view)];
    const isRepeated = question.kind === 'action' && areFew(units);
    const cast = isRepeated
      ? castLines(teams.map(withoutShown), unitsInSight(view, view.units().map(withoutShown)), 'condition')
      : [...rulesLines(view), ...castLines(teams, units, 'condition')];
    const parts = [ruledBoard(view), cast];
    const changed = parts.filter((part, at) => JSON.stringify(part) !== shown[at]).flat();
    shown = parts.map((part) => JSON.stringify(part));
    return changed.length > 0 ? [blankLine, ...changed] : [];
  };
}

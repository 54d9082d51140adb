import type { BattleView, Question } from '@fray/engine';
import { actionTitle, indexedFacts, listText, place, spoken, unitFacts, type RowNotes } from '@fray/play';
import type { Entry, Menu, Shortcut } from './menu.ts';
import { shownByOthers, unambiguousMarks } from './situation.ts';

export type ActionQuestion = Question & { kind: 'action' };
type Option = ActionQuestion['options'][number];

/** An action, and as many of its targets as have been named. */
export interface Intent {
  readonly action: string;
  readonly targets: readonly string[];
}

const longestNote = 64;
/** A card's cells are all that says what it does. */
const longestCells = 120;
const mostTilesNamed = 4;

function isTile({ targets, tiles }: Option, slot: number): boolean {
  return tiles.some((tile) => place(tile) === targets[slot]);
}

/** As many of the phrases as fit beside an entry. */
export function briefly(phrases: readonly string[]): string {
  const fitting = phrases.filter((_, at) => phrases.slice(0, at + 1).join(', ').length <= longestCells);
  return [...fitting, ...(fitting.length < phrases.length ? ['…'] : [])].join(', ');
}

/** The fullest account of an action's targets that there is room for. */
function targetsNote(options: readonly Option[], rowNotes: RowNotes): string {
  const tiles = new Set(options.map((option) => (isTile(option, 0) ? option.targets[0] : undefined)));
  if (tiles.size > mostTilesNamed && !tiles.has(undefined)) return `${tiles.size} tiles`;
  const listed = (describe: (option: Option) => string[]): string =>
    [...new Set(options.map((option) => describe(option).join(' ')))].join(', ');
  const withCells = ({ action, targets }: Option, most: number): string[] =>
    targets.map((name) => {
      const cells = rowNotes(name, action).slice(0, most);
      return cells.length > 0 ? `${name} (${cells.join(', ')})` : name;
    });
  const keyOf = ({ key }: Option): string[] => (key ? [`[${key}]`] : []);
  const accounts = [Infinity, 2, 1, 0].map((most) =>
    listed((option) => [...withCells(option, most), ...keyOf(option)]),
  );
  const firsts = listed(({ targets }) => targets.slice(0, 1));
  const count = new Set(options.map(({ targets }) => JSON.stringify(targets))).size;
  return [...accounts, firsts].find((text) => text.length <= longestNote) ?? `${count} choices`;
}

/** Each option's key, and each action followed by its first target, its first two, and so on. */
function shortcutsTo(options: readonly Option[]): Shortcut<Intent | number>[] {
  const byLabel = new Map<string, Shortcut<Intent | number>>();
  options.forEach((option, position) => {
    const { action, targets, key } = option;
    const line = (count: number): string => [actionTitle(option), ...targets.slice(0, count)].join(' ');
    const shortcuts: Shortcut<Intent | number>[] = [
      ...(key ? [{ label: key, value: position }] : []),
      { label: line(0), value: { action, targets: [] } },
      ...targets.map((_, at) => ({
        label: line(at + 1),
        // (3, 1) is not short for (3, 12).
        stem: isTile(option, at) ? undefined : line(at),
        value: { action, targets: targets.slice(0, at + 1) },
      })),
    ];
    for (const each of shortcuts) if (!byLabel.has(each.label)) byLabel.set(each.label, each);
  });
  return [...byLabel.values()];
}

/** The same without the action's name, for a first target that only one action takes: `Jab`, `Jab Rat 2`, `3,2`. */
function bareShortcuts(options: readonly Option[]): Shortcut<Intent>[] {
  const takers = new Map<string | undefined, Set<string>>();
  for (const { action, targets } of options)
    takers.set(targets[0], (takers.get(targets[0]) ?? new Set<string>()).add(action));
  const byLabel = new Map<string, Shortcut<Intent>>();
  for (const option of options) {
    const { action, targets } = option;
    if (takers.get(targets[0])?.size !== 1 || targets[0]?.toLowerCase() === 'pass') continue;
    targets.forEach((_, at) => {
      const named = targets.slice(0, at + 1);
      const stem = at === 0 || isTile(option, at) ? undefined : targets.slice(0, at).join(' ');
      byLabel.set(named.join(' '), { label: named.join(' '), stem, value: { action, targets: named } });
    });
  }
  return [...byLabel.values()];
}

/** `attack r2`, for a first target that is a unit on the board. */
function shortcutsByMark(options: readonly Option[], view: BattleView): Shortcut<Intent>[] {
  const marks = unambiguousMarks(view);
  return options.flatMap((option) => {
    const [target = ''] = option.targets;
    const mark = marks.get(target);
    return mark
      ? { label: `${actionTitle(option)} ${mark}`, value: { action: option.action, targets: [target] } }
      : [];
  });
}

/** A number is the answer itself: an option's position, or one past the last to pass. */
export function actionMenu(
  { unit: name, options, refused }: ActionQuestion,
  view: BattleView,
  rowNotes: RowNotes,
): Menu<Intent | number> {
  const actions = new Map<string, Option[]>();
  for (const option of options) actions.set(option.action, [...(actions.get(option.action) ?? []), option]);
  const entries = [...actions].flatMap(([action, its]): Entry<Intent>[] =>
    its[0]
      ? [{ label: actionTitle(its[0]), note: targetsNote(its, rowNotes), value: { action, targets: [] } }]
      : [],
  );
  const isPass = (word: string): boolean => word.toLowerCase() === 'pass';
  const ownsPass = [...options, ...refused].some((each) => isPass(each.action) || isPass(actionTitle(each)));
  const declaredNames = [...actions.keys()].map((action) => ({
    label: spoken(action),
    value: { action, targets: [] },
  }));
  const isShown = ({ label }: Entry<Intent>): boolean => entries.some((entry) => entry.label === label);
  const unit = view.units().find((each) => each.name === name);
  const lists = unit?.shown.filter(({ length }) => length !== undefined) ?? [];
  // A class that says what to show is taken at its word, and leaves its other stats to `look`.
  const detail = unit && unit.shown.length > 0 ? 'condition' : 'numbers';
  const facts = unit
    ? unitFacts({ ...unit, shown: unit.shown.filter((each) => !lists.includes(each)) }, detail)
    : [];
  return {
    title: `${name}'s turn${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`,
    preface: [
      ...shownByOthers(view, name),
      ...(unit ? indexedFacts(unit, 'numbers') : []),
      ...lists.map((list) => `${spoken(list.name)}: ${listText(list)}`),
    ],
    entries,
    lastResort: { label: ownsPass ? 'Do nothing' : 'Pass', value: options.length },
    shortcuts: [
      ...shortcutsTo(options),
      ...declaredNames.filter((each) => !isShown(each)),
      ...bareShortcuts(options),
      ...shortcutsByMark(options, view),
    ],
    leave: 'Leave',
    remarks: refused.map((action) => `-  ${actionTitle(action)}: ${action.reason}`),
  };
}

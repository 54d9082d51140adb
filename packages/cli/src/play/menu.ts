import { printable, suggest } from '@fray/parser';
import stringWidth from 'string-width';
import type { Dialogue } from './dialogue.ts';

export interface Entry<Value> {
  readonly label: string;
  readonly note?: string;
  readonly value: Value;
}

export interface Shortcut<Value> extends Entry<Value> {
  /** The start of the label, past which the rest may be cut short. Without it, all must be typed. */
  readonly stem?: string;
}

export interface Menu<Value> {
  readonly title: string;
  readonly entries: readonly Entry<Value>[];
  /** Numbered after the entries. Its name counts only when the answer fits nothing else. */
  readonly lastResort?: Entry<Value>;
  /** What 0 does; `Back` unless given. */
  readonly leave?: string;
  /** Entries that have no number and are typed in full. */
  readonly commands?: readonly Entry<Value>[];
  /** The same, but not shown: an action's key, or an action with its targets. */
  readonly shortcuts?: readonly Shortcut<Value>[];
  /** Lines below the entries, such as what cannot be chosen and why. */
  readonly remarks?: readonly string[];
  /** Lines between the title and the entries. */
  readonly preface?: readonly string[];
}

const mostShown = 60;
const mostInOneColumn = 12;

function numberedEntries<Value>({ entries, lastResort }: Menu<Value>): readonly Entry<Value>[] {
  return lastResort ? [...entries, lastResort] : entries;
}

async function showMenu<Value>({ terminal }: Dialogue, menu: Menu<Value>): Promise<void> {
  const { title, leave = 'Back', commands = [], remarks = [], preface = [] } = menu;
  const entries = numberedEntries(menu);
  const { bold, cyan, dim } = terminal.colors;
  const shown = entries.slice(0, mostShown);
  const number = (value: number): string => cyan(`${String(value).padStart(String(shown.length).length)})`);
  const labelWidth = shown.reduce((widest, { label }) => Math.max(widest, stringWidth(label)), 0);
  const gap = (label: string): string =>
    ' '.repeat(Math.max(0, Math.min(labelWidth, 24) - stringWidth(label)) + 2);
  const cells = shown.map(
    ({ label, note }, at) =>
      `${number(at + 1)} ${printable(label)}${note ? gap(label) + dim(printable(note)) : ''}`,
  );

  const width = cells.reduce((widest, cell) => Math.max(widest, stringWidth(cell)), 0) + 3;
  const fitting = Math.max(1, Math.floor(((terminal.io.stdout.columns || 80) - 2) / width));
  const height = Math.ceil(cells.length / Math.min(fitting, Math.ceil(cells.length / mostInOneColumn) || 1));
  const rows = Array.from({ length: height }, (_, row) =>
    cells
      .filter((_cell, at) => at % height === row)
      .map((cell) => cell + ' '.repeat(width - stringWidth(cell)))
      .join('')
      .trimEnd(),
  );
  const more =
    entries.length > shown.length
      ? [`and ${entries.length - shown.length} more: type a name or a number`]
      : [];
  const others = commands.length > 0 ? dim(`  or type ${commands.map(({ label }) => label).join(', ')}`) : '';
  const body = [
    ...preface.map(printable),
    ...rows,
    ...[...more, ...remarks].map((text) => dim(printable(text))),
    `${number(0)} ${leave}${others}`,
  ];
  await terminal.print(['', bold(printable(title)), ...body.map((line) => `  ${line}`)].join('\n'));
}

function folded(text: string): string {
  return text.toLowerCase().replace(/[\s_()"]/g, '');
}

/** The label from its second word on, from its third, and so on. */
function tails(label: string): string[] {
  const words = label.split(' ');
  return words.slice(1).map((_, at) => folded(words.slice(at + 1).join(' ')));
}

/** What an answer that is no whole label could mean, by the first reading that fits anything. */
function completions<Value>(
  { entries, shortcuts = [], lastResort }: Menu<Value>,
  wanted: string,
): Entry<Value>[] {
  const starts = ({ label }: Entry<Value>): boolean => folded(label).startsWith(wanted);
  const readings = [
    entries.filter(starts),
    shortcuts.filter(
      (each) => each.stem !== undefined && starts(each) && folded(each.stem).length < wanted.length,
    ),
    lastResort && starts(lastResort) ? [lastResort] : [],
    entries.filter(({ label }) => tails(label).includes(wanted)),
    entries.filter(({ label }) => tails(label).some((tail) => tail.startsWith(wanted))),
  ];
  return readings.find((fitting) => fitting.length > 0) ?? [];
}

/** The entry meant by its number, its label or a part of it, or else what is wrong with the answer. */
function findEntry<Value>(menu: Menu<Value>, answer: string): Entry<Value> | string {
  const entries = numberedEntries(menu);
  const numbered = /^\d+$/.test(answer) ? entries[Number(answer) - 1] : undefined;

  const wanted = folded(answer);
  const exact =
    numbered ??
    entries.find(({ label }) => label === answer) ??
    entries.find(({ label }) => folded(label) === wanted);
  if (exact) return exact;

  const fitting = /^\d*$/.test(wanted) ? [] : completions(menu, wanted);
  if (fitting.length > 1)
    return `That could be ${fitting
      .slice(0, 6)
      .map(({ label }) => label)
      .join(' or ')}.`;
  if (fitting[0]) return fitting[0];
  const nearest = suggest(
    answer,
    entries.map(({ label }) => label),
  );
  const advice = `Type a number from 0 to ${entries.length}, or a name.`;
  if (answer === '') return advice;
  return `There is no \`${answer}\` here. ${nearest === undefined ? advice : `Did you mean ${nearest}?`}`;
}

async function askUntil<Value, Result>(
  dialogue: Dialogue,
  menu: Menu<Value>,
  read: (answer: string) => { result: Result } | string,
): Promise<Result | undefined> {
  await showMenu(dialogue, menu);
  const leaving = ['0', (menu.leave ?? 'Back').toLowerCase()];
  for (;;) {
    const answer = await dialogue.ask('>');
    if (leaving.includes(answer.toLowerCase())) return undefined;
    const outcome = read(answer);
    if (typeof outcome !== 'string') return outcome.result;
    await dialogue.object(outcome);
  }
}

/** Asks until one entry is named. Undefined means leaving the menu. Enter alone takes an only entry. */
export function choose<Value>(dialogue: Dialogue, menu: Menu<Value>): Promise<Value | undefined> {
  return askUntil(dialogue, menu, (answer) => {
    const unnumbered = [...(menu.commands ?? []), ...(menu.shortcuts ?? [])];
    const command = /^\d*$/.test(answer)
      ? undefined
      : unnumbered.find(({ label }) => folded(label) === folded(answer));
    const entry = command ?? findEntry(menu, answer === '' && menu.entries.length === 1 ? '1' : answer);
    return typeof entry === 'string' ? entry : { result: entry.value };
  });
}

/** The same for one or several, separated by commas. `mistakeIn` may refuse a combination. */
export function chooseSeveral<Value>(
  dialogue: Dialogue,
  menu: Menu<Value>,
  mistakeIn: (values: Value[]) => string | undefined = () => undefined,
): Promise<Value[] | undefined> {
  return askUntil(dialogue, menu, (answer) => {
    const whole = findEntry(menu, answer);
    const parts = /^[\d\s]+$/.test(answer) ? answer.split(/\s+/) : answer.split(',');
    const isOne = typeof whole !== 'string' && (parts.length === 1 || whole.label === answer);
    const values: Value[] = [];
    for (const entry of isOne ? [whole] : parts.map((part) => findEntry(menu, part.trim()))) {
      if (typeof entry === 'string') return entry;
      values.push(entry.value);
    }
    return mistakeIn(values) ?? { result: values };
  });
}

/** Does not ask when there is only one entry. */
export async function chooseIfNeeded<Value>(
  dialogue: Dialogue,
  menu: Menu<Value>,
): Promise<Value | undefined> {
  return menu.entries.length === 1 ? menu.entries[0]?.value : choose(dialogue, menu);
}

import type { BattleView, Question, UnitView } from '@fray/engine';
import { printable } from '@fray/parser';
import {
  actionTitle,
  drawBoard,
  indexedFacts,
  logLine,
  renderLogLine,
  terrainLegend,
  unitFacts,
  unitsLegend,
  type LogLine,
} from '@fray/play';
import stringWidth from 'string-width';
import { isInteractive } from '../terminal/io.ts';
import type { Colors, Terminal } from '../terminal/terminal.ts';
import { shownByOthers } from './situation.ts';

export type KeyQuestion = Question & { kind: 'action' };

export interface Frame {
  view: BattleView;
  question: KeyQuestion;
  /** What happened since the last frame. */
  news: readonly LogLine[];
}

/** Where a game played by single keys is shown: redrawn in place on a terminal, else frame after frame. */
export interface BoardScreen {
  draw(frame: Frame): Promise<void>;
  /** Answers a key that did nothing. */
  remark(text: string): Promise<void>;
  /** Returns to the ordinary screen, if it was left. */
  close(): void;
}

const enterScreen = '\u001b[?1049h\u001b[?25l\u001b[?7l';
const leaveScreen = '\u001b[?7h\u001b[?25h\u001b[?1049l';
const leastLogRows = 6;
const barWidth = 20;

/** Joins phrases into lines no wider than the screen. */
function wrapped(phrases: string[], separator: string, columns: number): string[] {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const joined = `${lines.at(-1)}${separator}${phrase}`;
    if (lines.length > 0 && stringWidth(joined) <= columns) lines[lines.length - 1] = joined;
    else lines.push(phrase);
  }
  return lines;
}

function keyHelp({ options, refused }: KeyQuestion, colors: Colors): string[] {
  const keys = new Map<string, string[]>();
  for (const option of options)
    keys.set(actionTitle(option), [...(keys.get(actionTitle(option)) ?? []), option.key ?? '']);
  return [
    ...[...keys].map(([title, own]) => `${colors.cyan(printable(own.join(' ')))} ${printable(title)}`),
    ...refused
      .filter((action) => action.keys.length > 0)
      .map((action) => colors.dim(printable(`${action.keys.join(' ')} (${actionTitle(action)})`))),
  ];
}

function lifeBar(unit: UnitView, colors: Colors): string {
  const life = unit.fields.find(({ role }) => role === 'life');
  if (typeof life?.value !== 'number' || !life.max) return '';
  const filled = Math.max(1, Math.min(barWidth, Math.floor((life.value / life.max) * barWidth)));
  return ` ${(filled * 4 <= barWidth ? colors.red : colors.green)('█'.repeat(filled))}${colors.dim('░'.repeat(barWidth - filled))}`;
}

function headLines(
  { view, question }: Frame,
  colors: Colors,
  size: { columns: number; rows: number } | undefined,
): string[] {
  const [units, board] = [view.units(), view.board()];
  const hero = units.find(({ name }) => name === question.unit);
  const columns = size?.columns ?? Infinity;
  const help = [
    ...keyHelp(question, colors),
    ...(size ? [`${colors.cyan('Backspace')} undo`, `${colors.cyan('Esc')} leave`] : []),
  ];
  const below = [
    ...wrapped(
      (board ? [...unitsLegend(board, units), ...terrainLegend(board)] : []).map(printable),
      ', ',
      columns,
    )
      .slice(0, size ? 2 : 1)
      .map((line) => colors.dim(line)),
    ...(hero
      ? [colors.bold(printable(`${hero.name} (${hero.class})`)) + (size ? lifeBar(hero, colors) : '')]
      : []),
    ...wrapped(hero ? unitFacts(hero, 'working').map(printable) : [], ', ', columns),
    ...(hero ? indexedFacts(hero, 'numbers') : []).flatMap((text) =>
      wrapped(printable(text).split(', '), ', ', columns),
    ),
    ...shownByOthers(view, question.unit).map(printable),
    ...wrapped(help, '   ', columns),
  ];
  const around = hero?.position ?? { x: 0, y: 0 };
  const viewport = size && {
    around,
    columns,
    rows: Math.max(5, size.rows - below.length - leastLogRows - 2),
  };
  const paint = (glyph: string, unit: UnitView | undefined): string => {
    if (!unit) return glyph === '.' ? colors.dim(glyph) : glyph;
    return colors.bold((unit.team === question.team ? colors.green : colors.red)(printable(glyph)));
  };
  return [
    colors.bold(printable([...(board ? [board.name] : []), `round ${view.rounds()}`].join(', '))),
    ...(board ? drawBoard(board, units, { viewport, paint }) : []),
    ...below,
  ];
}

export function createBoardScreen(terminal: Terminal, isKeyboard: boolean): BoardScreen {
  const { io, colors } = terminal;
  const inPlace = isKeyboard && isInteractive(io.stdout, io);
  const render = (line: LogLine): string => renderLogLine(line, colors.isColorSupported);
  let history: LogLine[] = [];
  let current: Frame | undefined;

  const redraw = (frame: Frame, remark?: string): Promise<void> => {
    const size = { columns: io.stdout.columns || 80, rows: (io.stdout as { rows?: number }).rows || 24 };
    const head = headLines(frame, colors, size);
    const log = [
      ...history.map((line) => render({ ...line, tone: 'aside' })),
      ...frame.news.map(render),
      ...(remark === undefined ? [] : [colors.yellow(printable(remark))]),
    ];
    const lines = [...head, '', ...log.slice(-Math.max(1, size.rows - head.length - 1))].slice(0, size.rows);
    return terminal.write(`\u001b[H${lines.map((line) => `\u001b[2K${line}`).join('\r\n')}\u001b[J`);
  };

  return {
    async draw(frame) {
      if (!inPlace)
        return terminal.print(
          [...frame.news.map(render), '', ...headLines(frame, colors, undefined)].join('\n'),
        );
      if (current) history = [...history, ...current.news].slice(-200);
      else {
        io.setScreenReset?.(leaveScreen);
        await terminal.write(enterScreen);
      }
      current = frame;
      return redraw(frame);
    },
    remark: (text) => (current ? redraw(current, text) : terminal.print(render(logLine(text)))),
    close() {
      if (current) io.stdout.write(leaveScreen);
      io.setScreenReset?.('');
      current = undefined;
    },
  };
}

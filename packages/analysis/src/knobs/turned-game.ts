import { memoryFiles, separatorOf } from '@fray/checker';
import { contentsOf, inputError, loadGame, programOf, selectScenario, type Game } from '@fray/game';
import { splitSheetSource } from '@fray/parser';
import { groupsOf } from '@fray/tables';
import { writtenNumbers, type WrittenNumber } from './numbers.ts';

/** New values, by the names of written numbers. */
export type Turns = ReadonlyMap<string, number>;

export interface Turned {
  game: Game;
  /** The files that differ, with their new text. A workbook is not among them: its cells are set as by `--set`. */
  texts: Map<string, string>;
}

function digitsOf(value: number, { isPercent, span }: WrittenNumber, mark: string): string {
  const digits = (isPercent ? 100 * value : value).toLocaleString('en', {
    useGrouping: false,
    maximumSignificantDigits: 15,
  });
  // In a sheet, 1.125 is over a thousand in some countries.
  const isAmbiguous = /^-?[1-9]\d{0,2}\.\d{3}$/.test(digits) && !/\.(fray|json)$/i.test(span.file);
  return digits.replace('.', mark) + (isAmbiguous ? '0' : '') + (isPercent ? '%' : '');
}

/** The game as it would be with these numbers written in their places. Nothing else in its files changes. */
export function turnedGame(game: Game, scenario: string, turns: Turns): Turned {
  if (turns.size === 0) return { game, texts: new Map() };
  const { host, program, overrides } = contentsOf(game);
  const numbers = writtenNumbers(program, selectScenario(game, scenario));
  const changes = [...turns].map(([name, value]) => {
    const number = numbers.get(name);
    if (!number)
      throw inputError(`\`${name}\` is not a plain number that scenario "${scenario}" leaves free`);
    return { ...number, value };
  });
  const inWorkbook = changes.filter(({ span }) => splitSheetSource(span.file));
  const settings = [...overrides, ...inWorkbook.map(({ name, value }) => `${name}=${value}`)];
  const byFile = groupsOf(
    changes.filter((change) => !inWorkbook.includes(change)),
    ({ span }) => span.file,
  );

  const written = (commaFiles: readonly string[]): Turned => {
    const texts = new Map<string, string>();
    for (const [file, own] of byFile) {
      let text = program.sources.get(file) ?? '';
      for (const change of own.toSorted((a, b) => b.span.start - a.span.start)) {
        const digits = digitsOf(change.value, change, commaFiles.includes(file) ? ',' : '.');
        text = text.slice(0, change.span.start) + digits + text.slice(change.span.end);
      }
      texts.set(file, text);
    }
    return { texts, game: loadGame({ ...host, files: memoryFiles(texts, host.files) }, game.file, settings) };
  };
  const turned = written(
    [...byFile.keys()].filter((file) => hasDecimalComma(file, numbers, program.sources.get(file))),
  );
  const read = writtenNumbers(programOf(turned.game), selectScenario(turned.game, scenario));
  for (const { name, value, span } of [...byFile.values()].flat()) {
    if (Math.abs((read.get(name)?.value ?? NaN) - value) <= 1e-12 * Math.abs(value)) continue;
    throw inputError(
      `${value} cannot be written in the place of \`${name}\``,
      `change it in ${span.file} itself`,
    );
  }
  return turned;
}

/** A sheet with semicolons and no decimals yet is from a program that writes them with a comma. */
function hasDecimalComma(file: string, numbers: ReadonlyMap<string, WrittenNumber>, text = ''): boolean {
  if (/\.csv$/i.test(file) && separatorOf(text).separator === ';' && !/\d\.\d/.test(text)) return true;
  return [...numbers.values()].some(
    ({ span, value, isPercent }) =>
      span.file === file &&
      !Number.isInteger(isPercent ? Number((100 * value).toPrecision(12)) : value) &&
      /,\d+\s?%?$/.test(text.slice(span.start, span.end)),
  );
}

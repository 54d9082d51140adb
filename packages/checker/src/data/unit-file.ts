import type { Span, UnitsDeclaration } from '@fray/parser';
import { didYouMean, quote } from '../context/context.ts';
import type { Class } from '../program/index.ts';
import type { Attributes } from './attributes.ts';
import { complain, type DataFile } from './data-file.ts';
import { fold, isBlank, widthOf, type Row, type SheetCell } from './sheet.ts';

/** A file of units being read. */
export interface UnitFile extends DataFile {
  declaration: UnitsDeclaration;
  body: Row[];
  /** From `as Class`. */
  defaultClass: Class | undefined;
  findClass(text: string): Class | undefined;
  attributes: Map<Class, Attributes>;
}

/** Which column holds what. */
export interface Layout {
  /** -1 if `named by` makes the names. */
  nameAt: number;
  classAt: number | undefined;
  /** For each column the attributes it may give, folded. Without any, cells fill the stats in order. */
  headings: string[][] | undefined;
}

export function classesIn(file: UnitFile, { classAt }: Layout): Class[] {
  const texts = new Set(
    file.body.map((row) => (classAt === undefined ? '' : (row.cells[classAt]?.text ?? ''))),
  );
  return [
    ...new Set([...texts].flatMap((text) => (text === '' ? file.defaultClass : file.findClass(text)) ?? [])),
  ];
}

/** The columns that hold neither the name nor the class. */
export function otherColumns({ nameAt, classAt }: Layout, width: number): number[] {
  return Array.from({ length: width }, (_, at) => at).filter((at) => at !== nameAt && at !== classAt);
}

/** `first/second` has two parts. A heading with no known part gives nothing. */
export function headingOf(file: UnitFile, text: string): string[] {
  const parts = isAttribute(file.attributes, fold(text)) ? [fold(text)] : partsOf(text);
  return parts.some((part) => isAttribute(file.attributes, part)) ? parts : [];
}

export function partsOf(text: string): string[] {
  return text.split('/').map(fold);
}

export function isAttribute(attributes: Map<Class, Attributes>, heading: string): boolean {
  for (const each of attributes.values()) if (each.has(heading)) return true;
  return false;
}

export function spellingOf(file: Pick<UnitFile, 'attributes'>, heading: string): string | undefined {
  return [...file.attributes.values()].find((each) => each.has(heading))?.get(heading)?.name;
}

export function allNames(file: UnitFile): string[] {
  return [...file.attributes.values()].flatMap((each) => [...each.values()].map(({ name }) => name));
}

/** The cells that hold anything, column by column. */
export function valuesByColumn(rows: Row[]): SheetCell[][] {
  const columns = Array.from({ length: widthOf(rows) }, (): SheetCell[] => []);
  for (const { cells } of rows) {
    for (const [at, cell] of cells.entries()) if (!isBlank(cell)) columns[at]?.push(cell);
  }
  return columns;
}

export function noteHeading(file: UnitFile, seen: Set<string>, text: string, span: Span): void {
  const name = spellingOf(file, fold(text)) ?? text;
  if (seen.has(name)) complain(file, span, `two columns give ${quote(name)}`);
  seen.add(name);
}

export function reportUnknown(file: UnitFile, text: string, span: Span, candidates: string[]): void {
  complain(file, span, `no class has a stat ${quote(text)}`, {
    label: didYouMean(file.context, text, () => candidates),
  });
}

import type { Program } from '@fray/checker';
import { cellAt, splitSheetSource } from '@fray/parser';
import { Outline, type Part } from './outline.ts';

/** One stat or rule that differs. */
export interface Edit {
  /** `Soldier.power`, `Fighter: action attack`, `unit Sniper`. */
  readonly name: string;
  readonly kind: 'value' | 'rule';
  /** A value as written, or those lines of a rule that the other side lacks. Absent where the thing is. */
  readonly before?: string;
  readonly after?: string;
  /** Where a workbook has the value, such as `Beasts!B2`. */
  readonly cell?: string;
}

function linesOnlyIn(text: string, other: string): string {
  const linesOf = (whole: string): string[] => whole.split(/\r\n?|\n/).map((line) => line.trim());
  const spare = new Map<string, number>();
  for (const line of linesOf(other)) spare.set(line, (spare.get(line) ?? 0) + 1);
  return linesOf(text)
    .filter((line) => {
      const left = spare.get(line) ?? 0;
      spare.set(line, left - 1);
      return left <= 0 && line !== '' && !/^(#\s|\/\/)/.test(line);
    })
    .join('\n');
}

function editOf(name: string, before: Part | undefined, after: Part | undefined): Edit {
  const kind = before?.kind === 'rule' || after?.kind === 'rule' ? 'rule' : 'value';
  if (kind === 'value') return { name, kind, before: before?.text, after: after?.text };
  const [old, current] = [before?.text ?? '', after?.text ?? ''];
  return {
    name,
    kind,
    before: before && linesOnlyIn(old, current),
    after: after && linesOnlyIn(current, old),
  };
}

function cellOf({ sources }: Program, part: Part | undefined): string | undefined {
  const span = part?.span;
  const sheet = span && splitSheetSource(span.file)?.sheet;
  return sheet && `${sheet}!${cellAt(sources.get(span.file) ?? '', span)}`;
}

/** What differs between two programs and the named scenarios of each. Values come before rules. */
export function editsBetween(before: Program, after: Program, scenarios: ReadonlySet<string>): Edit[] {
  const partsOf = (program: Program): Map<string, Part> =>
    new Outline(
      program,
      program.scenarios.filter(({ name }) => scenarios.has(name)),
    ).parts;
  const [old, current] = [partsOf(before), partsOf(after)];
  return [...new Set([...current.keys(), ...old.keys()])]
    .flatMap((name) => {
      const [was, is] = [
        old.get(name) ?? current.get(name)?.replaces,
        current.get(name) ?? old.get(name)?.replaces,
      ];
      const owner = (is ?? was)?.owner;
      const cameWithOwner = owner !== undefined && !(old.has(owner) && current.has(owner));
      if (was?.meaning === is?.meaning || cameWithOwner) return [];
      const cell = cellOf(after, is) ?? cellOf(before, was);
      return [{ ...editOf(name, was, is), ...(cell && { cell }) }];
    })
    .sort((a, b) => Number(a.kind === 'rule') - Number(b.kind === 'rule'));
}

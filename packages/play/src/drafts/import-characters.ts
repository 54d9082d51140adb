import {
  constantOf,
  diceAsCode,
  fieldsOf,
  type Constant,
  type Expression,
  type Program,
  type Template,
} from '@fray/checker';
import { contentsOf, type Diagnosis } from '@fray/game';
import { writeName, writeText } from '@fray/parser';
import { givenField } from './contenders.ts';
import {
  draftProgram,
  freeName,
  loadDraft,
  rememberProgram,
  takenNames,
  type Character,
  type Draft,
} from './draft.ts';
import { settleCharacters } from './enlist.ts';

/** What `units … from` can be told about a file. */
export interface ImportRequest {
  readonly file: string;
  readonly className?: string;
  /** As after `columns`: `name, class, life, first/second`. */
  readonly columns?: string;
}

function constantText(constant: Constant): string {
  if (constant.kind === 'none') return 'none';
  if (constant.kind === 'list') return `[${constant.value.map(constantText).join(', ')}]`;
  return typeof constant.value === 'object' ? writeName(constant.value.name) : String(constant.value);
}

export function characterOf(template: Template, program: Program): Character {
  const textOf = (value: Expression): string => {
    const constant = constantOf(value);
    const { file, start, end } = value.span;
    const written = program.sources.get(file)?.slice(start, end).trim() ?? '';
    if (constant) return constantText(constant);
    return /\.fray$/i.test(file) ? written : diceAsCode(written);
  };
  const stats = fieldsOf(template.class).flatMap((field) => {
    const given = template.given.get(givenField(field));
    const name = writeName(field.name);
    return [
      ...(given?.value ? [`${name} = ${textOf(given.value)}`] : []),
      ...[...(given?.byKey ?? [])].map(
        ([key, value]) => `${name}[${writeName(key.name)}] = ${textOf(value)}`,
      ),
    ];
  });
  const members = [
    ...stats,
    ...[...template.labels].map(([label, text]) => `${writeName(label)} = ${writeText(text)}`),
    ...(template.glyph === undefined ? [] : [`glyph ${writeText(template.glyph)}`]),
    ...(template.job ? [`job ${textOf(template.job)}`] : []),
    ...(template.wears?.length ? [`wears ${template.wears.map(textOf).join(', ')}`] : []),
  ];
  return { name: template.name, className: template.class.name, members };
}

/** Adds a spreadsheet's rows to the draft as characters, with the notes and warnings about it. */
export function importCharacters(
  draft: Draft,
  request: ImportRequest,
  seed: number,
): { grown: Draft; remarks: Diagnosis } {
  const group = freeName(takenNames(draftProgram(draft)), 'Imported');
  const words = [`units ${writeName(group)} from ${writeText(request.file)}`];
  if (request.className !== undefined) words.push(`as ${writeName(request.className)}`);
  if (request.columns !== undefined) words.push(`columns ${request.columns}`);
  const game = loadDraft(draft, [words.join(' ')]);
  const { program, warnings } = contentsOf(game);
  const rows = program.groups.find(({ name }) => name === group)?.members ?? [];
  const newcomers = settleCharacters(
    game,
    rows.map((row) => characterOf(row, program)),
    seed,
  );
  const grown = { ...draft, characters: [...draft.characters, ...newcomers] };
  rememberProgram(grown, { ...program, groups: program.groups.filter(({ name }) => name !== group) });
  return {
    grown,
    remarks: { diagnostics: warnings, sources: program.sources },
  };
}

import { constantOf } from '../../constants/evaluate.ts';
import type { Expression, Program } from '../../program/index.ts';
import { describeConstant } from '../../types/describe.ts';
import { programOf, type Texts } from './checked.ts';

const RULES = `enum Element { fire, water }
class Beast { life hp; stat armour = 0; formula bite = 1; stat likes: [Element] = []; stat resist[Element] = 1; label home }`;

/** A game whose group `Pack` is read from one file. */
export function pack(file: string, contents: string | Uint8Array, clauses = ''): Texts {
  return {
    'rules.fray': RULES,
    'main.fray': `use "rules.fray"\nunits Pack from "${file}" as Beast ${clauses}`,
    [file]: contents,
  };
}

/** Each unit on a line: its name and what its row gives it. A formula is shown as its place in the file has it. */
export function beasts(texts: Texts): string[] {
  const program = programOf(texts);
  return program.templates.map(({ name, given, labels }) => {
    const stats = [...given].flatMap(([field, { value, byKey = [] }]) => [
      ...(value ? [`${field.name.replace('.max', '')}=${valueText(program, value)}`] : []),
      ...[...byKey].map(([key, each]) => `${field.name}[${key.name}]=${valueText(program, each)}`),
    ]);
    return [name, ...[...stats, ...[...labels].map((label) => label.join('='))].sort()].join(' ');
  });
}

function valueText({ sources }: Program, value: Expression): string {
  const constant = constantOf(value);
  return constant
    ? describeConstant(constant)
    : (sources.get(value.span.file)?.slice(value.span.start, value.span.end) ?? '');
}

import {
  cellPlace,
  type Expression,
  type Field,
  type Given,
  type Member,
  type Program,
  type Scenario,
  type Target,
} from '@fray/checker';
import { splitSheetSource, writeName, type Span } from '@fray/parser';
import { entrantsOf } from '../sampling/entrants.ts';
import { currentExpression } from '../tuning/targets.ts';

/** A number that stands in one place of a game's files. To turn it is to write another there. */
export interface WrittenNumber {
  /** As `set` takes it: `Bo.attack`. */
  name: string;
  /** What it is a number of, and which: `Bo` and `attack`. */
  owner: string;
  label: string;
  value: number;
  /** Of its digits, with their sign and any `%`. */
  span: Span;
  isPercent: boolean;
  target: Target | undefined;
  /** Where a `set` of its target would reach further than the written number does: that number in the program. */
  literal: Expression | undefined;
}

type Candidate = Omit<WrittenNumber, 'isPercent'>;
type Giver = { name: string; given: Map<Field, Given> };

const NUMBER = /[-+−]?\.?\p{Nd}(?:[_.,．'’\s]?\p{Nd})*(?:e[-+]?\d+)?(?:\s?%)?/giu;

function numberIn(expression: Expression | undefined): { value: number; span: Span } | undefined {
  if (expression?.kind === 'negate') {
    const operand = numberIn(expression.operand);
    return operand && { value: -operand.value, span: expression.span };
  }
  const isNumber = expression?.kind === 'constant' && expression.value.kind === 'number';
  return isNumber
    ? { value: (expression.value as { value: number }).value, span: expression.span }
    : undefined;
}

/** Whether the scenario leaves the target as it is declared. */
function isLeftAlone(scenario: Scenario, target: Target): boolean {
  const now = currentExpression(scenario, target);
  return now !== undefined && !scenario.settings.some(({ value }) => value === now);
}

function* givenBy(
  scenario: Scenario,
  { name: owner, given }: Giver,
  targetOf: (field: Field, key: Member | undefined) => Target | undefined,
): Generator<Candidate> {
  for (const [field, { value, byKey = [] }] of given) {
    for (const [key, literal] of [[undefined, value] as const, ...byKey]) {
      const [number, target] = [numberIn(literal), targetOf(field, key)];
      if (
        !number ||
        (field.role === 'var' && number.value === 0) ||
        (target && !isLeftAlone(scenario, target))
      )
        continue;
      const stat = field.name.replace(/\.max$/, '');
      const name = `${writeName(owner)}.${writeName(stat)}${key ? `[${writeName(key.name)}]` : ''}`;
      yield { name, owner, label: key ? `${stat}[${key.name}]` : stat, ...number, target, literal };
    }
  }
}

function* cellsOf({ enumerations, charts }: Program): Generator<Candidate> {
  for (const table of enumerations) {
    for (const row of table.members) {
      for (const [column, cell] of row.cells) {
        const span = cellPlace(column, row.index);
        if (cell.kind !== 'number' || !span) continue;
        const name = [table, row, column].map((part) => writeName(part.name)).join('.');
        const target = { kind: 'cell', row, column } as const;
        yield {
          name,
          owner: `${table.name} › ${row.name}`,
          label: column.name,
          value: cell.value,
          span,
          target,
          literal: undefined,
        };
      }
    }
  }
  for (const chart of charts) {
    for (const row of chart.rows.members) {
      for (const column of chart.columns.members) {
        const [span, value] = [
          cellPlace(chart, row.index * chart.columns.members.length + column.index),
          chart.values[row.index]?.[column.index],
        ];
        if (!span || value === undefined) continue;
        const name = `${writeName(chart.name)}[${writeName(row.name)}][${writeName(column.name)}]`;
        const target = { kind: 'chart', chart, row, column } as const;
        yield {
          name,
          owner: `${chart.name} › ${row.name}`,
          label: column.name,
          value,
          span,
          target,
          literal: undefined,
        };
      }
    }
  }
}

function* candidatesIn(program: Program, scenario: Scenario): Generator<Candidate> {
  for (const { name, target, value } of scenario.settings) {
    const number = numberIn(value);
    if (number)
      yield { name, owner: 'Set by this scenario', label: name, ...number, target, literal: undefined };
  }
  const entering = new Set(
    entrantsOf(scenario).flatMap(({ roster }) => roster.entries.map(({ template }) => template)),
  );
  const ofUnits = function* (areEntering: boolean): Generator<Candidate> {
    for (const template of areEntering ? entering : program.templates.filter((each) => !entering.has(each)))
      if (program.classes.every(({ name }) => name !== template.name))
        yield* givenBy(scenario, template, (field, key) => ({ kind: 'unit', template, field, key }));
  };
  yield* ofUnits(true);
  for (const param of program.params) {
    const [number, target] = [numberIn(param.value), { kind: 'param', param } as const];
    if (number && isLeftAlone(scenario, target))
      yield {
        name: writeName(param.name),
        owner: 'Params',
        label: param.name,
        ...number,
        target,
        literal: undefined,
      };
  }
  for (const each of program.classes)
    yield* givenBy(scenario, each, (field, key) => ({ kind: 'class', class: each, field, key }));
  yield* ofUnits(false);
  for (const roster of program.rosters)
    yield* givenBy(scenario, roster, (field) => ({ kind: 'roster', roster, field }));
  const shared = [
    { ...program.rules, name: 'rules' },
    { ...program.team, name: 'team' },
  ];
  for (const giver of [...program.items, ...program.statuses, ...program.pieces, ...shared])
    yield* givenBy(scenario, giver, () => undefined);
  for (const cell of cellsOf(program)) if (cell.target && isLeftAlone(scenario, cell.target)) yield cell;
}

/** The params, stats and cells that are plain numbers, those of the scenario's own teams first. What it sweeps is left out. */
export function writtenNumbers(program: Program, scenario: Scenario): Map<string, WrittenNumber> {
  const numbers = new Map<string, WrittenNumber>();
  for (const candidate of candidatesIn(program, scenario)) {
    const { name, span } = candidate;
    if (numbers.has(name)) continue;
    const text = program.sources.get(span.file)?.slice(span.start, span.end) ?? '';
    const [digits, more] = text.matchAll(NUMBER);
    if (splitSheetSource(span.file)) numbers.set(name, { ...candidate, isPercent: text.includes('%') });
    // Anything else is a sum, a name or a row's default, which has no one number to replace.
    else if (digits && !more && !/[\p{L}(*/]/u.test(text.replace(digits[0], ''))) {
      const start = span.start + digits.index;
      const own = { ...span, start, end: start + digits[0].length };
      numbers.set(name, { ...candidate, span: own, isPercent: digits[0].endsWith('%') });
    }
  }
  return numbers;
}

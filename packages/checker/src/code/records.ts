import { counted, MAX_KEY_PARTS } from '@fray/abi';
import type * as S from '@fray/parser';
import { quote, report, type Context } from '../context/context.ts';
import { noteDeclaration, noteReference } from '../context/symbols.ts';
import type { Statement, Type } from '../program/index.ts';
import { phraseType } from '../types/describe.ts';
import { NUMBER, required } from '../types/types.ts';
import { checkExpression } from './expressions.ts';
import type { Scope } from './scope.ts';
import { asScore } from './statements.ts';

const NO_KEYS: Type['kind'][] = ['list', 'hit', 'choice', 'none', 'void'];

/** What follows `by` must be something that a table can name. */
export function checkKeyTypes(context: Context, keys: { type: Type; span: S.Span }[]): void {
  const extra = keys[MAX_KEY_PARTS];
  if (extra) report(context, extra.span, `a measure has at most ${MAX_KEY_PARTS} keys`);
  for (const { type, span } of keys.filter((key) => NO_KEYS.includes(required(key.type).kind))) {
    report(context, span, `${phraseType(type)} cannot be a key`, {
      hint: 'A key is a number, true or false, a member, a row, a piece, a tile, a unit or a team.',
    });
  }
}

function declareRecord(context: Context, name: S.Name, keys: number): void {
  const { ledger, program } = context;
  const known = ledger.records.get(name.text);
  if (known) {
    const before = program.keyedRecords.get(name.text) ?? 0;
    noteReference(context, name.span, known);
    if (keys !== before) {
      report(context, name.span, `${quote(name.text)} is recorded with ${counted(keys, 'key')} here`, {
        related: [{ span: known.span, label: `and with ${counted(before, 'key')} here` }],
      });
    }
  } else if (name.text === 'rounds')
    report(context, name.span, '`rounds` is always measured, so a record needs another name');
  else {
    const record = { name: name.text, span: name.span };
    noteDeclaration(context, record, 'measure', () => `record ${name.text}`);
    ledger.records.set(name.text, record);
    if (keys > 0) program.keyedRecords.set(name.text, keys);
    else program.records.push(name.text);
    program.trueOrFalseRecords.add(name.text);
  }
}

export function checkRecord(scope: Scope, { name, span, ...syntax }: S.RecordStatement): Statement {
  const { context } = scope;
  const keys = syntax.keys?.map((key) => checkExpression(scope, key));
  checkKeyTypes(context, keys ?? []);
  declareRecord(context, name, keys?.length ?? 0);
  const value = checkExpression(scope, syntax.value, NUMBER);
  if (value.type.kind !== 'bool') context.program.trueOrFalseRecords.delete(name.text);
  return { kind: 'record', name: name.text, value: asScore(scope, value), ...(keys && { keys }), span };
}

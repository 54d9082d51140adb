import { entryOf } from '@fray/abi';
import type * as S from '@fray/parser';
import { checkExpression } from '../code/expressions.ts';
import { mistake } from '../code/nodes.ts';
import type { Scope } from '../code/scope.ts';
import { schedule } from '../context/agenda.ts';
import { didYouMean, quote, report, reportDuplicate, textOf, type Context } from '../context/context.ts';
import { isExcused } from '../context/globals.ts';
import { noteReference, offer } from '../context/symbols.ts';
import {
  lineage,
  type Class,
  type Enumeration,
  type Expression,
  type Field,
  type Given,
  type Member,
  type Named,
  type SharedFields,
} from '../program/index.ts';
import { ERROR } from '../types/types.ts';
import { checkGiven, findMember, isOrphan, membersOf } from './fields.ts';

interface Giver {
  given: Map<Field, Given>;
  labels?: Map<string, string>;
}

/**
 * Takes in the `name = value` lines of a class, unit or roster, whose fields are those of `owner`. Until the
 * values are checked, each has a stand-in. The result holds the names that the misspelt ones may mean.
 */
export function giveValues(
  scope: Scope,
  giver: Giver,
  owner: Class | SharedFields,
  lines: S.ValueMember[],
): string[] {
  const { context } = scope;
  const meant: string[] = [];
  const labelled = new Map<string, S.Span>();
  for (const line of lines) {
    const { name } = line;
    offer(context, name.span, () => givable(context, owner));
    const member = findMember(context, owner, name.text);
    if (member) noteReference(context, name.span, member.value);
    if (member?.kind === 'field') giveField(scope, giver, member.value, line);
    else if (member?.kind === 'label') {
      const earlier = labelled.get(name.text);
      if (earlier) reportDuplicate(context, `${quote(name.text)} is given twice`, name.span, earlier);
      labelled.set(name.text, name.span);
      giver.labels?.set(name.text, labelText(context, line));
    } else {
      const label = reportUnknown(context, owner, name);
      meant.push(
        ...givable(context, owner)
          .map((each) => each.name)
          .filter((each) => label?.includes(quote(each))),
      );
      schedule(context, 'bodies', () => checkExpression(scope, line.value, ERROR));
    }
  }
  return meant;
}

function givable(context: Context, owner: Class | SharedFields): Named[] {
  return ('kind' in owner ? lineage(owner) : [owner])
    .flatMap((each) => [...membersOf(context, each).values()])
    .flatMap((member) => (member.kind === 'method' ? [] : member.value));
}

function giveField(scope: Scope, giver: Giver, declared: Field, { name, key, value }: S.ValueMember): void {
  const { context } = scope;
  const field = declared.pool?.max ?? declared;
  if (key && !field.index) {
    if (!context.ledger.agenda.deferred.has(field) && field.type.kind === 'error') return;
    report(
      context,
      key.span,
      field.axes
        ? `${quote(name.text)} is given one value for all its keys`
        : `${quote(name.text)} has one value, so it takes no key`,
      {
        hint: field.axes && 'Set single ones in `on start`.',
      },
    );
    return;
  }
  const member = key && field.index && findRow(context, field.index, key);
  if (key && !member) return;

  const given = entryOf(giver.given, field, () => ({}));
  const earlier = member ? given.byKey?.get(member) : given.value;
  if (earlier) {
    reportDuplicate(
      context,
      `${quote(member ? `${name.text}[${member.name}]` : name.text)} is given twice`,
      name.span,
      earlier.span,
    );
    return;
  }
  const store = (checked: Expression): void => {
    if (member) (given.byKey ??= new Map()).set(member, checked);
    else given.value = checked;
  };
  store(mistake(name.span));
  schedule(context, 'bodies', () => store(checkGiven(scope, field, value)));
}

function labelText(context: Context, { name, key, value }: S.ValueMember): string {
  if (!key && value.kind === 'name') return value.name.text;
  if (!key && value.kind === 'number') return textOf(context, value.span);
  if (value.kind !== 'missing') {
    report(context, value.span, `${quote(name.text)} is a label, which takes text in quotes`);
  }
  return '';
}

/** Gives the label that suggests another name, if there is one. */
function reportUnknown(context: Context, owner: Class | SharedFields, name: S.Name): string | undefined {
  const label = didYouMean(context, name.text, () => givable(context, owner).map((each) => each.name));
  if (isExcused(context, name) || ('kind' in owner && isOrphan(context, owner))) return label;
  const isClause = 'kind' in owner && ['job', 'wears', 'glyph', 'remains'].includes(name.text);
  const place = 'kind' in owner ? `\`stat ${name.text}\` in the class` : `\`team { stat ${name.text} = 0 }\``;
  report(context, name.span, `${'kind' in owner ? owner.name : 'a team'} has no stat ${quote(name.text)}`, {
    label,
    hint: isClause
      ? `Write ${quote(name.text)} without the \`=\`.`
      : label
        ? undefined
        : `To declare it, write ${place}.`,
  });
  return label;
}

/** A member of an enum, or a row of a table. */
export function findRow(context: Context, of: Enumeration, name: S.Name): Member | undefined {
  offer(context, name.span, () => of.members);
  const member = context.ledger.rows.get(of)?.get(name.text);
  if (member) noteReference(context, name.span, member);
  else if (!isExcused(context, name)) {
    report(context, name.span, `${of.name} has no ${quote(name.text)}`, {
      label: didYouMean(context, name.text, () => of.members.map((each) => each.name)),
    });
  }
  return member;
}

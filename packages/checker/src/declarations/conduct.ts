import type * as S from '@fray/parser';
import { topScope, unitScope, withLocals, type Scope } from '../code/scope.ts';
import { schedule } from '../context/agenda.ts';
import { didYouMean, quote, report, reportDuplicate, type Context } from '../context/context.ts';
import type { Conduct, Fn, Member, Type } from '../program/index.ts';
import { VOID } from '../types/types.ts';
import { findBearer, named, ofKind } from './clauses.ts';
import { define } from './functions.ts';
import { checkReaction } from './reactions.ts';

export function newConduct(type: Type, span: S.Span): Conduct {
  const subject = { name: 'this', span, type, mutable: false };
  return { subject, holder: undefined, methods: new Map(), reactions: [], rowReactions: new Map() };
}

/** Where `this` is the piece or row, and its members need no `this.`. */
export function subjectScope(outer: Scope, { subject }: Conduct): Scope {
  return withLocals(outer, [subject], { subject });
}

export function declareHolder(context: Context, conduct: Conduct, forClass: S.Name | undefined): void {
  if (forClass) conduct.holder = { class: findBearer(context, forClass) ?? context.ledger.rootClass };
}

/** The functions and reactions of a piece, of a whole table, or of one of its rows. */
export function declareConduct(
  context: Context,
  conduct: Conduct,
  members: readonly S.PieceMember[],
  row?: Member,
): void {
  const seen = new Map<string, S.Span>();
  for (const syntax of ofKind(members, 'fn')) {
    const { text, span } = syntax.name;
    const earlier = seen.get(text);
    if (earlier) reportDuplicate(context, `${quote(text)} is declared twice`, span, earlier);
    else declareFunction(context, conduct, syntax, row);
    seen.set(text, span);
  }
  const written = ofKind(members, 'on');
  if (written.length === 0) return;
  schedule(context, 'bodies', () => {
    const scope = subjectScope(
      conduct.holder ? unitScope(context, conduct.holder.class) : topScope(context),
      conduct,
    );
    const reactions = written.flatMap((each) => checkReaction(scope, each) ?? []);
    if (row) conduct.rowReactions.set(row, reactions);
    else conduct.reactions = reactions;
  });
}

function declareFunction(
  context: Context,
  conduct: Conduct,
  syntax: S.FunctionDeclaration,
  row: Member | undefined,
): void {
  const { subject, methods } = conduct;
  const fn: Fn = { ...named(syntax.name), owner: undefined, parameters: [], result: VOID, body: [], subject };
  const usual = row && methods.get(fn.name);
  context.ledger.methodNames.add(fn.name);
  if (usual) (usual.byRow ??= new Map()).set(row, fn);
  else if (!row) methods.set(fn.name, fn);
  else {
    report(context, fn.span, `${row.of.name} has no function ${quote(fn.name)} for this row to replace`, {
      label: didYouMean(context, fn.name, () => methods.keys()),
      hint: `Declare it in the table too, with what the other rows do: \`fn ${fn.name}(…)\`.`,
    });
  }
  define(subjectScope(topScope(context), conduct), fn, syntax, usual);
}

import type * as S from '@fray/parser';
import { walk, type Code } from '../analysis/walk.ts';
import { topScope } from '../code/scope.ts';
import { namesOf } from '../code/visible.ts';
import { schedule } from '../context/agenda.ts';
import { didYouMean, quote, report, type Context } from '../context/context.ts';
import { declare, isExcused } from '../context/globals.ts';
import { noteDeclaration, noteReference } from '../context/symbols.ts';
import { conductOf, type Field, type Piece } from '../program/index.ts';
import { ERROR, required } from '../types/types.ts';
import { heldType } from './active-vars.ts';
import { keywordSpan, named, ofKind } from './clauses.ts';
import { declareConduct, declareHolder, newConduct, subjectScope } from './conduct.ts';
import { declareField, findField, requireStart } from './fields.ts';

export function declarePiece(context: Context, { name, forClass, members }: S.PieceDeclaration): void {
  const conduct = newConduct(ERROR, name.span);
  const piece: Piece = {
    kind: 'piece',
    ...named(name),
    fields: [],
    given: new Map(),
    conduct,
    face: undefined,
    shown: [],
  };
  conduct.subject.type = { kind: 'piece', of: piece };
  if (declare(context, { kind: 'piece', value: piece })) context.program.pieces.push(piece);
  noteDeclaration(context, piece, 'class', () => `piece ${piece.name}`);
  context.ledger.lent.set(piece, ofKind(members, 'action'));

  schedule(context, 'rows', () => {
    declareHolder(context, conduct, forClass);
    const scope = subjectScope(topScope(context), conduct);
    for (const member of ofKind(members, 'stat', 'var')) {
      if (member.kind === 'stat' && member.atLeast)
        report(context, member.atLeast.span, 'nothing modifies a piece, so its stats take no `at least`');
      const field = declareField(
        scope,
        piece,
        { owner: 'piece', role: member.kind },
        { ...member, atLeast: undefined },
      );
      if (member.kind === 'var') requireStart(context, field, member);
      if (member.kind === 'var' && member.hidden === 'private')
        report(
          context,
          keywordSpan(member, 'private'),
          'a piece is on no team, so nothing of its own is `private`',
          { hint: 'Write `secret`, or keep the piece in a `private var`.' },
        );
    }
    // A stat of a row's type has that type written out, or else the default that says so is checked later.
    const findFace = (): void => void (piece.face = piece.fields.find(isFace));
    findFace();
    schedule(context, 'whole', findFace);
    declareConduct(context, conduct, members);
  });
  schedule(context, 'whole', () => {
    checkStartingOrder(context, piece);
    piece.shown = ofKind(members, 'show').flatMap(({ names }) =>
      names.flatMap((each) => findShown(context, piece, each) ?? []),
    );
    reportUnlentActions(context, piece);
  });
}

function isFace({ role, type, index }: Field): boolean {
  return role === 'stat' && !index && ['member', 'template', 'item', 'status', 'job'].includes(type.kind);
}

/** A piece is not whole until its last starting value is worked out. */
function checkStartingOrder(context: Context, { fields, given, conduct }: Piece): void {
  const isThis = (node: Code | undefined): boolean =>
    node?.kind === 'local' && node.local === conduct.subject;
  for (const [at, field] of fields.entries()) {
    const allowed = new Set<Code | undefined>();
    const start = given.get(field)?.value;
    walk(start ? [start] : [], (node) => {
      if (node.kind === 'field' && fields.indexOf(node.field) < at) allowed.add(node.of);
      if (isThis(node) && !allowed.has(node))
        report(
          context,
          node.span,
          `the starting value of ${quote(field.name)} can use only the stats and vars above it`,
        );
    });
  }
}

function findShown(context: Context, piece: Piece, name: S.Name): Field | undefined {
  const field = findField(context, piece, name.text);
  if (field) noteReference(context, name.span, field);
  if (field && !field.index && !field.axes && !['list', 'piece'].includes(required(field.type).kind))
    return field;
  if (isExcused(context, name)) return undefined;
  report(
    context,
    name.span,
    `a piece shows stats and vars of its own that hold one plain value, and ${quote(name.text)} is not one`,
    {
      label: field ? undefined : didYouMean(context, name.text, () => namesOf(piece.fields)),
    },
  );
  return undefined;
}

function reportUnlentActions(context: Context, piece: Piece): void {
  const [action] = context.ledger.lent.get(piece) ?? [];
  const isActive = [...context.ledger.active.values()]
    .flat()
    .some(({ type }) => conductOf(heldType(type)) === piece.conduct);
  if (!action || isActive) return;
  report(context, action.name.span, `nobody can take the actions of ${piece.name}`, {
    hint: `A unit has those of the pieces in its \`active\` vars, such as \`active var hand: [${piece.name}]\`.`,
  });
}

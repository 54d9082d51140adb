import { MAX_PIECES, withCommas } from '@fray/abi';
import type { Field, Piece } from '@fray/checker';
import type { Span } from '@fray/parser';
import { Context } from '../emit/context.ts';
import { bind, scopeOf } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { isMember } from '../layout/cells.ts';
import { initialise } from '../lower/starting-values.ts';

// The pieces of all kinds lie in one pool, which is part of the state. A piece is its address there.

/** Fields that are not given take their defaults. */
export function makePiece(c: Context, piece: Piece, args: Map<Field, Value>, span: Span): Value {
  const { pieceBytes, piecesMade } = c.cells.battle;
  const { start, stride } = c.map.pieces;
  const given = [...args.keys()];
  const make = (...values: Value[]): Value => {
    const used = c.increase(pieceBytes, stride);
    c.failIf(
      v.gt(used, MAX_PIECES * stride),
      piece.span,
      [`more than ${withCommas(MAX_PIECES)} pieces are in play at once`],
      { hint: 'those that no var holds are let go when the round ends' },
    );
    const at = c.keep(v.add(used, start - stride));
    for (const cell of c.facts.written.all())
      if (isMember(cell) && cell.record === c.cells.piece.record) c.zero(cell, at);
    if (c.facts.features.has('guessing')) {
      c.store(c.cells.piece.kind, c.program.pieces.indexOf(piece) + 1, at);
      c.store(c.cells.piece.serial, c.increase(piecesMade, 1), at);
    }
    const s = scopeOf(c);
    bind(s, piece.conduct.subject, at);
    initialise(s, piece, at, (field) => values[given.indexOf(field)]);
    return at;
  };
  return c.invoke(
    'make',
    { key: [piece, ...given], result: 'i32', span: piece.span, calledAt: span },
    [...args.values()],
    make,
  );
}

/** Whether a piece was made in something that has since been undone. */
export function isUndonePiece(c: Context, piece: Value): Value {
  return v.ge(piece, v.add(c.load(c.cells.battle.pieceBytes), c.map.pieces.start));
}

import { MAX_PIECES } from '@fray/abi';
import { contains, type Code } from '@fray/checker';
import { Context } from '../emit/context.ts';
import { blockCellOf, holdsPieces } from '../emit/field-cells.ts';
import { elementOf, inner } from '../emit/representation.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { collectHeap } from './heap.ts';
import { fieldsOwnedBy, forEachRecord, OWNERS, updateStored, type Owner } from './owners.ts';

// Between rounds, the pieces that vars still lead to are copied together, and the rest are let go. The locals of a
// mission or a test live through rounds, so the pieces from before their battle are pinned where they are.

/** So few are not worth collecting. */
const SLACK = 32;

export function pinPieces(c: Context): void {
  c.store(c.cells.battle.pinnedPieceBytes, c.load(c.cells.battle.pieceBytes));
}

/** Where the piece will lie. The first time, that copies it to the end of the spare region. */
function evacuate(c: Context, piece: Value): Value {
  return c.invoke('evacuate_piece', { result: 'i32', outlined: true }, [piece], (from) => {
    const { start, stride } = c.map.pieces;
    const { movedTo } = c.cells.piece;
    const { pieceBytes, pinnedPieceBytes } = c.cells.battle;
    const move = (): Value => {
      c.unless(c.load(movedTo, from), () => {
        const offset = c.keep(v.sub(c.increase(pieceBytes, stride), stride));
        c.copy(v.add(offset, c.map.spare.start), from, stride);
        c.store(movedTo, v.add(offset, start), from);
      });
      return c.load(movedTo, from);
    };
    return c.either(v.lt(from, v.add(c.load(pinnedPieceBytes), start)), 'i32', () => from, move);
  });
}

function followFields(c: Context, owner: Owner, record: Value): void {
  c.invoke('follow', { key: [owner] }, [record], (at) => {
    for (const field of fieldsOwnedBy(c, owner).filter(holdsPieces))
      updateStored(c, field, at, (piece) => evacuate(c, piece));
  });
}

function collectPieces(c: Context): void {
  const { pieceBytes, pinnedPieceBytes, pieceThreshold } = c.cells.battle;
  const { spare, pieces } = c.map;
  c.invoke('collect_pieces', { outlined: true }, [], () => {
    const pinned = c.load(pinnedPieceBytes);
    c.store(pieceBytes, pinned);
    for (const owner of OWNERS.filter((each) => fieldsOwnedBy(c, each).some(holdsPieces)))
      forEachRecord(c, owner, (at) => followFields(c, owner, at), owner === 'piece' ? pinned : undefined);
    const followed = c.variable(pinned);
    c.loop({}, (end) => {
      c.jumpIf(v.ge(v.get(followed), c.load(pieceBytes)), end);
      followFields(c, 'piece', v.add(v.get(followed), spare.start));
      c.set(followed, v.add(v.get(followed), pieces.stride));
    });
    const used = c.load(pieceBytes);
    c.copy(v.add(pinned, pieces.start), v.add(pinned, spare.start), v.sub(used, pinned));
    c.store(pieceThreshold, v.min(v.mul(used, 2), v.shr(v.add(used, MAX_PIECES * pieces.stride), 1)));
    if (fieldsOwnedBy(c, 'piece').some((field) => blockCellOf(c, field))) collectHeap(c);
  });
}

function isOfPieces(node: Code): boolean {
  return 'type' in node && inner(elementOf(node.type)).kind === 'piece';
}

/** Plays a battle of a mission. What it leaves may stay pinned for good, so that must be only what vars still hold. */
export function pinningPieces(c: Context, play: () => void): void {
  const mayHoldOne = c.program.missions.some(({ body, reward }) =>
    [...body, ...reward].some((statement) => contains(statement, isOfPieces)),
  );
  if (!mayHoldOne) return play();
  pinPieces(c);
  play();
  if (c.isWritten(c.cells.battle.pieceBytes)) collectPieces(c);
}

/** No local may hold a piece that is not pinned. */
export function collectPiecesIfMany(c: Context): void {
  const { pieceBytes, pieceThreshold } = c.cells.battle;
  if (!c.isWritten(pieceBytes)) return;
  c.when(v.gt(c.load(pieceBytes), v.add(c.load(pieceThreshold), SLACK * c.map.pieces.stride)), () =>
    collectPieces(c),
  );
}

/** Lays out the pieces and the heap by what the vars hold alone, so that like states have like bytes. */
export function collectEverything(c: Context): void {
  if (c.isWritten(c.cells.battle.pieceBytes)) collectPieces(c);
  collectHeap(c);
}

/** Runs code with `isHeld` set on the pieces that vars lead to. Unlike a collection it moves none, so it may come at any time. */
export function withHeldPiecesMarked(c: Context, write: () => void): void {
  const { isHeld } = c.cells.piece;
  const foundMore = c.variable(v.ZERO);
  const markFrom = (owner: Owner, at: Value): void => {
    for (const field of fieldsOwnedBy(c, owner).filter(holdsPieces)) {
      updateStored(c, field, at, (piece) => {
        c.when(piece, () => {
          c.set(foundMore, v.or(v.get(foundMore), v.not(c.load(isHeld, piece))));
          c.store(isHeld, 1, piece);
        });
        return piece;
      });
    }
  };
  for (const owner of OWNERS.filter((each) => each !== 'piece'))
    forEachRecord(c, owner, (at) => markFrom(owner, at));
  c.loop({}, (end) => {
    c.jumpIf(v.not(v.get(foundMore)), end);
    c.set(foundMore, 0);
    forEachRecord(c, 'piece', (at) => c.when(c.load(isHeld, at), () => markFrom('piece', at)));
  });
  write();
  forEachRecord(c, 'piece', (at) => c.store(isHeld, 0, at));
}

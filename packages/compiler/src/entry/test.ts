import type { Expression, Statement, Test } from '@fray/checker';
import { compactAttachments } from '../battle/attachments.ts';
import { advance, begin, enterTeams, finish, seedDice, setSeed } from '../battle/contests.ts';
import { untilBattleEnds } from '../battle/death.ts';
import type { Context, Shown } from '../emit/context.ts';
import { requireWhole } from '../emit/dice.ts';
import { tell } from '../emit/notes.ts';
import { formatOf, inner } from '../emit/representation.ts';
import { scopeOf, type Scope } from '../emit/scope.ts';
import { textOf } from '../emit/source.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { bindAll } from '../lower/calls.ts';
import { lower } from '../lower/expressions.ts';
import { lowerStatements, lowerText } from '../lower/statements.ts';
import { reportGoals } from '../players/goals.ts';
import { allowSearch } from '../players/search.ts';
import { pinPieces } from '../vars/piece-collector.ts';

function play(s: Scope, test: Test, rounds: Expression | undefined): void {
  const { c } = s;
  // The test may still be holding choices and pieces of its own.
  c.store(c.cells.control.choicesBase, c.load(c.cells.control.choices));
  pinPieces(c);
  const playToEnd = (): void => void c.invoke('finish', { key: [test] }, [], () => finish(c, test));
  const count =
    rounds && v.convert(requireWhole(c, lower(s, rounds), 'a number of rounds', rounds.span), 'i32');
  allowSearch(c, true);
  if (count) {
    c.count(v.ZERO, count, 1, {}, (_, end) => {
      c.jumpIf(c.load(c.cells.battle.outcome), end);
      c.invoke('advance', { key: [test] }, [], () => advance(c, test));
    });
  }
  // A search's playouts go on where the test stops.
  c.when(count ? c.load(c.cells.control.playout) : v.TRUE, playToEnd);
  reportGoals(c);
  allowSearch(c, false);
}

/** A failed comparison says what its sides came to. */
function assert(s: Scope, { condition, message, reason, span }: Statement & { kind: 'assert' }): void {
  const { c } = s;
  const found: (string | Shown)[] = [];
  const watched = (side: Expression): Expression => {
    if (side.kind === 'constant' || side.type.kind === 'list' || inner(side.type).kind === 'piece')
      return side;
    const local = { name: '', span: side.span, type: side.type, mutable: false };
    const value: Value = c.keep(lower(s, side));
    bindAll(s, [local], [value]);
    const text = textOf(c, side);
    found.push(found.length === 0 ? `${text} is ` : ` and ${text} is `, {
      format: formatOf(c, side.type),
      value,
    });
    return { kind: 'local', local, type: side.type, span: side.span };
  };
  const test =
    condition.kind === 'compare'
      ? { ...condition, left: watched(condition.left), right: watched(condition.right) }
      : condition;
  const isAsWritten = message.replace(/\s/g, '') === textOf(c, condition).replace(/\s/g, '');
  const [opening, link] = isAsWritten ? [`expected ${message}`, ', but '] : [message, ': '];
  c.when(v.not(lower(s, test)), () => {
    // A failure carries only a few numbers, so a reason with values goes ahead of it.
    const parts = reason && lowerText(s, reason);
    if (parts) tell(c, 'reason', { parts });
    c.fail(span, [parts ? '' : opening, found.length > 0 ? link : '', ...found], { isAssertion: true });
  });
}

function run(c: Context, test: Test): void {
  const special = (s: Scope, statement: Statement): void => {
    if (statement.kind === 'play') play(s, test, statement.rounds);
    if (statement.kind === 'assert') assert(s, statement);
  };
  enterTeams(c, test);
  begin(c, test);
  c.block((label) => {
    const s = scopeOf(c, { special, return: { label, cleanups: 0 } });
    // A statement that ends the battle does not end the test.
    for (const statement of test.body) {
      untilBattleEnds(c, () => lowerStatements(s, [statement]));
      compactAttachments(c);
    }
  });
}

export function exportTests(c: Context, tests: Test[]): void {
  c.export('test', (seed, position) => {
    setSeed(c, seed);
    seedDice(c, v.long(1n));
    c.switch(
      position,
      tests.map((test, at) => ({ values: [at], body: () => run(c, test) })),
    );
  });
}

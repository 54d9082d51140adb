import type { Expression, Statement } from '@fray/checker';
import { performNamed } from '../battle/actions.ts';
import { emitTo } from '../battle/conduct.ts';
import { together } from '../battle/death.ts';
import { fire } from '../battle/reactions.ts';
import { restart } from '../battle/snapshots.ts';
import { withDice } from '../battle/streams.ts';
import { takeTurn, takeTurnWith } from '../battle/turns.ts';
import type { Shown } from '../emit/context.ts';
import { settle } from '../emit/lists/list.ts';
import { asNumber, asText, tell, trace, whenReal } from '../emit/notes.ts';
import { bind, leave, type Scope } from '../emit/scope.ts';
import { recordByKeys } from '../figures/breakdowns.ts';
import * as v from '../ir/values.ts';
import { lowerAssignment } from './assignments.ts';
import { lower, lowerAll, lowerUnit } from './expressions.ts';
import { setChangingLocal } from './lists/changes.ts';
import { lowerList } from './lists/expressions.ts';
import { lowerFor, lowerRepeat, lowerWhile } from './loops.ts';
import { lowerRandomly } from './randomly.ts';

export function lowerStatements(s: Scope, statements: Statement[]): void {
  for (const statement of statements) lowerStatement(s, statement);
}

function setLocal(s: Scope, statement: Statement & { kind: 'set-local' }): void {
  const { local, value } = statement;
  if (local.isChanged) return setChangingLocal(s, statement);
  if (local.type.kind === 'list' && !local.mutable) {
    s.locals.set(local, { list: settle(s.c, lowerList(s, value), value.span) });
    return;
  }
  const lowered = lower(s, value);
  const binding = s.locals.get(local);
  if (binding && 'variable' in binding) s.c.set(binding.variable, lowered);
  else bind(s, local, lowered);
}

/** Text with values in it, as parts of a note. */
export function lowerText(s: Scope, parts: (string | Expression)[]): (string | Shown<string>)[] {
  return parts.map((part) =>
    typeof part === 'string' ? part : asText(s.c, s.c.keep(lower(s, part)), part.type),
  );
}

function record(s: Scope, { name, value }: Statement & { kind: 'record' }): void {
  const { c } = s;
  const sample = c.keep(lower(s, value));
  if (c.plan.dice === 'asked') return;
  whenReal(c, () => tell(c, 'record', { name, value: asNumber(sample) }));
}

/** A turn or a `together` ends with a look at who is out. */
function noteInterruption({ c, isOutermost }: Scope): void {
  if (!isOutermost) c.facts.features.add('interruptions');
}

function lowerStatement(s: Scope, statement: Statement): void {
  const { c } = s;
  switch (statement.kind) {
    case 'expression':
      lower(s, statement.value);
      return;
    case 'set-local':
      return setLocal(s, statement);
    case 'set-field':
      return lowerAssignment(s, statement);
    case 'if':
      return c.when(
        lower(s, statement.condition),
        () => lowerStatements(s, statement.then),
        () => lowerStatements(s, statement.otherwise),
      );
    case 'for':
      return lowerFor(s, statement);
    case 'repeat':
      return lowerRepeat(s, statement);
    case 'while':
      return lowerWhile(s, statement);
    case 'break':
    case 'continue':
      return leave(s, s[statement.kind]);
    case 'return': {
      const value = statement.value ? lower(s, statement.value) : v.ZERO;
      if (s.result) c.set(s.result, value);
      return leave(s, s.return);
    }
    case 'randomly':
      return lowerRandomly(s, statement);
    case 'together':
      noteInterruption(s);
      return together(s, (inner) => lowerStatements(inner, statement.body));
    case 'restart':
      return restart(c);
    case 'turn': {
      const { body } = statement;
      const unit = lowerUnit(s, statement.unit);
      noteInterruption(s);
      if (!body) return takeTurn(c, unit);
      return takeTurnWith(s, unit, (inner) => lowerStatements({ ...inner, isOutermost: false }, body));
    }
    case 'perform':
      return performNamed(s, statement);
    case 'emit': {
      const unit = lowerUnit(s, statement.unit);
      return fire(
        c,
        statement.event,
        unit,
        lowerAll(s, statement.args).map((arg) => c.keep(arg)),
      );
    }
    case 'emit-to':
      return emitTo(s, statement);
    case 'with-dice':
      return withDice(s, statement.stream, (inner) => lowerStatements(inner, statement.body));
    case 'say':
      return trace(c, 'say', () => ({ parts: lowerText(s, statement.parts) }));
    case 'record':
      return (statement.keys ? recordByKeys : record)(s, statement);
    default:
      if (!s.special) throw new Error(`${statement.kind} is out of place`);
      return s.special(s, statement);
  }
}

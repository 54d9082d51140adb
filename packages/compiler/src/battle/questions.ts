import { required } from '@fray/abi';
import type { Context, Shown } from '../emit/context.ts';
import { forEach } from '../emit/lists/list.ts';
import { any } from '../emit/lists/queries.ts';
import { asOneOf, asPieceState, asText, asTile, asUnit, tell } from '../emit/notes.ts';
import { areEqual, inner } from '../emit/representation.ts';
import { anyUnit, type Unit } from '../emit/scope.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { lowerList } from '../lower/lists/expressions.ts';
import { byChoice } from './choices.ts';
import { canComplete, isCooling, isOpen, targetTexts, type Option } from './offers.ts';
import { forEachOption } from './repertoires.ts';

/** Tells why each action that the unit has is not possible just now. */
export function tellRefusals(c: Context, actor: Unit, kind: 'impossible' | 'refused'): void {
  const explain = (option: Option): void => {
    const { action, s } = option;
    const { shown, keys, when, targets, span } = action;
    c.block((end) => {
      const refuseIf = (condition: Value, reason: string): void =>
        c.when(condition, () => {
          const about = { action: action.name.name, shown };
          if (kind === 'refused') tell(c, kind, { ...about, keys, reason });
          else tell(c, kind, { unit: asUnit(s.self.at), ...about, reason });
          c.jump(end);
        });
      refuseIf(isCooling(option), 'it is cooling down');
      if (when) refuseIf(v.not(isOpen(option)), when.message);
      if (targets[0]) refuseIf(v.not(any(s, lowerList(s, targets[0].among), span)), 'there is no target');
      refuseIf(v.not(canComplete(s, action, 0)), when?.usesTargets ? when.message : 'there is no target');
    });
  };
  c.invoke(kind, {}, [actor.at], (at) =>
    forEachOption(c, anyUnit(at), `${kind}_action`, [], (option) =>
      c.when(option.held, () => explain(option)),
    ),
  );
}

/** Keys stand for an action, or for the choices of its first target in order. */
function keyOf({ action, s }: Option, [target]: Value[]): Shown<string> | string | undefined {
  const { c } = s;
  const [first] = action.targets;
  if (!first || !target || action.keys.length === 0) return action.keys[0];
  const position = c.variable(v.ZERO);
  c.block((found) =>
    forEach(s, lowerList(s, first.among), action.span, 0, (element) => {
      c.set(position, v.add(v.get(position), 1));
      c.jumpIf(areEqual(element, target), found);
    }),
  );
  return asOneOf(action.keys, c.read(position));
}

export function tellOption(c: Context, choice: Value): void {
  byChoice(c, choice, (option, targets) => {
    const { name, shown, targets: declared } = option.action;
    const tiles = targets
      .filter((_, at) => inner(required(declared[at]).local.type).kind === 'tile')
      .map(asTile);
    const pieces = targets.flatMap((value, at) => {
      const type = inner(required(declared[at]).local.type);
      return type.kind === 'piece' ? [{ value, type }] : [];
    });
    tell(c, 'option', {
      action: name.name,
      shown,
      targets: targetTexts(c, option.action, targets),
      tiles,
      pieces: pieces.map(({ value, type }) => asText(c, value, type)),
      states: pieces.map(({ value, type }) => asPieceState(c, value, type.of)),
      key: keyOf(option, targets),
    });
  });
}

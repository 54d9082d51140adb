import { quote, warn, type Context } from '../context/context.ts';
import { isKindOf, type Reaction } from '../program/index.ts';
import { directEffect } from './effects.ts';
import { contains } from './walk.ts';

/** A hidden value is guessed from its starting expression, so a constant one is always guessed alike. */
export function warnOfBlindGuesses(context: Context): void {
  const { classes, statuses, items, rules, team, templates } = context.program;
  const guesses = ({ reactions }: { reactions: Reaction[] }): boolean =>
    reactions.some(({ event }) => event === 'guess');
  if (guesses(rules)) return;
  for (const owner of [...classes, ...statuses, ...items, rules, team]) {
    const own = classes.find((each) => each === owner);
    const kin = own ? classes.filter((each) => isKindOf(each, own) || isKindOf(own, each)) : [];
    if (('reactions' in owner && guesses(owner)) || kin.some(guesses)) continue;
    for (const field of owner.fields.filter(
      ({ hidden, type }) => hidden && type.kind !== 'list' && type.kind !== 'error',
    )) {
      const starts = [owner, ...kin, ...(own ? templates : [])].flatMap(
        ({ given }) => given.get(field)?.value ?? [],
      );
      if (
        starts.some((start) =>
          contains(start, (node) => node.kind === 'call' || directEffect(node) !== undefined),
        )
      )
        continue;
      warn(
        context,
        field.span,
        `an automatic player will always take ${quote(field.name)} to be what it starts as`,
        {
          hint: 'A hidden value is guessed by working out its starting value again. Let that roll, keep the value in a hidden list, or write `on guess`.',
        },
      );
    }
  }
}

import { detailsOf } from '@fray/runner';
import { enoughBattles, type Inspector } from './inspector.ts';

/** Actions that no unit of a class ever took, in any variant, though the class had turns. */
export function unusedActions(): Inspector {
  const classes = new Map<string, { turns: number; uses: Map<string, number> }>();
  let battles = 0;
  return {
    add({ tally }) {
      battles += tally.battles;
      for (const unit of detailsOf(tally).units) {
        const seen = classes.get(unit.class) ?? { turns: 0, uses: new Map<string, number>() };
        classes.set(unit.class, seen);
        seen.turns += unit.turns;
        for (const { action, uses } of unit.actions)
          seen.uses.set(action, (seen.uses.get(action) ?? 0) + uses);
      }
    },
    findings() {
      const classesByUnused = new Map<string, string[]>();
      for (const [name, { turns, uses }] of classes) {
        const unused = either(
          [...uses].filter(([, count]) => count === 0).map(([action]) => `\`${action}\``),
        );
        if (unused === '' || turns < enoughBattles || battles < enoughBattles) continue;
        classesByUnused.set(unused, [...(classesByUnused.get(unused) ?? []), name]);
      }
      return [...classesByUnused].map(([unused, names]) => ({
        kind: 'unused-action',
        text: `No ${either(names)} ever used ${unused}.`,
      }));
    },
  };
}

function either(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}

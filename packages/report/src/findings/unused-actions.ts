import { detailsOf } from '@fray/runner';
import { counted } from '../text/index.ts';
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
    findings: () =>
      [...classes].flatMap(([name, { turns, uses }]) => {
        const unused = [...uses].filter(([, count]) => count === 0).map(([action]) => `\`${action}\``);
        if (unused.length === 0 || turns < enoughBattles || battles < enoughBattles) return [];
        const actions =
          unused.length === 1 ? unused[0] : `${unused.slice(0, -1).join(', ')} or ${unused.at(-1)}`;
        return [
          { kind: 'unused-action', text: `No ${name} used ${actions} in ${counted(battles, 'battle')}.` },
        ];
      }),
  };
}

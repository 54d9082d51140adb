import { entryOf } from '@fray/abi';
import { actionsOf, constantUnder } from '@fray/checker';
import { openActions } from '../tabulate/open-actions.ts';
import type { TabulatedScenario } from '../tabulate/tabulated-scenario.ts';
import { enoughBattles, type Inspector } from './inspector.ts';

const MOST_NAMED = 6;

/** The class's actions of weight 0, which are not meant to be chosen by chance. */
function weightless({ program, scenario }: TabulatedScenario, className: string): string[] {
  const owner = program.classes.find(({ name }) => name === className);
  return (owner ? actionsOf(owner) : []).flatMap(({ name, weight }) => {
    const constant = weight && constantUnder(scenario, weight);
    return constant?.kind === 'number' && constant.value === 0 ? [name.name] : [];
  });
}

/** Actions that no unit of a class ever took, in any variant, though the class had turns. */
export function unusedActions(tabulated: TabulatedScenario): Inspector {
  const classes = new Map<string, { turns: number; uses: Map<string, number>; open?: readonly string[] }>();
  const actionsOpenTo = openActions(tabulated);
  let battles = 0;
  return {
    add({ tally }) {
      battles += tally.battles;
      if (!tally.details) return;
      for (const unit of tally.details.units) {
        const seen = classes.get(unit.class) ?? { turns: 0, uses: new Map<string, number>() };
        classes.set(unit.class, seen);
        seen.turns += unit.turns;
        const open = actionsOpenTo(unit);
        if (open !== seen.open)
          for (const action of open) if (!seen.uses.has(action)) seen.uses.set(action, 0);
        seen.open = open;
        for (const { action, uses } of unit.actions)
          seen.uses.set(action, (seen.uses.get(action) ?? 0) + uses);
      }
    },
    findings() {
      const classesByAction = new Map<string, string[]>();
      for (const [name, { turns, uses }] of classes) {
        if (turns < enoughBattles || battles < enoughBattles) continue;
        const excused = weightless(tabulated, name);
        for (const [action, count] of uses) {
          if (count === 0 && !excused.includes(action)) entryOf(classesByAction, action, () => []).push(name);
        }
      }
      const actionsByClasses = new Map<string, { names: string[]; actions: string[] }>();
      for (const [action, names] of classesByAction)
        entryOf(actionsByClasses, JSON.stringify(names), () => ({ names, actions: [] })).actions.push(
          `\`${action}\``,
        );
      const clauses = [...actionsByClasses.values()]
        .slice(0, MOST_NAMED)
        .map(({ names, actions }, at) =>
          at === 0
            ? `No ${either(names)} ever used ${either(actions)}`
            : `no ${either(names)} ${either(actions)}`,
        );
      if (actionsByClasses.size > MOST_NAMED) clauses.push('the actions table has more');
      return clauses.length > 0 ? [{ kind: 'unused-action', text: `${clauses.join('; ')}.` }] : [];
    },
  };
}

function either(all: readonly string[]): string {
  const words =
    all.length > MOST_NAMED + 1 ? [...all.slice(0, MOST_NAMED), `${all.length - MOST_NAMED} others`] : all;
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}

import { walk } from '../analysis/walk.ts';
import {
  conductsIn,
  functionsOf,
  reactionsOf,
  type Behaviour,
  type Program,
  type Statement,
  type Template,
} from '../program/index.ts';

/** Units that the rules can bring in once play has begun. `any` is set where the code does not name which. */
export interface Arrivals {
  named: Set<Template>;
  any: boolean;
}

export function arrivalsIn(code: Statement[], ways: ('spawn' | 'recruit' | 'replace')[]): Arrivals {
  const arrivals: Arrivals = { named: new Set(), any: false };
  walk(code, (node) => {
    // Foes that a mission works out as it goes may be any.
    if (node.kind === 'fight' && ways.includes('spawn'))
      arrivals.any ||= [node.foes, node.level].some((each) => each && each.kind !== 'constant');
    if (node.kind !== 'built-in' || !ways.some((way) => way === node.name)) return;
    const unit = node.args[node.name === 'spawn' ? 0 : 1];
    if (unit?.kind === 'constant' && unit.value.kind === 'template') arrivals.named.add(unit.value.value);
    else arrivals.any = true;
  });
  return arrivals;
}

/** Every statement that can change a battle. */
export function rulesCode(program: Program): Statement[] {
  const behaviours: Behaviour[] = [
    ...program.classes,
    ...program.statuses,
    ...program.items,
    ...program.jobs,
  ];
  const bodies = [
    ...behaviours.flatMap((behaviour) => [...behaviour.actions, ...behaviour.reactions]),
    ...program.classes.flatMap((each) => [...each.methods.values()]),
    ...program.functions,
    ...conductsIn(program).flatMap((conduct) => [...functionsOf(conduct), ...reactionsOf(conduct)]),
    ...program.rules.reactions,
    ...program.missions,
  ];
  return [
    ...bodies.flatMap(({ body }) => body),
    ...program.missions.flatMap(({ reward }) => reward),
    ...program.tasks.flatMap(({ effect }) => effect),
    ...(program.rules.round ?? []),
  ];
}

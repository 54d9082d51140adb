import { entryOf } from '@fray/abi';
import { actionsOf, type Behaviour } from '@fray/checker';
import type { UnitTally } from '@fray/engine';
import type { TabulatedScenario } from './tabulated-scenario.ts';

type Tallied = Pick<UnitTally, 'class'> & {
  actions: { action: string }[];
  statuses: { status: string; applied: number }[];
};

/**
 * Gives a function for the names of the actions open to a unit, in order: its class's, those of the statuses that it
 * bore, and any other that it took. A tally holds only those taken, since a class may have hundreds.
 */
export function openActions({ program, catalogue }: TabulatedScenario): (unit: Tallied) => readonly string[] {
  const places = new Map(catalogue.actions.map((name, place) => [name, place]));
  const inOrder = (names: Iterable<string>): Set<string> =>
    new Set([...names].sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0)));
  const namesOf = (actions: Behaviour['actions']): string[] => actions.map(({ name }) => name.name);
  const classes = new Map(program.classes.map((each) => [each.name, each]));
  const ofStatuses = new Map(program.statuses.map(({ name, actions }) => [name, namesOf(actions)]));
  const ofClasses = new Map<string, { names: Set<string>; list: string[] }>();
  const ofClass = (name: string): { names: Set<string>; list: string[] } => {
    const owner = classes.get(name);
    const names = inOrder(owner ? namesOf(actionsOf(owner)) : []);
    return { names, list: [...names] };
  };
  return (unit) => {
    const { names, list } = entryOf(ofClasses, unit.class, () => ofClass(unit.class));
    const others: string[] = [];
    for (const { action } of unit.actions) if (!names.has(action)) others.push(action);
    for (const { status, applied } of unit.statuses)
      if (applied > 0) others.push(...(ofStatuses.get(status) ?? []));
    return others.length === 0 ? list : [...inOrder([...list, ...others])];
  };
}

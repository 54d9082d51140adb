import type { ShownView } from '@fray/abi';
import type { BattleView } from '@fray/engine';
import { amount, spoken } from './wording.ts';

/** A list's elements, with each run of like ones as `Jab x 3`. */
export function listText({ value, length }: ShownView): string {
  const text = amount(value);
  // Commas within brackets belong to a piece or a tile. A name that has one of its own would upset the count.
  const elements = text.split(/, (?![^(]*\))/);
  if (elements.length !== length || elements.every((each) => /^-?[\d.]+$/.test(each))) return text;
  const runs: { element: string; count: number }[] = [];
  for (const element of elements) {
    const last = runs.at(-1);
    if (last?.element === element) last.count++;
    else runs.push({ element, count: 1 });
  }
  return runs.map(({ element, count }) => (count > 1 ? `${element} x ${count}` : element)).join(', ');
}

/** With only what anyone may know of it: the length of a list. */
export function unseen<Value extends ShownView>(value: Value): Value {
  if (value.length === 0) return value;
  const text = value.length === undefined ? '(unseen)' : `(${value.length} unseen)`;
  return { ...value, value: text, length: undefined, ...('base' in value && { base: text }) };
}

/** `energy 3`, `hand [Jab x 2, Hook]`, or `ready` for what is true. What is false or `none` goes unsaid. */
export function shownFacts(shown: readonly ShownView[]): string[] {
  return shown.flatMap((each) => {
    const name = spoken(each.name);
    if (each.length !== undefined) return `${name} [${each.length === 0 ? '' : listText(each)}]`;
    if (each.value === 'true') return name;
    return each.value === 'false' || each.value === 'none' ? [] : `${name} ${amount(each.value)}`;
  });
}

export interface ShownTeller {
  /** Lines for what has changed since it was last told: of one unit, or of all, and of the teams and the rules. */
  news(view: BattleView, only?: string): string[];
  forget(): void;
}

/** Unless it is to `reveal` them, a secret list is told as its length. */
export function createShownTeller(reveal: boolean): ShownTeller {
  const told = new Map<string, string>();
  const brief = (each: ShownView): ShownView =>
    each.hidden === 'secret' && each.length !== undefined && !reveal ? unseen(each) : each;
  return {
    news(view, only) {
      const units = view.units().filter(({ name, alive }) => alive && (only === undefined || name === only));
      const owners = [
        { key: 'rules', name: undefined, shown: view.shown() },
        ...view.teams().map((team) => ({ ...team, key: `team ${team.name}` })),
        ...units.map((unit) => ({ ...unit, key: `unit ${unit.name}` })),
      ];
      return owners.flatMap(({ key, name, shown }) => {
        const facts = shownFacts(shown.map(brief)).join(', ');
        const isNew = facts !== '' && facts !== told.get(key);
        told.set(key, facts);
        if (!isNew) return [];
        return name === undefined ? facts : `${name}: ${facts}`;
      });
    },
    forget: () => told.clear(),
  };
}

import { entryOf } from '@fray/abi';
import type { Routine, Step, Variable } from '../ir/ir.ts';
import { assignedBy, bodiesOf, forEachRead, valuesOf } from '../ir/walk.ts';
import { typeOf } from './expressions.ts';

/** A list of steps, by the positions that a walk gives them. */
interface Body {
  start: number;
  end: number;
  isLoop: boolean;
}

interface Life {
  /** Where it is first set. */
  body: Body;
  start: number;
  /** It is needed until the end of this, which may be a loop that is still being walked. */
  until: { end: number };
  /** Some read may come without a write before it, and has to find what the variable itself last held. */
  isLoose: boolean;
}

function livesOf({ parameters, result, body: steps }: Routine): Map<Variable, Life> {
  const lives = new Map<Variable, Life>();
  const open: Body[] = [];
  let position = 0;
  const touch = (variable: Variable, body: Body, isWrite: boolean): void => {
    const life = entryOf(lives, variable, () => ({ body, start: position, until: body, isLoose: !isWrite }));
    life.isLoose ||= life.body.end < position;
    life.until = open.find(({ isLoop, start }) => isLoop && start > life.start) ?? { end: position };
  };
  const walk = (inner: Step[], isLoop: boolean): void => {
    const body = { start: ++position, end: Infinity, isLoop };
    open.push(body);
    for (const step of inner) {
      position++;
      for (const value of valuesOf(step)) forEachRead(value, (variable) => touch(variable, body, false));
      const assigned = assignedBy(step);
      if (assigned) touch(assigned, body, true);
      for (const each of bodiesOf(step)) walk(each, step.do === 'loop');
    }
    body.end = position;
    open.pop();
  };
  walk(steps, false);
  for (const variable of [...parameters, result]) if (variable) lives.delete(variable);
  return lives;
}

/**
 * For each variable that can use the local of one that is done with it, the first that had that local.
 * V8 sizes a call's frame, and its own work at every branch, by the number of locals.
 */
export function sharedLocals(routine: Routine): Map<Variable, Variable> {
  const lives = [...livesOf(routine)].filter(([, { isLoose }]) => !isLoose);
  const byEnd = lives.toSorted(([, a], [, b]) => b.until.end - a.until.end);
  const owners = new Map<Variable, Variable>();
  const free = new Map<string, Variable[]>();
  const freeFor = ({ kind }: Variable): Variable[] => entryOf(free, typeOf(kind), () => []);
  for (const [variable, { start }] of lives) {
    for (let over = byEnd.at(-1); over && over[1].until.end < start; over = byEnd.at(-1)) {
      freeFor(over[0]).push(owners.get(over[0]) ?? over[0]);
      byEnd.pop();
    }
    const owner = freeFor(variable).pop();
    if (owner) owners.set(variable, owner);
  }
  return owners;
}

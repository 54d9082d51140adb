import type { Kind, Routine, Step, Variable } from '../ir/ir.ts';
import { assignedBy, forEachBody, forEachReadBy } from '../ir/walk.ts';

export type Type = Exclude<Kind, 'number'>;

/** A number that nothing ever gives a value is left without a kind, in code that never runs. */
export function typeOf(kind: Kind): Type {
  return kind === 'number' ? 'f64' : kind;
}

/** A list of steps, by the positions that a walk gives them. */
interface Body {
  start: number;
  end: number;
}

interface Life {
  type: Type;
  /** Where it is first set. */
  body: Body;
  start: number;
  end: number;
  /** A loop that reads it, and so needs it to the end. */
  loop: Body | undefined;
  /** Some read may come without a write before it, and has to find what the variable itself last held. */
  isLoose: boolean;
  local: number;
}

/** In the order in which they start. */
function livesOf({ parameters, result, body: steps }: Routine): Map<Variable, Life> {
  const lives = new Map<Variable, Life>();
  const loops: Body[] = [];
  let body: Body = { start: 0, end: Infinity };
  let position = 0;
  const touch = (variable: Variable, isWrite = false): void => {
    const life = lives.get(variable);
    if (life) {
      life.isLoose ||= life.body.end < position;
      life.end = position;
      for (let at = loops.length - 1; at >= 0 && (loops[at] as Body).start > life.start; at--)
        life.loop = loops[at];
    } else {
      const type = typeOf(variable.kind);
      lives.set(variable, {
        type,
        body,
        start: position,
        end: position,
        loop: undefined,
        isLoose: !isWrite,
        local: 0,
      });
    }
  };
  const visit = (step: Step): void => {
    position++;
    forEachReadBy(step, touch);
    const assigned = assignedBy(step);
    if (assigned) touch(assigned, true);
    else forEachBody(step, step.do === 'loop' ? walkLoop : walk);
  };
  const walk = (inner: Step[], own: Body = { start: ++position, end: Infinity }): void => {
    const outer = body;
    body = own;
    inner.forEach(visit);
    own.end = position;
    body = outer;
  };
  const walkLoop = (inner: Step[]): void => {
    const loop = { start: ++position, end: Infinity };
    loops.push(loop);
    walk(inner, loop);
    loops.pop();
  };
  for (const variable of [...parameters, result]) if (variable) touch(variable);
  walk(steps);
  return lives;
}

/**
 * A function's locals, from its parameters on. A variable takes the local of one that is done with it, since V8 sizes a
 * call's frame, and its own work at every branch, by their number.
 */
export class Locals {
  readonly types: Type[] = [];
  private readonly lives: Map<Variable, Life>;
  private readonly spare: Record<Type, number[]> = { i32: [], i64: [], f64: [] };

  constructor(routine: Routine) {
    this.lives = livesOf(routine);
    const free: Record<Type, number[]> = { i32: [], i64: [], f64: [] };
    const ending = new Map<number, Life[]>();
    const release = ({ type, local }: Life): number => free[type].push(local);
    let position = 0;
    this.lives.forEach((life) => {
      for (; position < life.start; position++) ending.get(position)?.forEach(release);
      life.local = (life.isLoose ? undefined : free[life.type].pop()) ?? this.types.push(life.type) - 1;
      if (life.isLoose) return;
      const end = Math.max(life.end, life.loop?.end ?? 0);
      if (!ending.get(end)?.push(life)) ending.set(end, [life]);
    });
  }

  of(variable: Variable): number {
    return (this.lives.get(variable) as Life).local;
  }

  /** Lends a local that no variable has. */
  withSpare(type: Type, use: (local: number) => void): void {
    const local = this.spare[type].pop() ?? this.types.push(type) - 1;
    use(local);
    this.spare[type].push(local);
  }
}

import { entryOf, required } from '@fray/abi';
import { Builder } from '../ir/builder.ts';
import type { Cell, Label, Routine, Step, Value, Variable } from '../ir/ir.ts';
import { and, get, int, known, ne, not, select, TRUE } from '../ir/values.ts';
import { forEachRead, forEachStep, readOutside, reassigned, substitute, withBodies } from '../ir/walk.ts';
import { costOf } from './selects.ts';

// A branch that the dice decide is mispredicted about half the time. Where its sides are short, and touch only cells at
// known addresses, both are worked out and one is kept. Should anything rare turn up on the way, nothing has been
// changed yet, and the branch runs as it was written.

type Branch = Step & { do: 'if' };

interface Slot {
  cell: Cell;
  base: number;
}

/** What a side would leave in each place that it changes. */
type Outcome = Map<Variable | Slot, Value>;

/** In simple operations, for all sides. */
const BUDGET = 32;

/** Gives a test for the values that follow from a draw without passing through memory. */
function drawnIn({ body }: Routine, dice: Cell): (value: Value) => boolean {
  const drawn = new Set<Variable>();
  const isDrawn = (value: Value): boolean => {
    let found = false;
    forEachRead(value, (variable) => (found ||= drawn.has(variable)));
    return found;
  };
  forEachStep(body, (step) => {
    if (step.do === 'load' && step.cell === dice) drawn.add(step.variable);
    if (step.do === 'set' && isDrawn(step.value)) drawn.add(step.variable);
  });
  return isDrawn;
}

function costOfStep(step: Step): number {
  switch (step.do) {
    case 'set':
      return costOf(step.value);
    case 'load':
    case 'store':
      if (!step.cell.safe || known(step.base) === undefined) return Infinity;
      return 1 + (step.do === 'store' ? costOf(step.value) : 0);
    case 'bail':
      return 1 + costOf(step.condition);
    case 'if': {
      const common = step.mostly === false ? step.otherwise : [...step.then, ...step.otherwise];
      return common.reduce((sum, each) => sum + costOfStep(each), 1 + costOf(step.condition));
    }
    default:
      return Infinity;
  }
}

class Flattener extends Builder {
  private readonly slots = new Map<Cell, Map<number, Slot>>();
  private readonly asWritten: Label = {};

  constructor(
    private readonly isKept: (variable: Variable) => boolean,
    private readonly changing: Set<Variable>,
  ) {
    super();
  }

  flatten(branch: Branch): void {
    this.block((done) => {
      const body = this.gather(() => {
        const outcome: Outcome = new Map();
        this.speculate(branch, TRUE, outcome);
        for (const [place, value] of outcome) {
          if ('cell' in place) this.store(place.cell, value, int(place.base));
          else if (this.isKept(place)) this.set(place, value);
        }
        this.jump(done);
      });
      this.emit({ do: 'block', label: this.asWritten, body });
      this.emit(branch);
    });
  }

  private slotOf({ cell, base }: Step & { do: 'load' | 'store' }): Slot {
    const address = required(known(base));
    const ofCell = entryOf(this.slots, cell, () => new Map<number, Slot>());
    return entryOf(ofCell, address, () => ({ cell, base: address }));
  }

  private held(place: Variable | Slot, outcome: Outcome): Value {
    return outcome.get(place) ?? ('cell' in place ? this.load(place.cell, int(place.base)) : get(place));
  }

  private speculate(step: Step, isTaken: Value, outcome: Outcome): void {
    const now = (value: Value): Value => get(this.variable(substitute(value, (each) => outcome.get(each))));
    if (step.do === 'set') outcome.set(step.variable, now(step.value));
    if (step.do === 'load') outcome.set(step.variable, this.held(this.slotOf(step), outcome));
    if (step.do === 'store') outcome.set(this.slotOf(step), now(step.value));
    if (step.do !== 'if' && step.do !== 'bail') return;
    const holds = this.keep(ne(now(step.condition), 0));
    if (step.do === 'if' && step.mostly !== false) return this.merge(step, holds, isTaken, outcome);
    this.seldom(holds, () => this.jumpIf(isTaken, this.asWritten));
    if (step.do === 'if') for (const each of step.otherwise) this.speculate(each, isTaken, outcome);
  }

  private merge(branch: Branch, holds: Value, isTaken: Value, outcome: Outcome): void {
    const side = (steps: Step[], when: Value): Outcome => {
      const [own, isReached] = [new Map(outcome), this.keep(and(isTaken, when))];
      for (const step of steps) this.speculate(step, isReached, own);
      return own;
    };
    const [then, otherwise] = [side(branch.then, holds), side(branch.otherwise, not(holds))];
    for (const place of new Set([...then.keys(), ...otherwise.keys()])) {
      // A variable that is set only once means nothing on the other side.
      const only =
        'cell' in place || this.changing.has(place) ? undefined : (then.get(place) ?? otherwise.get(place));
      outcome.set(
        place,
        only ?? this.keep(select(holds, this.held(place, then), this.held(place, otherwise))),
      );
    }
  }
}

/** Gives whether it found any. */
export function flattenDiceBranches(routine: Routine, dice: Cell): boolean {
  const isDrawn = drawnIn(routine, dice);
  const changing = reassigned(routine.body);
  let hasFound = false;
  const isDraw = ({ then }: Branch): boolean =>
    then.some((step) => step.do === 'store' && step.cell === dice);
  const walk = (steps: Step[]): Step[] => {
    // From the end, since a draw that may not be made is flattened only for the sake of the branch after it.
    let isBeforeFlat = false;
    const walked = steps.toReversed().flatMap((step): Step[] => {
      if (step.do === 'set') return [step];
      const isShort =
        step.do === 'if' &&
        step.mostly === undefined &&
        step.otherwise.length > 0 &&
        costOfStep(step) <= BUDGET;
      isBeforeFlat = isShort && (isDraw(step) ? isBeforeFlat : isDrawn(step.condition));
      if (!isShort || !isBeforeFlat)
        return [
          step.do === 'if' && step.mostly === false
            ? { ...step, otherwise: walk(step.otherwise) }
            : withBodies(step, walk),
        ];
      hasFound = true;
      const flattener = new Flattener(readOutside(routine, step), changing);
      return flattener.gather(() => flattener.flatten(step));
    });
    return walked.reverse();
  };
  routine.body = walk(routine.body);
  return hasFound;
}

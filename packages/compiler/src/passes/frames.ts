import { entryOf } from '@fray/abi';
import { Builder } from '../ir/builder.ts';
import type { Cell, Module, Routine, Step, Value, Variable } from '../ir/ir.ts';
import { add, get, gt, int } from '../ir/values.ts';
import { assignedBy, forEachReadBy, forEachStep, rewrite, substitute, withValues } from '../ir/walk.ts';
import { roundUp } from '../layout/cells.ts';

/** Gives a cell in the frame to each variable that more than one of the routines uses. */
function cellsForShared(routines: Routine[], frame: Variable): Map<Variable, Cell> {
  const users = new Map<Variable, Routine>();
  const cells = new Map<Variable, Cell>();
  for (const routine of routines) {
    const use = (variable: Variable | undefined): void => {
      if (!variable || variable === frame || entryOf(users, variable, () => routine) === routine) return;
      entryOf(cells, variable, () => ({ ...variable, offset: 8 * cells.size, safe: true, visible: false }));
    };
    [...routine.parameters, routine.result].forEach(use);
    forEachStep(routine.body, (step) => {
      forEachReadBy(step, use);
      use(assignedBy(step));
    });
  }
  return cells;
}

function throughFrame(steps: Step[], cells: Map<Variable, Cell>, frame: Value): Step[] {
  const b = new Builder();
  const loaded = (variable: Variable): Value | undefined => {
    const cell = cells.get(variable);
    return cell && b.load(cell, frame);
  };
  return rewrite(steps, (original) =>
    b.gather(() => {
      const step = withValues(original, (value) => substitute(value, loaded));
      const assigned = assignedBy(step);
      const cell = assigned && cells.get(assigned);
      if (!cell || !('variable' in step)) return b.emit(step);
      const variable = { ...assigned };
      b.emit({ ...step, variable });
      b.store(cell, get(variable), frame);
    }),
  );
}

/** Keeps the variables that a routine shares with its pieces in memory, on a stack, since it may call itself. */
export function shareFrame(module: Module, routine: Routine, pieces: Routine[], frame: Variable): void {
  const cells = cellsForShared([routine, ...pieces], frame);
  const size = roundUp(8 * cells.size, 16);
  const { used, size: room, overflow } = module.frames;
  const start = (module.frames.start ??= module.allocate(room));
  for (const piece of pieces) piece.body = throughFrame(piece.body, cells, get(frame));

  const b = new Builder();
  routine.body = b.gather(() => {
    const before = b.load(used);
    b.set(frame, add(before, start));
    b.when(gt(b.increase(used, size), room), () => b.emit({ do: 'fail', site: overflow, details: [] }));
    // As with locals, what has not been set yet must read as 0.
    b.copy(get(frame), int(module.allocate(size)), size);
    for (const parameter of routine.parameters) {
      const cell = cells.get(parameter);
      if (cell) b.store(cell, get(parameter), get(frame));
    }
    for (const step of throughFrame(routine.body, cells, get(frame))) b.emit(step);
    const result = routine.result && cells.get(routine.result);
    if (result && routine.result) b.set(routine.result, b.load(result, get(frame)));
    b.store(used, before);
  });
}

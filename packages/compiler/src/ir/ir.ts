import type { ExportName, ImportName, Site } from '@fray/abi';
import type { Span } from '@fray/parser';

/** A `number` is the language's: it becomes `i32` where it is known to be whole, and `f64` elsewhere. */
export type Kind = 'i32' | 'i64' | 'f64' | 'number';

export interface Variable {
  kind: Kind;
  /** Known to hold only 0 or 1. */
  isTruth?: boolean;
  /** How much of the scratch stack a local list needs kept. It is set to 0 where that is declared. */
  isScratchFloor?: boolean;
}

/** A place in memory at a fixed offset from some base. Different cells never overlap. */
export interface Cell {
  /** Only for the printed IR. */
  name?: string;
  kind: Kind;
  offset: number;
  /** Part of a record that only the code changes, so a load may be reused, or made ahead of the test that guards it. */
  safe: boolean;
  /** Nothing changes it while the code runs. */
  isFixed?: boolean;
  isTruth?: boolean;
  /** The engine reads it, so stores count even when no code loads it. */
  visible: boolean;
  /** No other cell lies over it, nothing copies it, and the engine reads it only between batches. */
  isTally?: boolean;
}

export type Operator =
  | 'add'
  | 'sub'
  | 'mul'
  | 'div'
  | 'neg'
  | 'abs'
  | 'min'
  | 'max'
  | 'sqrt'
  | 'nearest'
  // On a `number`, these allow the language's decimal slack.
  | 'eq'
  | 'lt'
  | 'floor'
  | 'ceil'
  | 'round'
  | 'mod'
  | 'isWhole'
  | 'isFinite'
  // On integers only.
  | 'not'
  | 'and'
  | 'or'
  | 'xor'
  | 'shl'
  | 'shr'
  | 'shrUnsigned'
  | 'ltUnsigned'
  | 'remUnsigned'
  | 'rem'
  | 'popcnt'
  | 'ctz'
  /** (condition, then, otherwise), with both sides worked out. */
  | 'select'
  /** To the value's own kind. An `i32` keeps its sign, except under `unsigned`. */
  | 'convert'
  | 'unsigned'
  /** The lower 32 of the bits that an `f64` is held in. */
  | 'lowBits'
  /** An `i32` as a `number`, with two more arguments that are known to bound it. */
  | 'bounded';

/** Values have no effects and cannot fail, so passes may move, copy or drop them. */
export type Value =
  | { op: 'const'; kind: Kind; value: number }
  | { op: 'const64'; kind: 'i64'; value: bigint }
  | { op: 'get'; kind: Kind; variable: Variable }
  | Operation;

export interface Operation {
  op: Operator;
  kind: Kind;
  args: Value[];
}

export type Label = object;

export interface Loop {
  do: 'loop';
  /** Jumping here repeats the loop; reaching the end of the body leaves it. */
  label: Label;
  body: Step[];
  /** The most times it can run. */
  trips: number;
  /** The same, where that is known only as it starts. No pass after `limits` may read it. */
  most?: Value;
  /** How many times it runs if nothing cuts it short, where that is known. */
  passes?: number | undefined;
  /** The failure to report when it runs away. */
  site: number | undefined;
  /** The designer says when it ends, so it may be the one that never does. */
  isSuspect?: boolean;
  /** Each pass is a round of a battle. */
  isRounds?: boolean;
  /** Whatever seldom happens leaves it, so most of what is known as it starts stays true. */
  isCalm?: boolean;
  /** Nothing that one pass puts on the scratch stack is needed by the next. */
  releases: boolean;
}

export type Step =
  | { do: 'set'; variable: Variable; value: Value }
  | { do: 'load'; variable: Variable; cell: Cell; base: Value }
  | { do: 'store'; cell: Cell; base: Value; value: Value }
  /** The size is a multiple of 16. One that `saves` writes to no cell. */
  | { do: 'copy'; to: Value; from: Value; size: Value; saves: boolean }
  | { do: 'call'; variable: Variable | undefined; routine: Routine; args: Value[]; span?: Span }
  /** Where it nearly always goes one way, V8 is told, and moves the other side out of the way. */
  | { do: 'if'; condition: Value; then: Step[]; otherwise: Step[]; mostly?: boolean | undefined }
  | { do: 'switch'; value: Value; cases: { values: number[]; body: Step[] }[]; otherwise: Step[] }
  | { do: 'block'; label: Label; body: Step[] }
  | Loop
  | { do: 'jump'; label: Label }
  /** Leaves every routine up to the nearest `catch`: how a battle ends in mid-round. */
  | { do: 'halt' }
  | { do: 'catch'; body: Step[] }
  /** Leaves the module, in such a way that the engine can later have it go on from the next step. */
  | { do: 'suspend' }
  /** Hands a failure, with up to three numbers for its message, to the engine. It does not come back. */
  | { do: 'fail'; site: number; details: Value[] }
  /** Traps if the condition holds, for the engine to play the same battles again on the wide code. */
  | { do: 'bail'; condition: Value };

export interface Routine {
  /** For profiles. Never a user's text. */
  name: string;
  parameters: Variable[];
  /** Holds the result when the body ends. */
  result: Variable | undefined;
  body: Step[];
  /** The name of the engine's function that stands for the body. */
  imported?: ImportName;
  exported?: ExportName;
  /** Where the designer wrote it: the failures for too many calls and too deep a chain. */
  sites?: { steps: number; depth: number };
  /** Stays a call of its own. */
  outlined?: boolean;
}

export interface Range {
  whole: boolean;
  low: number;
  high: number;
}

export interface Module {
  routines: Routine[];
  sites: Site[];
  /** The numbers that cells are given from outside the code. */
  seeds(): Map<Cell, Range>;
  /** The end of the memory in use. */
  end: number;
  /** Takes more of it, which starts as zeros. */
  allocate(size: number): number;
  /** The stack for the variables of routines that are cut into pieces, and the failure when it is full. The first takes its room. */
  frames: { used: Cell; start: number | undefined; size: number; overflow: number };
  /** Where code suspends: the stack for what is live across that, and the flag that the engine shares. */
  spills: { used: Cell; suspended: Cell; start: number; end: number } | undefined;
  /** Whether its stops are told apart by their bytes, which must then keep nothing of how they were reached. */
  comparesStops: boolean;
  /** Where calls note their callers. */
  trails: { start: number; end: number };
  /** The cells that passes keep their own books in. */
  control: { halted: Cell; steps: Cell; depth: Cell; scratch: Cell; dice: Cell };
}

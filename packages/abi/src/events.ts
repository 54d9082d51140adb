import type { Span } from '@fray/parser';

/** A unit's or team's distinct name in play. */
export type Name = string;

/** What was running when something happened. */
export interface Cause {
  kind: 'action' | 'status' | 'item' | 'job' | 'class' | 'rules';
  name: string;
}

export interface Coordinates {
  x: number;
  y: number;
}

/** Nobody sees what is `secret`, and only the owner's team what is `private`. */
export type Secrecy = 'secret' | 'private';

/** One thing that happened in a battle, as plain data. */
export type BattleEvent =
  /** A battle, level or task begins. Units that take part have entered by now. */
  | { kind: 'stage'; stage: 'battle' | 'level' | 'task'; name: string; mission?: string }
  | { kind: 'stage-end'; name: string; result: 'cleared' | 'lost' | 'timeout'; reason?: string }
  | { kind: 'mission'; mission: string }
  | { kind: 'mission-end'; mission: string; success: boolean }
  | { kind: 'no-mission' }
  /** The step that was just lost has been undone, and is tried again. The first retry is attempt 2. */
  | { kind: 'retry'; attempt: number }
  | { kind: 'performer'; unit: Name; task: string }
  | { kind: 'enter'; unit: Name; team: Name; how: 'lineup' | 'spawn' | 'recruit' }
  | { kind: 'round' | 'round-end'; round: number }
  | { kind: 'turn' | 'turn-end' | 'pass'; unit: Name }
  | { kind: 'skip'; unit: Name; status: string }
  | { kind: 'action'; unit: Name; action: string; shown: string | undefined; targets: string[] }
  | { kind: 'pick'; team: Name; name: string; choice: string; passed?: boolean }
  | { kind: 'roll'; low: number; high: number; result: number; span: Span }
  | { kind: 'chance'; probability: number; result: boolean; span: Span }
  | { kind: 'branch'; arm: number; probability: number; span: Span }
  /** `amount` is what was dealt after reactions, `change` the life really lost or regained; both may be 0. */
  | {
      kind: 'damage' | 'heal';
      source: Name | undefined;
      target: Name;
      cause: Cause;
      amount: number;
      change: number;
      life: number;
      maxLife: number;
    }
  /** An assignment changed a stat, pool or var of a unit or team. */
  | {
      kind: 'change';
      owner: Name;
      field: string;
      role: 'stat' | 'pool' | 'var';
      from: number;
      to: number;
      hidden?: Secrecy;
    }
  | { kind: 'death'; unit: Name; killer: Name | undefined }
  | { kind: 'revive'; unit: Name; life: number }
  | { kind: 'remove' | 'bench' | 'field'; unit: Name }
  | {
      kind: 'status';
      unit: Name;
      status: string;
      stacks: number;
      length: number | undefined;
      per: 'turns' | 'rounds' | undefined;
    }
  /** The stacks of a status have changed, without its being applied or ending. */
  | { kind: 'stacks'; unit: Name; status: string; stacks: number }
  | { kind: 'status-end'; unit: Name; status: string; how: 'expired' | 'cleared' }
  | { kind: 'equip' | 'discard'; unit: Name; item: string }
  | { kind: 'refuse-item'; unit: Name; item: string; reason: string }
  | { kind: 'job'; unit: Name; job: string | undefined }
  | { kind: 'move'; unit: Name; from: Coordinates; to: Coordinates }
  | { kind: 'terrain'; at: Coordinates; terrain: string }
  | { kind: 'say'; text: string }
  | { kind: 'record'; name: string; value: number }
  | { kind: 'restart' }
  /** Only when explaining: a `modify` changed a stat being read, or a reaction a hit's amount. */
  | { kind: 'modifier'; unit: Name; stat: string; by: Cause; from: number; to: number }
  | { kind: 'hit-modifier'; unit: Name; by: Cause; from: number; to: number }
  /**
   * Only when explaining: one of the options that an automatic player rated best. `worth` is its rating of the goal,
   * or for `learned` how likely it is to take that option. A pass has no `option`.
   */
  | {
      kind: 'weighed';
      team: Name;
      player: 'search' | 'learned' | 'optimal';
      option: string | undefined;
      targets: string[];
      worth: number;
      playouts: number;
      taken: boolean;
    }
  /** Only when explaining. */
  | { kind: 'impossible'; unit: Name; action: string; shown: string | undefined; reason: string };

export interface FieldView {
  /** `power`, or `resist[fire]`. */
  name: string;
  role: 'stat' | 'pool' | 'life' | 'var' | 'formula';
  /** The final value. Anything but a number, and a formula, is given as text. */
  value: number | string;
  base: number | string;
  max?: number;
  hidden?: Secrecy;
  /** Of a list. It is no secret. */
  length?: number;
  /** Whether it is for holding one piece. */
  isPiece?: boolean;
}

/** Something that a `show` line names. */
export type ShownView = Pick<FieldView, 'name' | 'value' | 'hidden' | 'length'>;

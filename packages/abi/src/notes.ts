import type { Span } from '@fray/parser';
import type { BattleEvent, Coordinates, FieldView, Name, ShownView } from './events.ts';

/** Notes from which the engine keeps track of names and stages, and words events of its own. */
type Remark =
  | { kind: 'entering'; foes: string | undefined }
  | { kind: 'entered' }
  | { kind: 'enter'; id: number; template: string; team: Name; how: 'lineup' | 'met' | 'spawn' | 'recruit' }
  | { kind: 'gone'; id: number }
  | { kind: 'succeed'; leaving: Name; id: number }
  /** The `title` is that of a stage that has no name beforehand. `depth` is how many steps were cleared before it. */
  | { kind: 'stage'; stage: number; level: number; title: string[]; depth: number | undefined }
  | {
      kind: 'stage-end';
      stage: number;
      outcome: number;
      rounds: number;
      standing: number;
      reason: string | undefined;
    }
  | { kind: 'performer'; unit: Name; template: string; task: string }
  | { kind: 'fallen'; killer: string | undefined; position: Coordinates | undefined }
  | { kind: 'say'; parts: string[] }
  | { kind: 'keyed-record'; name: string; keys: string[]; value: number }
  | (BattleEvent & { kind: 'change' | 'modifier' } & { keys: string[] });

type Always<View> = { [Key in keyof View & string]: View[Key] };

/** What the code says when it is asked to look at the battle. A view belongs to the unit or team before it. */
type Sight =
  | {
      kind: 'unit-view';
      id: number;
      template: string;
      templateId: number;
      team: number;
      alive: boolean;
      benched: boolean;
      hidden: boolean;
      position: Coordinates | undefined;
      job: string | undefined;
    }
  | { kind: 'team-view'; position: number }
  | ({ kind: 'field-view' } & Always<FieldView>)
  | ({ kind: 'shown-view' } & Always<ShownView>)
  | { kind: 'terrain-view'; at: Coordinates; terrain: number }
  | { kind: 'item-view'; item: string }
  | {
      kind: 'status-view';
      status: string;
      stacks: number;
      left: number | undefined;
      per: 'turns' | 'rounds' | undefined;
    };

/** Tells apart pieces that read alike: all that one holds, in words, or else a number that no other has just now. */
export type PieceState = string | number;

/** A decision that the code is about to stop at: its options, then its question. No policy's choice is -1. */
type Asking =
  | {
      kind: 'option';
      action: string;
      shown: string | undefined;
      targets: string[];
      /** Those of the targets that are tiles. */
      tiles: Coordinates[];
      /** Those that are pieces, and the state of each. */
      pieces: string[];
      states: PieceState[];
      key: string | undefined;
    }
  | { kind: 'refused'; action: string; shown: string | undefined; keys: string[]; reason: string }
  | { kind: 'action-question'; unit: Name; team: number; policyChoice: number }
  | { kind: 'pick-option'; text: string; tile: Coordinates | undefined; state: PieceState | undefined }
  | { kind: 'pick-question'; team: number; name: string; mayPass: boolean; policyChoice: number };

/** For a test that fails, and for the workbench. */
type Reply =
  | { kind: 'reason'; parts: string[] }
  | { kind: 'not-performed'; span: Span }
  | { kind: 'stat'; final: number; base: number }
  | { kind: 'result'; value: string | number | boolean | undefined; unit: number };

/** What is said to the engine, and is no part of the story. */
export type Aside = Sight | Asking | Reply;

/** All that the code can tell the engine, as the engine reads it. Every field is required, so none can be misspelt. */
export type Note = Exclude<BattleEvent, { kind: Remark['kind'] }> | Remark | Aside;

export type NoteOf<Kind extends Note['kind']> = Note & { kind: Kind };

const ASIDES: Record<Aside['kind'], true> = {
  'unit-view': true,
  'team-view': true,
  'field-view': true,
  'shown-view': true,
  'terrain-view': true,
  'item-view': true,
  'status-view': true,
  option: true,
  refused: true,
  'action-question': true,
  'pick-option': true,
  'pick-question': true,
  reason: true,
  'not-performed': true,
  stat: true,
  result: true,
};

export function isAside(note: Note): note is Aside {
  return note.kind in ASIDES;
}

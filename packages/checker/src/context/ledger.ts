import type { ActionMember, Span } from '@fray/parser';
import type { Restriction } from '../analysis/purity.ts';
import { createDataLedger, type DataLedger } from '../data/data-ledger.ts';
import type * as P from '../program/index.ts';
import { createAgenda, type Agenda } from './agenda.ts';

/** Whatever declares fields. */
export type Owner = P.Class | P.Status | P.Item | P.Piece | P.SharedFields;

export type OwnedMember =
  { kind: 'field'; value: P.Field } | { kind: 'method'; value: P.Fn } | { kind: 'label'; value: P.Named };

/** What the checker keeps about declarations beyond what the checked program holds. */
export interface Ledger {
  agenda: Agenda;
  data: DataLedger;
  syntaxErrors: Span[];
  /** The class that all others descend from, if there is one. */
  rootClass: P.Class | undefined;
  /** Classes whose parent is unknown, and which may therefore have any member. */
  orphans: Set<P.Class>;
  owned: Map<Owner, Map<string, OwnedMember>>;
  /** The fields of each class that a unit must give, since no class in its line does. */
  ungiven: Map<P.Class, P.Field[]>;
  rows: Map<P.Enumeration, Map<string, P.Member>>;
  slots: P.Slot[];
  /** The primary stats of all jobs. */
  primaries: Set<P.Field>;
  events: Map<string, P.GameEvent>;
  /** The defaults of the parameters of functions, events and tasks. */
  defaults: Map<P.Local, P.Expression>;
  methodNames: Set<string>;
  /** The methods that directly override each method. */
  overrides: Map<P.Fn, P.Fn[]>;
  /** Everything that any class or unit gives each formula. */
  formulas: Map<P.Field, P.Expression[]>;
  actions: Map<P.ActionName, ActionsOfName>;
  /** What each `pick` chooses among. */
  picks: Map<string, TeamPick>;
  records: Map<string, P.Named>;
  /** The actions that each piece lends to its holders. */
  lent: Map<P.Piece, ActionMember[]>;
  /** The `active` vars of each class. */
  active: Map<P.Class, P.Field[]>;
  /** The sets of rosters that are formed only once all else is checked. */
  lateSets: Set<string>;
  streams: Set<string>;
  /** A modifier for each stat that has any. */
  modified: Map<P.Field, P.Modifier>;
  /** Code that may not roll, or change anything, to be checked once every function is known. */
  restrictions: Restriction[];
  paramValues: Map<P.Param, P.Constant | undefined>;
  /** How many params lie in the longest chain that each is worked out from. */
  paramDepths: Map<P.Param, number>;
}

/** All the `pick`s of one name. */
export interface TeamPick extends P.Named {
  type: P.Type;
  mayPass: boolean;
}

export interface ActionsOfName {
  own: Map<P.Class, P.Action>;
  /** Those declared by the descendants of a class; under `undefined`, by any class. */
  below: Map<P.Class | undefined, P.Action[]>;
  /** Those that jobs, items and statuses grant. */
  granted: { bearer: P.Class | undefined; action: P.Action }[];
  /** For a unit of each class, one of the actions it might have for each way of taking targets. */
  forms: Map<P.Class | undefined, P.Action[]>;
}

export function createLedger(): Ledger {
  return {
    agenda: createAgenda(),
    data: createDataLedger(),
    syntaxErrors: [],
    rootClass: undefined,
    orphans: new Set(),
    owned: new Map(),
    ungiven: new Map(),
    rows: new Map(),
    slots: [],
    primaries: new Set(),
    events: new Map(),
    defaults: new Map(),
    methodNames: new Set(),
    overrides: new Map(),
    formulas: new Map(),
    actions: new Map(),
    picks: new Map(),
    records: new Map(),
    lent: new Map(),
    active: new Map(),
    lateSets: new Set(),
    streams: new Set(),
    modified: new Map(),
    restrictions: [],
    paramValues: new Map(),
    paramDepths: new Map(),
  };
}

import type * as S from '@fray/parser';
import type { Context } from '../context/context.ts';
import { declareAttachmentRows } from '../data/attachments.ts';
import { declareItem, declareJob, declareStatus } from './attachments.ts';
import { declareChart } from './charts.ts';
import { declareClass, type ClassDraft } from './classes.ts';
import { declareEnum, declareTable } from './enumerations.ts';
import { declareTopFunction } from './functions.ts';
import { declareMission, declareTask, declareTavern } from './missions.ts';
import { declareParam } from './params.ts';
import { declarePiece } from './pieces.ts';
import { declarePolicies } from './policies.ts';
import { declareEvent } from './reactions.ts';
import { declareGroup, declareRoster, declareRosterList } from './rosters.ts';
import { declareRules, declareSharedFields } from './rules.ts';
import { declareImport, declareUnit, type ImportDraft, type UnitDraft } from './units.ts';

/** Declarations that are completed together, since each may rest on another of its kind. */
export interface Drafts {
  classes: ClassDraft[];
  units: UnitDraft[];
  imports: ImportDraft[];
}

/** Gives every declaration its name, and puts the rest of its checking on the agenda. */
export function declareAll(context: Context, declarations: S.Declaration[]): Drafts {
  const drafts: Drafts = { classes: [], units: [], imports: [] };
  for (const syntax of declarations) declareOne(context, syntax, drafts);
  declareRules(
    context,
    declarations.flatMap((each) => (each.kind === 'rules' ? each.members : [])),
  );
  declarePolicies(
    context,
    declarations.filter((each) => each.kind === 'policy'),
  );
  return drafts;
}

function declareOne(context: Context, syntax: S.Declaration, drafts: Drafts): void {
  switch (syntax.kind) {
    case 'class':
      drafts.classes.push(declareClass(context, syntax));
      return;
    case 'unit':
      drafts.units.push(declareUnit(context, syntax));
      return;
    case 'units':
      drafts.imports.push(declareImport(context, syntax));
      return;
    case 'piece':
      return declarePiece(context, syntax);
    case 'roster-list':
      return declareRosterList(context, syntax);
    case 'param':
      return declareParam(context, syntax);
    case 'enum':
      return declareEnum(context, syntax);
    case 'table':
      return declareTable(context, syntax);
    case 'chart':
      return declareChart(context, syntax);
    case 'fn':
      return declareTopFunction(context, syntax);
    case 'event':
      return declareEvent(context, syntax);
    case 'group':
      return declareGroup(context, syntax);
    case 'roster':
      return declareRoster(context, syntax);
    case 'status':
      return declareStatus(context, syntax);
    case 'item':
      return declareItem(context, syntax);
    case 'job':
      return declareJob(context, syntax);
    case 'items':
    case 'statuses':
    case 'jobs':
      return declareAttachmentRows(context, syntax);
    case 'task':
      return declareTask(context, syntax);
    case 'mission':
      return declareMission(context, syntax);
    case 'tavern':
      return declareTavern(context, syntax);
    case 'team':
    case 'hit':
      return declareSharedFields(context, syntax);
    default:
      return;
  }
}

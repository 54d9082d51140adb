import type { FieldView } from '@fray/abi';
import type { Program } from '@fray/checker';
import type { BattleView, UnitView } from '@fray/engine';
import { blankLine, renderLogLine, type LogLine } from '../log/line.ts';
import { teamSheet, unitSheet, type StatTrace } from '../log/sheet.ts';
import type { WorkbenchMachine } from './shared-rules.ts';

export function unitSheetOf(machine: WorkbenchMachine, unit: UnitView, depth = 0): LogLine[] {
  const trace = ({ name, role, value }: FieldView): StatTrace | undefined => {
    if (typeof value !== 'number') return undefined;
    return machine.explainStat(unit.id, role === 'stat' ? name : `${name}.max`);
  };
  return unitSheet(unit, trace, depth);
}

/** The member that the ruleset's `leader(team)` names. */
export function leaderOf(machine: WorkbenchMachine): number | undefined {
  const leader = machine.call('leader', [{ team: true }]);
  return typeof leader === 'object' ? leader.unit : undefined;
}

export function membersOf({ view }: { view: BattleView }): UnitView[] {
  return view.units().filter((unit) => unit.team === 0);
}

export function teamSheetOf(machine: WorkbenchMachine, program: Program, view = machine.view): LogLine[] {
  const [team = { name: '', fields: [], shown: [] }] = view.teams();
  const members = membersOf({ view });
  const hasLeaders = program.functions.some(
    ({ name, parameters }) =>
      name === 'leader' && parameters.length === 1 && parameters[0]?.type.kind === 'team',
  );
  const leader = hasLeaders ? leaderOf(machine) : undefined;
  const leaderName = hasLeaders ? (members.find(({ id }) => id === leader)?.name ?? 'nobody') : undefined;
  return [
    ...teamSheet(team, members.length, leaderName),
    ...members.flatMap((unit) => [blankLine, ...unitSheetOf(machine, unit, 1)]),
  ];
}

export function plainText(lines: LogLine[]): string {
  return lines.map((line) => renderLogLine(line)).join('\n');
}

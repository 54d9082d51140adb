import { TIMEOUT, VISITORS_LOSE, VISITORS_WIN } from '@fray/abi';
import type { Mission } from '@fray/checker';
import type { Context, RoutineOptions } from '../emit/context.ts';
import { asBool, milestone, trace } from '../emit/notes.ts';
import { scopeOf } from '../emit/scope.ts';
import { teamAt } from '../emit/seats.ts';
import type { Value } from '../ir/ir.ts';
import * as v from '../ir/values.ts';
import { bindAll, lowerBody } from '../lower/calls.ts';
import { compactAttachments } from './attachments.ts';
import { withSteps } from './steps.ts';

export function attemptOne(c: Context, mission: Mission, given: Value[] = []): Value {
  const options: RoutineOptions = { key: [mission], result: 'i32', span: mission.span, outlined: true };
  return c.invoke('mission', options, given, (...args) => {
    const success = c.variable(v.ZERO);
    milestone(c, 'mission', () => ({ mission: mission.name }));
    c.block((label) => {
      const s = withSteps(scopeOf(c, { team: teamAt(c, 0) }), { mission, failed: { label, cleanups: 0 } });
      bindAll(s, mission.parameters, args);
      lowerBody(s, mission.body);
      lowerBody(s, mission.reward);
      compactAttachments(c);
      c.set(success, 1);
    });
    trace(c, 'mission-end', () => ({ mission: mission.name, success: asBool(c.read(success)) }));
    return c.read(success);
  });
}

export function missionId(c: Context, mission: Mission): number {
  return c.facts.missions.add(mission);
}

/** Gives whether the mission succeeded. A failure is left as it fell, for the caller to measure and undo. */
export function attempt(c: Context, chosen: Value): Value {
  return c.invoke('attempt', { result: 'i32' }, [chosen], (id) => {
    const success = c.variable(v.ZERO);
    const cases = c.facts.missions
      .all()
      .filter(({ parameters }) => parameters.length === 0)
      .map((each) => ({ values: [missionId(c, each)], body: () => c.set(success, attemptOne(c, each)) }));
    c.switch(id, cases);
    return c.read(success);
  });
}

/** Makes the whole scenario's outcome that of a mission or of training. */
export function conclude(c: Context, success: Value): void {
  const { outcome } = c.cells.battle;
  c.store(
    outcome,
    v.select(
      success,
      v.int(VISITORS_WIN),
      v.select(v.eq(c.load(outcome), TIMEOUT), v.int(TIMEOUT), VISITORS_LOSE),
    ),
  );
}

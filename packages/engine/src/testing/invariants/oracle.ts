import type { BattleEvent } from '@fray/abi';
import type { Program, Scenario } from '@fray/checker';
import type { BattleView } from '../../battle-view.ts';
import { followCooldowns } from './cooldowns.ts';
import { followCourse } from './course.ts';
import type { Ledger } from './ledger.ts';
import { checkLife, followLife } from './life.ts';
import { Model, type Happening } from './model.ts';
import { checkPresence, followPresence } from './presence.ts';
import { probeOf } from './probes.ts';
import { followReactions } from './reactions.ts';
import { checkStatuses, followStatuses } from './statuses.ts';
import { checkTerrain, followTerrain } from './terrain.ts';

/** These change nothing, and may come while a unit's values are half worked out. */
const IDLE = new Set<Happening['kind']>(['roll', 'chance', 'branch', 'say', 'modifier', 'hit-modifier']);

/** A status's clauses are worked out in the middle of applying it. */
const UNSETTLED = new Set<Happening['kind']>(['length', 'limit']);

function check(model: Model, event: Happening): void {
  // A removal is told as it is being made.
  if (event.kind !== 'remove') checkPresence(model);
  checkLife(model, event);
  checkStatuses(model);
  checkTerrain(model, event);
}

/** Listens to one traced battle of a program `withProbes`, and throws a `Breach` where it parts from the manual. */
export class Oracle {
  readonly log: Happening[] = [];
  private model: Model | undefined;

  constructor(
    private readonly program: Program,
    private readonly scenario: Scenario,
    private readonly levels: Model['levels'],
    private readonly ledger: Ledger,
  ) {}

  hear(told: BattleEvent | (Happening & { kind: 'finish' }), view: BattleView): void {
    const event = told.kind === 'say' ? (probeOf(told) ?? told) : told;
    if (IDLE.has(event.kind)) return;
    this.log.push(event);
    const model = (this.model ??= new Model(this.program, this.scenario, this.levels, view));
    model.now++;
    model.seen = new Map(view.units().map((unit) => [unit.id, unit]));
    for (const follow of [
      followPresence,
      followTerrain,
      followStatuses,
      followCooldowns,
      followLife,
      followCourse,
      followReactions,
    ])
      follow(model, event);
    this.ledger.count(model, event);
    const isViewAhead = model.liningUp || model.returning.size > 0;
    if (!isViewAhead && !UNSETTLED.has(event.kind)) check(model, event);
    model.previous = event;
  }
}

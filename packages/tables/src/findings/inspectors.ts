import type { TabulatedScenario } from '../tabulate/tabulated-scenario.ts';
import { bestTeam } from './best-team.ts';
import { difficultySpike } from './difficulty-spike.ts';
import { seatAdvantage } from './first-seat.ts';
import type { Inspector } from './inspector.ts';
import { lopsidedOptions } from './lopsided-options.ts';
import { noMission } from './no-mission.ts';
import { noVariety } from './no-variety.ts';
import { precisionMissed } from './precision-missed.ts';
import { standoutPicks } from './standout-picks.ts';
import { manyTimeouts } from './timeouts.ts';
import { unusedActions } from './unused-actions.ts';

export { variantTitle } from './inspector.ts';

/** Those that could find something in this scenario, since each is shown every variant. */
export function createInspectors(tabulated: TabulatedScenario): Inspector[] {
  const kinds = [
    precisionMissed,
    manyTimeouts,
    noMission,
    noVariety,
    seatAdvantage,
    standoutPicks,
    bestTeam,
    difficultySpike,
    lopsidedOptions,
    unusedActions,
  ];
  return kinds.flatMap((create) => create(tabulated) ?? []);
}

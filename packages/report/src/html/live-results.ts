import type { Study } from '@fray/tables';
import { findings } from './findings.ts';
import { scenarioCards } from './sections/scenario.ts';

/** The report's parts for one scenario, as HTML, with buttons that lead from figures to battles. */
export interface LiveResults {
  findings: string;
  cards: string;
}

export function liveResults(study: Study): LiveResults {
  const live = { ...study, cases: study.cases.map((shown) => ({ ...shown, isLive: true })) };
  return { findings: findings(live).source, cards: scenarioCards(live, 'live').source };
}

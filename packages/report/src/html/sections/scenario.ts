import { counted, withCommas } from '@fray/abi';
import { attemptNoun, closestCase, valueText, variantNoun, type Case, type Study } from '@fray/tables';
import { cards, tabs } from '../blocks.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { attritionCards } from './attrition.ts';
import { breakdownCards } from './breakdowns.ts';
import { choiceCards } from './choices.ts';
import { actionsCard, unitsCard } from './damage.ts';
import { distributionCards } from './distributions.ts';
import { equilibriumCards } from './equilibrium.ts';
import { ladderCards } from './ladder.ts';
import { leagueCards } from './league.ts';
import { lengthCard, replayCard } from './lengths.ts';
import { measuresCard, outcomeCard, picksCards } from './outcomes.ts';
import { mapCards, stagesCard, survivalCard, survivalGrid } from './stages.ts';
import { measuresNote, sweepCards } from './sweep.ts';

export function scenarioSection(study: Study, id: string): Markup {
  return markup`<section id="${id}">
<h2>${study.scenario.name}</h2>
<p class="facts">${facts(study)}</p>
${scenarioCards(study, id)}</section>\n`;
}

export function scenarioCards(study: Study, id: string): Markup {
  const { cases } = study;
  const choices = cases.map((shown, at) => ({
    label: shown.values.map(valueText).join(', '),
    content: caseCards(study, shown, `${id}-${at + 1}`),
  }));
  return markup`${cases.length > 1 && [cards(ladderCards(study), sweepCards(study), survivalGrid(study), picksCards(study.picks)), measuresNote(study), closerLook(study)]}
${tabs(`${id}-case`, choices, closestCase(study))}`;
}

function facts({ scenario, results }: Study): string {
  const { battles, variants, contest, file, seed } = scenario;
  return [
    counted(battles, attemptNoun(scenario.contest)),
    variants > 1 && counted(variants, variantNoun(contest)),
    results.length < variants && `charts cover the first ${withCommas(results.length)}`,
    `seed ${seed}`,
    file,
  ]
    .filter(Boolean)
    .join(' · ');
}

function closerLook({ scenario, cases, combinations }: Study): Markup {
  const share =
    cases.length < combinations && ` These are ${cases.length} of the ${withCommas(combinations)} variants.`;
  return markup`<p class="lead-in"><b>A closer look.</b> Choose ${scenario.swept.join(', ')}.${share}</p>`;
}

function caseCards(study: Study, shown: Case, id: string): Content {
  const [result] = shown.results;
  // Cards sit in pairs. The outcome is paired with the stages where there are any, and else with the lengths.
  const survival = survivalCard(study, shown);
  const lengths = lengthCard(study, shown);
  return cards(
    picksCards(shown.picks),
    study.scenario.contest === 'league' ? leagueCards(shown) : result && outcomeCard(study, shown, result),
    equilibriumCards(study, shown),
    survival ?? lengths,
    attritionCards(shown),
    mapCards(study, shown),
    stagesCard(study, shown),
    choiceCards(study, shown, `${id}-decision`),
    breakdownCards(shown),
    unitsCard(study, shown),
    actionsCard(study, shown),
    survival && lengths,
    replayCard(study, shown),
    measuresCard(shown),
    distributionCards(shown),
  );
}

import { sightingIn } from '@fray/game';
import { conclusionsOf, isConclusion, type Finding, type Study } from '@fray/tables';
import { command } from './blocks.ts';
import { markup, type Content, type Markup } from './markup.ts';
import { equilibriumConclusions } from './sections/equilibrium.ts';
import { watchButton } from './watch.ts';

/** A scenario's conclusions, and what deserves a look. */
export function findings(study: Study): Markup {
  const [headline, ...rest] = [...conclusionsOf(study), ...equilibriumConclusions(study)];
  const isLive = study.cases.some((shown) => shown.isLive);
  const remark = ({ text, replay }: Finding): Markup =>
    markup`<li>${withCode(text)}${replay && (isLive ? watchButton(sightingIn(replay), 'a battle that shows it') : command(replay))}</li>`;
  const remarks = study.scenario.findings.filter((finding) => !isConclusion(finding)).map(remark);
  return markup`<div><p><b>${headline}</b> ${withCode(rest.join(' '))}</p>${remarks.length > 0 && markup`<ul class="remarks">${remarks}</ul>`}</div>`;
}

/** Findings put names in backticks, as the terminal shows them. */
function withCode(text: string): Content {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? markup`<code>${part}</code>` : part));
}

import { counted } from '@fray/abi';
import {
  attemptNoun,
  conclusionsOf,
  groupsOf,
  isConclusion,
  type Finding,
  type RunManifest,
  type Study,
} from '@fray/tables';
import { command } from './blocks.ts';
import { markup, type Content, type Markup } from './markup.ts';
import { equilibriumConclusions } from './sections/equilibrium.ts';
import { scenarioSection } from './sections/scenario.ts';
import { style } from './style.ts';

const sectionId = (index: number): string => `scenario-${index + 1}`;

/** The page has no script and fetches nothing, and its policy holds the browser to that. */
export function page(manifest: RunManifest, studies: readonly Study[]): string {
  const trials = [...groupsOf(manifest.scenarios, ({ contest }) => attemptNoun(contest))].map(
    ([trial, scenarios]) =>
      counted(
        scenarios.reduce((sum, scenario) => sum + scenario.battles, 0),
        trial,
      ),
  );
  const [only, other] = manifest.scenarios;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Fray ${manifest.version}">
<title>${only && !other && `${only.name} · `}Balance report</title>
<style>${style}</style>
</head>
<body>
<header>
<h1>Balance report</h1>
<p class="facts">${counted(studies.length, 'scenario')} · ${trials.join(' · ')}${changes(manifest)}</p>
</header>
<main>
<nav class="findings" aria-label="Findings">${studies.map(findings)}</nav>
${studies.map((study, index) => scenarioSection(study, sectionId(index)))}</main>
<footer>
<p>Ranges in brackets, whiskers and bands are 95% intervals. A dashed line marks an even match.</p>
<p>Made by Fray ${manifest.version}. The CSV files beside this page hold every figure in full.</p>
</footer>
</body>
</html>
`.source;
}

function changes({ overrides }: RunManifest): string {
  return overrides.set.length > 0 ? ` · with ${overrides.set.join(', ')}` : '';
}

function findings(study: Study, index: number): Markup {
  const [headline, ...rest] = [...conclusionsOf(study), ...equilibriumConclusions(study)];
  const remark = ({ text, replay }: Finding): Markup =>
    markup`<li>${withCode(text)}${replay && command(replay)}</li>`;
  const remarks = study.scenario.findings.filter((finding) => !isConclusion(finding)).map(remark);
  return markup`<div>
<a href="#${sectionId(index)}">${study.scenario.name}</a>
<div><p><b>${headline}</b> ${withCode(rest.join(' '))}</p>${remarks.length > 0 && markup`<ul class="remarks">${remarks}</ul>`}</div>
</div>\n`;
}

/** Findings put names in backticks, as the terminal shows them. */
function withCode(text: string): Content {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? markup`<code>${part}</code>` : part));
}

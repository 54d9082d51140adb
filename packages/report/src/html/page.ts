import { counted } from '@fray/abi';
import type { Host } from '@fray/game';
import { attemptNoun, groupsOf, type RunManifest, type Study } from '@fray/tables';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { findings } from './findings.ts';
import { markup, type Markup } from './markup.ts';
import { scenarioSection } from './sections/scenario.ts';
import { style } from './style.ts';

const sectionId = (index: number): string => `scenario-${index + 1}`;

type Viewer = Awaited<ReturnType<Host['viewer']>>;

/** The page fetches nothing, and its policy holds the browser to that. All but the viewer works with no script. */
export function page(manifest: RunManifest, studies: readonly Study[], viewer: Viewer | undefined): string {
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
<meta http-equiv="Content-Security-Policy" content="${{ source: policyFor(viewer) }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Fray ${manifest.version}">
<title>${only && !other && `${only.name} · `}Balance report</title>
<style>${style}${viewer && { source: viewer.style }}</style>
</head>
<body>
<header>
<h1>Balance report</h1>
<p class="facts">${counted(studies.length, 'scenario')} · ${trials.join(' · ')}${changes(manifest)}</p>
</header>
<main>
<nav class="findings" aria-label="Findings">${studies.map(entry)}</nav>
${studies.map((study, index) => scenarioSection(study, sectionId(index)))}</main>
<footer>
<p>Ranges in brackets, whiskers and bands are 95% intervals. A dashed line marks an even match.</p>
<p>Made by Fray ${manifest.version}. The CSV files beside this page hold every figure in full.</p>
</footer>
${viewer && markup`<script>${{ source: viewer.script }}</script>\n`}</body>
</html>
`.source;
}

function changes({ overrides }: RunManifest): string {
  return overrides.set.length > 0 ? ` · with ${overrides.set.join(', ')}` : '';
}

function entry(study: Study, index: number): Markup {
  return markup`<div>\n<a href="#${sectionId(index)}">${study.scenario.name}</a>\n${findings(study)}\n</div>\n`;
}

/** Only the viewer's own script may run. */
function policyFor(viewer: Viewer | undefined): string {
  const digest = viewer && btoa(String.fromCharCode(...sha256(utf8ToBytes(viewer.script))));
  return `default-src 'none'; style-src 'unsafe-inline'${digest ? `; script-src 'sha256-${digest}'` : ''}`;
}

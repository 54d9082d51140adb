import { counted, withCommas } from '@fray/abi';
import type { Change, Difference } from '@fray/analysis';
import { changeCells, decimalsFor, figure } from '../answers/figures.ts';
import { markup, type Content } from './markup.ts';

const MOST_OUTCOMES = 60;
const MOST_FIGURES = 20;
const SHOWN_AT_FIRST = 3;

/** `win_rate(Ana)` as `Ana wins`, and `mean(rounds)` as `rounds`. */
function outcomeText({ outcome }: Change): string {
  return outcome
    .replace(/^win_rate\("?(.*?)"?\)$/s, '$1 wins')
    .replace(/^mean\("?(.*?)"?\)$/s, '$1')
    .replace(/^(draw|timeout)_rate$/, '$1s');
}

function row(change: Change): Content {
  const { unit, before, after, low, high, variant, distinguishable } = change;
  const [size, interval] = changeCells(change);
  const [was, is] = [before, after].map((value) => figure(unit, value, decimalsFor(unit, high - low)));
  const direction = !distinguishable ? 'unclear' : change.change > 0 ? 'up' : 'down';
  return markup`<li class="${direction}"><span>${outcomeText(change)}${variant && markup` <small>${variant}</small>`}</span><b>${size}</b>
<small>${was} → ${is}</small><small>${distinguishable ? '' : 'no clear change: '}${interval}</small></li>`;
}

function folded(title: string, changes: readonly Change[], most: number): Content {
  if (changes.length === 0) return undefined;
  const rest = changes.length > most && markup`<p>… and ${withCommas(changes.length - most)} more.</p>`;
  return markup`<details><summary>${title}</summary><ul tabindex="0" aria-label="${title}">${changes.slice(0, most).map(row)}</ul>${rest}</details>`;
}

/** What a change did, in little room: the clearest and largest first. */
export function changeHtml({ changes, figures }: Pick<Difference, 'changes' | 'figures'>): string {
  const moved = changes.filter(({ change }) => change !== 0);
  const first = (moved.length > 0 ? moved : changes).slice(0, SHOWN_AT_FIRST);
  const others = changes.filter((change) => !first.includes(change));
  const clear = figures.filter(({ distinguishable }) => distinguishable);
  return markup`<ul>${first.map(row)}</ul>
${folded(counted(others.length, 'more outcome'), others, MOST_OUTCOMES)}
${folded(`${counted(clear.length, 'change')} by stage, unit or option`, clear, MOST_FIGURES)}`.source;
}

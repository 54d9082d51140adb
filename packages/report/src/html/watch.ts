import type { Case, Sighting, Sought } from '@fray/tables';
import { markup, type Content } from './markup.ts';

/** A button for the studio to act on. `label` is all of its text, or else says what `Watch` means here. */
export function watchButton(sighting: Sighting, label: string, isSpelledOut = false): Content {
  const text = isSpelledOut ? label : 'Watch';
  return markup`<button type="button" class="watch" data-watch="${JSON.stringify(sighting)}"${!isSpelledOut && markup` aria-label="Watch ${label}" title="Watch ${label}"`}>${text}</button>`;
}

/** Leads from a figure to a battle that shows it, where the page can play one. */
export function watch({ isLive, variant }: Case, sought: Sought | false, label: string): Content {
  return isLive && sought && watchButton({ sought, variant }, label);
}

/** Stays hidden unless the page's script runs. */
export function watchRecording(packed: string, label: string): Content {
  return markup`<button type="button" class="watch" data-recording="${packed}" aria-label="Watch ${label}" hidden>Watch</button>`;
}

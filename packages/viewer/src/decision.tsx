import type { Coordinates } from '@fray/abi';
import type { Choices } from '@fray/play';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Narrowing, Way } from './narrowing.ts';

const MOST_BUTTONS = 400;

interface Props {
  choices: Choices;
  ways: Narrowing;
  hint: number | undefined;
  onWay(way: Way): void;
  /** Absent before the first click. */
  onBack: (() => void) | undefined;
  onPoint(tile: Coordinates | undefined): void;
}

/** The moves of a decision as buttons, one click of each at a time. */
export function Decision({ choices, ways, hint, onWay, onBack, onPoint }: Props): VNode {
  const list = useRef<HTMLDivElement>(null);
  // The button that was pressed is gone, and with it the keyboard's place.
  useEffect(() => {
    if (document.activeElement === document.body)
      list.current?.querySelector('button')?.focus({ preventScroll: true });
  }, [ways]);
  const hinted = hint === undefined ? undefined : choices.moves[hint];
  const areTiles = ways.buttons.length > 8 && ways.buttons.slice(0, -1).every(({ tile }) => tile);
  return (
    <div class="decision" role="group" aria-label="Your move">
      <p role="status">
        <b>{choices.title}</b> {ways.settled.join(' ')}
        {ways.tiles.length > 0 && <small> Click a marked tile, or a button.</small>}
        {hinted && <span class="hint">Hint: {hinted.map(({ text }) => text).join(' ')}</span>}
      </p>
      <div class={areTiles ? 'ways small' : 'ways'} ref={list}>
        {ways.buttons.slice(0, MOST_BUTTONS).map((way) => (
          <button
            type="button"
            key={`${ways.settled.join()} ${way.text}`}
            class={hint !== undefined && way.moves.includes(hint) ? 'hinted' : undefined}
            onClick={() => onWay(way)}
            onFocus={() => onPoint(way.tile)}
            onBlur={() => onPoint(undefined)}
            onPointerEnter={() => onPoint(way.tile)}
            onPointerLeave={() => onPoint(undefined)}
          >
            {way.text}
            {way.note && <small>{way.note}</small>}
          </button>
        ))}
        {onBack && (
          <button type="button" class="quiet" onClick={onBack}>
            Back
          </button>
        )}
      </div>
      {ways.buttons.length > MOST_BUTTONS && (
        <p class="rest">There are {ways.buttons.length - MOST_BUTTONS} more than these.</p>
      )}
      {!onBack && choices.refused.length > 0 && (
        <details>
          <summary>Not possible now: {choices.refused.map(({ text }) => text).join(', ')}</summary>
          {choices.refused.map(({ text, reason }) => (
            <p>{`${text}: ${reason}`}</p>
          ))}
        </details>
      )}
    </div>
  );
}

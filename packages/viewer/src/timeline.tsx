import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Seeking } from './scene.ts';

/** A step stays longer the more it has to read. */
const PACE_MS = { step: 260, line: 130, most: 1400 };

const ICONS = {
  first: 'M4 3h2v10H4zM13 3v10L6.5 8z',
  back: 'M11 3v10L4.5 8z',
  play: 'M4.5 2.5v11L14 8z',
  pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  on: 'M5 3v10l6.5-5z',
  last: 'M10 3h2v10h-2zM3 3v10l6.5-5z',
};

export function Timeline({ steps, position, onSeek }: Seeking): VNode {
  const [isPlaying, setPlaying] = useState(false);
  const last = steps.length - 1;
  useEffect(() => {
    if (!isPlaying) return undefined;
    if (position >= last) return setPlaying(false);
    const wait = Math.min(PACE_MS.most, PACE_MS.step + PACE_MS.line * (steps[position]?.lines.length ?? 0));
    const timer = setTimeout(() => onSeek(position + 1), wait);
    return () => clearTimeout(timer);
  }, [isPlaying, position, last]);

  const button = (icon: keyof typeof ICONS, label: string, act: () => void): VNode => (
    <button
      type="button"
      class={icon === 'play' || icon === 'pause' ? 'main' : undefined}
      aria-label={label}
      title={label}
      onClick={act}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
  const seek = (to: number): void => (setPlaying(false), onSeek(Math.max(0, Math.min(last, to))));
  const toggle = (): void => {
    if (!isPlaying && position >= last) onSeek(0);
    setPlaying(!isPlaying);
  };
  const stages = steps.flatMap(({ opens }, at) => (opens === undefined ? [] : { opens, at }));
  const round = steps[position]?.round ?? 0;
  return (
    <div class="timeline">
      <div class="buttons">
        {button('first', 'To the start', () => seek(0))}
        {button('back', 'A step back', () => seek(position - 1))}
        {button(isPlaying ? 'pause' : 'play', isPlaying ? 'Pause' : 'Play', toggle)}
        {button('on', 'A step on', () => seek(position + 1))}
        {button('last', 'To the end', () => seek(last))}
      </div>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`Step ${position + 1} of ${steps.length}, round ${round}`}
        min={0}
        max={last}
        value={position}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
      />
      {stages.length > 1 && (
        <select
          aria-label="Stage"
          value={(stages.findLast(({ at }) => at <= position) ?? stages[0])?.at}
          onChange={({ currentTarget }) => seek(Number(currentTarget.value))}
        >
          {stages.map(({ opens, at }, count) => (
            <option value={at}>{`${count + 1}. ${opens}`}</option>
          ))}
        </select>
      )}
      <span class="round">{round > 0 ? `Round ${round}` : 'Start'}</span>
    </div>
  );
}

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Seeking } from './scene.ts';

/** The log holds so many steps either side of the one shown, and so many lines of each. */
const REACH = 60;
const MOST_LINES = { shown: 2000, other: 30 };

export function Log({ steps, position, onSeek }: Seeking): VNode {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const [log, now] = [list.current, list.current?.querySelector<HTMLElement>('[aria-current]')];
    if (!log || !now) return undefined;
    // It is called once at the start, and again when a phone is turned.
    const observer = new ResizeObserver(
      () => (log.scrollTop = now.offsetTop - Math.max(8, (log.clientHeight - now.offsetHeight) * 0.6)),
    );
    observer.observe(log);
    return () => observer.disconnect();
  }, [steps, position]);
  const first = Math.max(0, position - REACH);
  return (
    <ol class="log" ref={list} tabIndex={0} aria-label="The log">
      {steps.slice(first, position + REACH).map(({ lines }, offset) => {
        const at = first + offset;
        const most = at === position ? MOST_LINES.shown : MOST_LINES.other;
        return (
          <li
            key={at}
            aria-current={at === position ? 'step' : undefined}
            class={at > position ? 'later' : undefined}
            onClick={() => onSeek(at)}
          >
            {lines.slice(0, most).map(({ text, tone, depth, dice }) => (
              <p class={tone} style={{ paddingLeft: `${Math.max(0, depth - 1)}em` }}>
                {text}
                {dice && <small> {dice}</small>}
              </p>
            ))}
            {lines.length > most && <p class="aside">… and {lines.length - most} more lines</p>}
          </li>
        );
      })}
    </ol>
  );
}

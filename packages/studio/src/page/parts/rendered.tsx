import type { Sighting } from '@fray/tables';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const CONTROLS = 'input, summary, button, [tabindex]';

/** Shows HTML from the report's renderers, which escape all users' text. New figures keep what was chosen, opened and focused. */
export function Rendered({
  html,
  class: name,
  onWatch,
}: {
  html: string;
  class?: string;
  onWatch?(sighting: Sighting): void;
}): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = holder.current;
    if (!root) return;
    const all = <Found extends HTMLElement>(selector: string): Found[] => [
      ...root.querySelectorAll<Found>(selector),
    ];
    const keyOf = (input: HTMLInputElement, at: number): string => input.id || `${input.value} ${at}`;
    const chosen = new Set(
      all<HTMLInputElement>('input').flatMap((input, at) =>
        input.dataset.chosen && input.checked ? keyOf(input, at) : [],
      ),
    );
    const opened = all<HTMLDetailsElement>('details').map(({ open }) => open);
    const focused = all(CONTROLS).findIndex((each) => each === document.activeElement);
    root.innerHTML = html;
    for (const [at, input] of all<HTMLInputElement>('input').entries())
      if (chosen.has(keyOf(input, at))) [input.checked, input.dataset.chosen] = [true, 'yes'];
    all<HTMLDetailsElement>('details').forEach((details, at) => (details.open = opened[at] ?? false));
    all(CONTROLS)[focused]?.focus({ preventScroll: true });
  }, [html]);
  const watch = ({ target }: Event): void => {
    const sighting = (target as HTMLElement).closest<HTMLElement>('[data-watch]')?.dataset.watch;
    if (sighting) onWatch?.(JSON.parse(sighting));
  };
  return (
    <div
      ref={holder}
      class={name}
      onClick={watch}
      onChange={({ target }) => ((target as HTMLElement).dataset.chosen = 'yes')}
    />
  );
}

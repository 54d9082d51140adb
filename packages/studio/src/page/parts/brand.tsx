import type { VNode } from 'preact';

export function Brand(): VNode {
  return (
    <a class="brand" href="#gallery" title="All games and copies">
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <rect x="1" y="2" width="14" height="5" rx="1.5" fill="var(--series-0)" />
        <rect x="1" y="9" width="9" height="5" rx="1.5" fill="var(--series-1)" />
      </svg>
      Fray
    </a>
  );
}

export function ManualLink(): VNode {
  return (
    <a href="manual-recipes.html" target="_blank">
      Manual
    </a>
  );
}

import { effect, signal, type Signal } from '@preact/signals';

const NOTICE_MS = 6000;

/** A message that clears itself. Its timer starts as it is set, since an older one could run out before the next paint. */
export function passingNotice(): Signal<string | undefined> {
  const notice = signal<string | undefined>(undefined);
  effect(() => {
    if (notice.value === undefined) return;
    const timer = setTimeout(() => (notice.value = undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  });
  return notice;
}

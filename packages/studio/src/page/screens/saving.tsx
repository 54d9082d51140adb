import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { lazy } from '../parts/lazy.tsx';
import type { Session } from '../state/session.ts';

const ConflictDialog = lazy(async () => (await import('./conflict.tsx')).ConflictDialog);

export function SaveState({ session: { workspace, disk } }: { session: Session }): VNode {
  const hasDrafts = workspace.drafts.value.size > 0;
  const isStuck = workspace.conflicts.value.length > 0 || disk?.isLost.value || disk?.refusal.value;
  useEffect(() => {
    // Only a page that really goes may leave rescued drafts, which would be stale if typing went on.
    addEventListener('pagehide', () => workspace.rescueDrafts());
    addEventListener('beforeunload', (event) => workspace.mayLoseTyping() && event.preventDefault());
  }, []);
  const onDisk = !hasDrafts ? 'Saved to disk' : isStuck ? 'Not saved to disk' : 'Saving…';
  const inBrowser = !hasDrafts ? '' : workspace.isShelfBroken.value ? 'Not kept' : 'Kept in this browser';
  return <span class="saved">{disk ? onDisk : inBrowser}</span>;
}

export function SaveBanners({ session: { workspace, disk } }: { session: Session }): VNode {
  const [compared, compare] = useState<string | undefined>(undefined);
  const conflicts = workspace.conflicts.value;
  return (
    <div class="banners" role="alert">
      {disk?.isLost.value && (
        <p>
          The server is gone. Your changes are kept in this browser, and are saved once you start{' '}
          <code>fray studio</code> again and open its new address.
        </p>
      )}
      {!disk?.isLost.value && disk?.refusal.value && (
        <p>Not saved: {disk.refusal.value}. Your changes are kept in this browser, and it is tried again.</p>
      )}
      {workspace.isShelfBroken.value && (
        <p>
          This browser will not keep your changes. {!disk && 'Download a zip under Share before you leave.'}
        </p>
      )}
      {conflicts.map((path) => (
        <p key={path}>
          {path} has changed both here and {disk ? 'on disk' : 'on the site'}, so neither is overwritten.{' '}
          <button type="button" onClick={() => compare(path)}>
            Show both
          </button>
        </p>
      ))}
      {compared !== undefined && conflicts.includes(compared) && (
        <ConflictDialog workspace={workspace} path={compared} onClose={() => compare(undefined)} />
      )}
    </div>
  );
}

import { decodeText } from '@fray/parser';
import { diffLines } from 'diff';
import type { VNode } from 'preact';
import { Dialog } from '../parts/dialog.tsx';
import { download } from '../parts/download.ts';
import type { Workspace } from '../state/workspace.ts';

const MOST_COMPARED_BYTES = 1_000_000;
const PATIENCE_MS = 300;

function textOf(bytes: Uint8Array | undefined): string | undefined {
  if (!bytes) return '';
  const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  return isZip || bytes.length > MOST_COMPARED_BYTES ? undefined : decodeText(bytes);
}

/** Once the dialog is open, and has a size. */
function showDifference(pre: HTMLElement | null): void {
  requestAnimationFrame(() => pre?.querySelector('mark')?.scrollIntoView({ block: 'center' }));
}

/** Both versions of a file side by side, with the lines that differ marked. */
export function ConflictDialog({
  workspace,
  path,
  onClose,
}: {
  workspace: Workspace;
  path: string;
  onClose(): void;
}): VNode {
  const versions = { mine: workspace.drafts.value.get(path)?.bytes, theirs: workspace.base.value.get(path) };
  const [mine, theirs] = [textOf(versions.mine), textOf(versions.theirs)];
  const parts =
    mine !== undefined && theirs !== undefined
      ? diffLines(mine, theirs, { timeout: PATIENCE_MS })
      : undefined;
  const side = (own: 'mine' | 'theirs', title: string, action: string): VNode => {
    const bytes = versions[own];
    const shown = parts
      ?.filter(({ added, removed }) => (own === 'mine' ? !added : !removed))
      .map(({ value, added, removed }) => (added || removed ? <mark>{value}</mark> : value));
    return (
      <div>
        <h3>{title}</h3>
        <pre tabIndex={0} aria-label={title} role="group" ref={showDifference}>
          {!bytes
            ? 'The file has been removed.'
            : (shown ?? 'This file cannot be compared here. Download it to look at it.')}
        </pre>
        <div class="row">
          <button type="button" onClick={() => (workspace.settle(path, own), onClose())}>
            {action}
          </button>
          {bytes && (
            <button type="button" class="quiet" onClick={() => download(path.replace(/^.*\//, ''), bytes)}>
              Download
            </button>
          )}
        </div>
      </div>
    );
  };
  return (
    <Dialog title={`Two versions of ${path}`} onClose={onClose}>
      <div class="versions">
        {side('mine', 'Yours', 'Keep yours')}
        {side('theirs', workspace.kind === 'served' ? 'On disk' : 'On the site', 'Take this one')}
      </div>
    </Dialog>
  );
}

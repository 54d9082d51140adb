import { withCommas } from '@fray/abi';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Project } from '../../project/archive.ts';
import { Dialog } from '../parts/dialog.tsx';
import { download } from '../parts/download.ts';
import { Problems } from '../parts/problems.tsx';
import { lanes } from '../state/lane.ts';
import type { Session } from '../state/session.ts';
import { Task } from '../state/task.ts';

/** A served studio's address holds its token, and works on no other machine. Any gallery takes a link that starts so. */
const NO_SITE = 'fray-studio:';

export function ShareDialog({ session, onClose }: { session: Session; onClose(): void }): VNode {
  const { workspace, site } = session;
  const [link, parcel] = useMemo(() => [new Task<string | undefined>(), new Task<void>()] as const, []);
  const [isCopied, setCopied] = useState(false);
  const subject = session.subject.value;
  const project = (): Project => ({
    name: workspace.name,
    files: workspace.files.peek(),
    opens: subject && { file: subject.file, scenario: subject.scenario },
  });
  useEffect(() => {
    session.catchUp();
    void link.run((signal) =>
      lanes.parcels.call(session.snapshot.peek(), 'fragment', [project()], { signal }),
    );
    return () => [link, parcel].forEach((task) => task.stop());
  }, []);
  const fragment = link.value.value;
  const address = `${site.isServed ? NO_SITE : location.origin + location.pathname}#${fragment}`;
  const zip = (): Promise<void> =>
    parcel.run(async (signal) =>
      download(
        `${workspace.name}.zip`,
        await lanes.parcels.call(session.snapshot.peek(), 'pack', [project()], { signal }),
      ),
    );
  const report = (isWholeFile: boolean): Promise<void> =>
    parcel.run(async (signal) => {
      const saved = subject && { ...subject, turns: new Map() };
      if (saved)
        download(
          'report.html',
          await lanes.parcels.call(session.snapshot.peek(), 'report', [saved, isWholeFile], { signal }),
        );
    });
  const copy = (): void => void navigator.clipboard?.writeText(address).then(() => setCopied(true));
  return (
    <Dialog title="Share" onClose={onClose}>
      {subject && subject.turns.size > 0 && (
        <p class="problem warning">
          These hold the files as they are saved. Keep the turned knobs first to share those too.
        </p>
      )}
      <h3>The report</h3>
      <p class="faint">
        One HTML file with findings, charts and battles to watch. It opens anywhere, offline.
      </p>
      <div class="row">
        <button type="button" disabled={!subject} onClick={() => report(false)}>
          Report on this scenario
        </button>
        <button type="button" disabled={!subject} onClick={() => report(true)}>
          Report on all of {subject?.file}
        </button>
      </div>
      <h3>A link</h3>
      {fragment ? (
        <>
          <p class="faint">
            It holds the whole project in {withCommas(address.length)} characters, and opens as a copy.
            {site.isServed && ' Whoever gets it pastes it into the gallery of their own studio.'}
          </p>
          <div class="row">
            <input
              readOnly
              aria-label="The link"
              value={address}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
            <button type="button" onClick={copy}>
              {isCopied ? 'Copied' : 'Copy'}
            </button>
          </div>
        </>
      ) : (
        <p class="faint">
          {link.isGoing.value ? 'Making it…' : 'This project is too large for a link. Send the zip.'}
        </p>
      )}
      <h3>A zip</h3>
      <p class="faint">Every file of the project. Drop it on any studio, or unpack it for the command.</p>
      <div class="row">
        <button type="button" onClick={zip}>
          Download the zip
        </button>
      </div>
      {parcel.isGoing.value && (
        <div class="run-state">
          <progress aria-label="Making the file" />
          <button type="button" class="small" onClick={() => parcel.stop()}>
            Stop
          </button>
        </div>
      )}
      <Problems problems={[...link.problems.value, ...parcel.problems.value]} />
    </Dialog>
  );
}

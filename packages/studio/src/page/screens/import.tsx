import type { ImportChoice } from '@fray/checker';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { isProjectPath, isRules } from '../../project/paths.ts';
import { MOST_FILE_MEGABYTES } from '../../project/protocol.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Problems } from '../parts/problems.tsx';
import { lanes } from '../state/lane.ts';
import { openZip } from '../state/opening.ts';
import type { Session } from '../state/session.ts';
import { Task } from '../state/task.ts';

const KINDS = { '': 'Whatever it looks like', units: 'Units', table: 'A table', level: 'A level' };
/** These come with a map, and are not read by themselves. */
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl|baseline|player)$/i;

interface Arrival {
  files: Map<string, Uint8Array>;
  /** The new data file, and the lines that would load it. */
  data?: string;
  lines?: string;
}

/** Nothing is written until the button is pressed. A file goes where one of its name is, or else beside the open rules. */
async function arrivalOf(
  session: Session,
  dropped: File[],
  choice: ImportChoice,
  signal: AbortSignal,
): Promise<Arrival> {
  session.catchUp();
  const [snapshot, rules = 'game.fray'] = [session.snapshot.peek(), session.file.peek()];
  const files = new Map<string, Uint8Array>();
  for (const file of dropped) {
    if (file.size > MOST_FILE_MEGABYTES * 2 ** 20)
      throw new Error(`${file.name} is larger than the limit of ${MOST_FILE_MEGABYTES} MB.`);
    if (!isProjectPath(file.name))
      throw new Error(`${file.name} cannot be the name of a project's file. Rename it.`);
    const [known, other] = [...snapshot.files.keys()].filter(
      (path) => path.replace(/^.*\//s, '') === file.name,
    );
    const path = known !== undefined && other === undefined ? known : rules.replace(/[^/]*$/, '') + file.name;
    files.set(path, new Uint8Array(await file.arrayBuffer()));
  }
  const data = [...files.keys()].find(
    (path) => !snapshot.files.has(path) && !isRules(path) && !COMPANION.test(path),
  );
  if (data === undefined) return { files };
  const withFiles = { ...snapshot, files: new Map([...snapshot.files, ...files]) };
  return {
    files,
    data,
    lines: await lanes.parcels.call(withFiles, 'suggest', [rules, data, choice], { signal }),
  };
}

export function ImportDialog({
  session,
  files: dropped,
  onClose,
}: {
  session: Session;
  files: File[];
  onClose(): void;
}): VNode {
  const task = useMemo(() => new Task<Arrival | undefined>(), []);
  const [choice, choose] = useState<ImportChoice>({});
  const zip = dropped.find(({ name }) => /\.zip$/i.test(name));
  useEffect(
    () =>
      void task.run((signal) =>
        zip ? openZip(zip).then(() => undefined) : arrivalOf(session, dropped, choice, signal),
      ),
    [dropped, choice],
  );
  const { workspace } = session;
  const arrival = task.problems.value.length === 0 && !task.isGoing.value ? task.value.value : undefined;
  const rules = session.file.value ?? 'game.fray';
  const replaced = [...(arrival?.files.keys() ?? [])].filter((path) => workspace.files.value.has(path));
  const hasParts = dropped.some(({ name }) => /\.(json|cdb|ldtk)$/i.test(name));
  const [sheets, setSheets] = useState<string[]>([]);
  useEffect(() => {
    const book = dropped.find(
      ({ name, size }) => /\.xl[st][xm]$/i.test(name) && size <= MOST_FILE_MEGABYTES * 2 ** 20,
    );
    void book
      ?.arrayBuffer()
      .then((bytes) =>
        lanes.parcels.call(session.snapshot.peek(), 'sheetNames', [book.name, new Uint8Array(bytes)]),
      )
      .then(setSheets);
  }, [dropped]);

  const accept = async ({ files, lines }: Arrival): Promise<void> => {
    const { textFile } = await import('../state/text-file.ts');
    for (const [path, bytes] of files) workspace.write(path, bytes);
    if (lines !== undefined) {
      const { text, write } = textFile(workspace, rules);
      const before = text.trim() === '' ? '' : `${text.trimEnd()}\n\n`;
      write(`${before}${lines}\n`);
      session.showInRules({ file: rules, line: before.split('\n').length });
    }
    session.catchUp();
    onClose();
  };
  return (
    <Dialog title={`Import ${dropped.map(({ name }) => name).join(', ')}`} onClose={onClose}>
      {!zip && (arrival?.data !== undefined || task.problems.value.length > 0) && (
        <div class="row">
          <label>
            Read it as{' '}
            <select
              value={choice.as ?? ''}
              onChange={({ currentTarget }) =>
                choose({ ...choice, as: (currentTarget.value || undefined) as ImportChoice['as'] })
              }
            >
              {Object.entries(KINDS).map(([kind, title]) => (
                <option value={kind}>{title}</option>
              ))}
            </select>
          </label>
          {sheets.length > 1 && (
            <label>
              Sheet{' '}
              <select
                value={choice.sheet ?? ''}
                onChange={({ currentTarget }) =>
                  choose({ ...choice, sheet: currentTarget.value || undefined })
                }
              >
                <option value="">The first</option>
                {sheets.map((sheet) => (
                  <option value={sheet}>{sheet}</option>
                ))}
              </select>
            </label>
          )}
          {hasParts && (
            <label>
              Part{' '}
              <input
                placeholder="The first"
                value={choice.at ?? ''}
                onChange={({ currentTarget }) => choose({ ...choice, at: currentTarget.value || undefined })}
              />
            </label>
          )}
        </div>
      )}
      {task.isGoing.value && <p class="faint">Reading…</p>}
      <Problems problems={task.isGoing.value ? [] : task.problems.value} />
      {arrival?.lines !== undefined && (
        <>
          <p class="faint">These lines go at the end of {rules}, where you can change them.</p>
          <pre tabIndex={0}>{arrival.lines}</pre>
        </>
      )}
      {replaced.length > 0 && (
        <p class="problem warning">This replaces the project’s {replaced.join(', ')}.</p>
      )}
      {arrival && (
        <div class="row">
          <button type="button" class="primary" onClick={() => accept(arrival)}>
            {replaced.length > 0 ? 'Replace' : 'Import'}
          </button>
          {arrival.lines !== undefined && (
            <button type="button" onClick={() => accept({ files: arrival.files })}>
              Add only the file
            </button>
          )}
        </div>
      )}
    </Dialog>
  );
}

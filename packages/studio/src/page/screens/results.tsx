import { counted } from '@fray/abi';
import type { Problem } from '@fray/game';
import type { VNode } from 'preact';
import { download } from '../parts/download.ts';
import { Problems } from '../parts/problems.tsx';
import { Rendered } from '../parts/rendered.tsx';
import { lanes } from '../state/lane.ts';
import type { Studio } from '../state/studio.ts';

/** What keeps the figures from being of the project as it is. */
export function obstacles({ session, runs }: Studio): readonly Problem[] {
  const own = session.outline.problems.value;
  return own.length > 0 ? own : runs.results.problems.value;
}

/** Says what the figures in view are of, and how far the next have come. */
export function RunState({ studio }: { studio: Studio }): VNode {
  const { runs } = studio;
  const [shown, isGoing] = [runs.results.value.value, runs.results.isGoing.value];
  const isCurrent = shown !== undefined && runs.isCurrent(shown);
  const isFinal = isCurrent && shown.tables !== undefined;
  const isBroken = obstacles(studio).length > 0;
  const facts = shown && [
    !isCurrent
      ? isBroken
        ? 'The last good results'
        : 'From before the last change'
      : !isFinal && 'Early figures',
    counted(shown.battles, shown.noun),
    shown.variants > 1 && counted(shown.variants, 'variant'),
    `seed ${shown.seed}`,
    shown.subject.turns.size > 0 && `with ${counted(shown.subject.turns.size, 'knob')} turned`,
  ];
  return (
    <div class="run-state" data-state={isGoing ? 'going' : isFinal ? 'final' : 'stopped'}>
      <span>{facts ? facts.filter(Boolean).join(' · ') : isGoing ? 'Starting…' : ''}</span>
      {isGoing && <progress aria-label="The run" value={runs.progress.value} />}
      {(isGoing || (!isFinal && !isBroken)) && (
        <button type="button" class="small" onClick={() => (isGoing ? runs.results.stop() : runs.start())}>
          {isGoing ? 'Stop' : 'Run'}
        </button>
      )}
    </div>
  );
}

function Tables({ tables, studio: { session } }: { tables: Map<string, string>; studio: Studio }): VNode {
  const downloadAll = async (): Promise<void> =>
    download(
      `${session.scenario.peek()}.zip`,
      await lanes.parcels.call(session.snapshot.peek(), 'zipTexts', [tables]),
    );
  return (
    <div class="row downloads" role="group" aria-label="Download">
      <span class="faint">Download</span>
      {[...tables].map(
        ([name, text]) =>
          name.endsWith('.csv') && (
            <button type="button" class="small" onClick={() => download(name, text)}>
              {name}
            </button>
          ),
      )}
      <button type="button" class="small" onClick={downloadAll}>
        All as a zip
      </button>
    </div>
  );
}

export function NoScenario({ studio: { session } }: { studio: Studio }): VNode {
  if (!session.studies.value.value) return <p class="empty">Reading the project…</p>;
  return (
    <>
      <Problems problems={session.outline.problems.value} session={session} />
      <p class="empty">
        There is no scenario yet. Add one under Rules, such as{' '}
        <code>{'scenario "Duel" { battle Knight vs Rogue }'}</code>
      </p>
    </>
  );
}

export function ResultsScreen({ studio }: { studio: Studio }): VNode {
  const { session, runs, battles } = studio;
  if (!session.subject.value) return <NoScenario studio={studio} />;
  const shown = runs.results.value.value;
  const isCurrent = shown !== undefined && runs.isCurrent(shown);
  const warnings =
    session.outline.problems.value.length > 0 ? [] : (session.outline.value.value?.warnings ?? []);
  return (
    <>
      <div class="row spread heading-row">
        <h2>{session.scenario.value}</h2>
        <RunState studio={studio} />
      </div>
      <Problems
        problems={obstacles(studio)}
        session={session}
        onWatch={(sighting) => battles.find(sighting)}
      />
      {shown && (
        <div class={isCurrent ? 'results' : 'results stale'}>
          <Rendered
            class="conclusions"
            html={shown.findings}
            onWatch={(sighting) => battles.find(sighting)}
          />
          <Rendered html={shown.cards} onWatch={(sighting) => battles.find(sighting)} />
          {shown.tables && isCurrent && <Tables tables={shown.tables} studio={studio} />}
          <p class="faint">
            Ranges in brackets, whiskers and bands are 95% intervals. A dashed line marks an even match.
          </p>
        </div>
      )}
      {warnings.length > 0 && (
        <details>
          <summary>{counted(warnings.length, 'warning')} about the files</summary>
          <Problems problems={warnings} session={session} most={25} />
        </details>
      )}
    </>
  );
}

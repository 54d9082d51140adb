import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isRules } from '../../project/paths.ts';
import { Brand, ManualLink } from '../parts/brand.tsx';
import { lazy } from '../parts/lazy.tsx';
import { useDroppedFiles } from '../parts/use-dropped-files.ts';
import { TABS, type Session, type Tab } from '../state/session.ts';
import type { Studio } from '../state/studio.ts';
import { BattlesScreen } from './battles.tsx';
import { ImportDialog } from './import.tsx';
import { KnobPanel } from './knobs.tsx';
import { QuestionsScreen } from './questions.tsx';
import { ResultsScreen } from './results.tsx';
import { SaveBanners, SaveState } from './saving.tsx';
import { ShareDialog } from './share.tsx';
import { Welcome } from './welcome.tsx';

const RulesScreen = lazy(async () => (await import('../rules/screen.tsx')).RulesScreen);
const SheetsScreen = lazy(async () => (await import('../sheets/screen.tsx')).SheetsScreen);

function ScenarioMenu({ studio: { session, knobs } }: { studio: Studio }): VNode | null {
  const studies = [...(session.studies.value.value ?? [])];
  if (studies.length === 0) return null;
  const choose = (value: string): void => knobs.takeTo(...(JSON.parse(value) as [string, string]));
  return (
    <select
      class="scenarios"
      aria-label="Scenario"
      value={session.place.value}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      {studies.map(([file, names]) => (
        <optgroup key={file} label={file}>
          {names.map((name) => (
            <option value={JSON.stringify([file, name])}>{name}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function Notice({ session: { notice } }: { session: Session }): VNode {
  return (
    <div class="toast" role="status">
      {notice.value && <p>{notice.value}</p>}
    </div>
  );
}

export function Shell({ studio }: { studio: Studio }): VNode {
  const { session } = studio;
  const { workspace } = session;
  const [isSharing, setSharing] = useState(false);
  const [imported, setImported] = useState<File[]>([]);
  useDroppedFiles(setImported);
  useEffect(() => void (document.title = `${workspace.name} · Fray studio`), []);
  const tab = session.tab.value;
  const isEmpty = ![...workspace.files.value.keys()].some(isRules);
  const screens: Record<Tab, () => VNode> = {
    results: () => <ResultsScreen studio={studio} />,
    knobs: () => <ResultsScreen studio={studio} />,
    battles: () => <BattlesScreen studio={studio} />,
    rules: () => <RulesScreen session={session} />,
    sheets: () => <SheetsScreen session={session} onImport={setImported} />,
    questions: () => <QuestionsScreen studio={studio} />,
  };
  return (
    <>
      <header class="top">
        <Brand />
        <h1>{workspace.name}</h1>
        <ScenarioMenu studio={studio} />
        <SaveState session={session} />
        <ManualLink />
        <button type="button" class="primary" disabled={isEmpty} onClick={() => setSharing(true)}>
          Share
        </button>
        {!isEmpty && (
          <nav aria-label="Screens">
            {(Object.keys(TABS) as Tab[]).map((each) => (
              <button
                type="button"
                data-tab={each}
                aria-current={each === tab ? 'page' : undefined}
                onClick={() => (session.tab.value = each)}
              >
                {TABS[each]}
                {each === 'sheets' && <span class="roomy"> and maps</span>}
              </button>
            ))}
          </nav>
        )}
      </header>
      <SaveBanners session={session} />
      {isEmpty ? (
        <Welcome session={session} />
      ) : (
        <div class="desk" data-tab={tab}>
          <main key={tab} tabIndex={-1}>
            {screens[tab]()}
          </main>
          <KnobPanel studio={studio} />
        </div>
      )}
      {isSharing && <ShareDialog session={session} onClose={() => setSharing(false)} />}
      {imported.length > 0 && (
        <ImportDialog session={session} files={imported} onClose={() => setImported([])} />
      )}
      <Notice session={session} />
    </>
  );
}

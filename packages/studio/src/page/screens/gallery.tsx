import type { Problem } from '@fray/game';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SiteInfo } from '../../project/protocol.ts';
import { Brand, ManualLink } from '../parts/brand.tsx';
import { FileButton } from '../parts/file-button.tsx';
import { LineForm } from '../parts/line-form.tsx';
import { Problems } from '../parts/problems.tsx';
import { useDroppedFiles } from '../parts/use-dropped-files.ts';
import { problemsIn } from '../state/lane.ts';
import { copyOfLink, gameId, openZip } from '../state/opening.ts';
import { allCopies, forget, idsWithDrafts, keepCopy, type Copy } from '../state/shelf.ts';

export function Gallery({ site, problems: first }: { site: SiteInfo; problems: readonly Problem[] }): VNode {
  const [problems, setProblems] = useState(first);
  const [kept, setKept] = useState({ copies: new Array<Copy>(), changed: new Set<string | undefined>() });
  const attempt = (work: Promise<unknown>): void =>
    void work.catch((error) => setProblems(problemsIn(error)));
  const look = async (): Promise<void> =>
    setKept({ copies: await allCopies(), changed: await idsWithDrafts() });
  const remove = (id: string, question: string): void =>
    void (confirm(question) && attempt(forget(id).then(look)));
  const openCopy = (id: string): void => void (location.hash = `copy=${id}`);
  const openFiles = ([file]: File[]): void => file && attempt(openZip(file));
  useEffect(() => attempt(look()), []);
  useDroppedFiles(openFiles);
  const openLink = (link: string): void => attempt(copyOfLink(link).then(openCopy));
  return (
    <>
      <header class="top">
        <Brand />
        {site.project && <a href="#">Back to {site.project.name}</a>}
        <span class="saved" />
        <ManualLink />
      </header>
      <main class="gallery">
        <h1>Change a number, and watch the odds move</h1>
        <p class="faint">
          Open a game, and Fray plays it thousands of times, here in your browser. Your changes stay in this
          browser.
        </p>
        <Problems problems={problems} />
        <LineForm label="A shared link" placeholder="Paste a shared link" onText={openLink}>
          <button>Open the link</button>
          <FileButton label="Open a zip" accept=".zip" onFiles={openFiles} />
          <button
            type="button"
            onClick={() => attempt(keepCopy({ name: 'My game', files: new Map() }).then(openCopy))}
          >
            New game
          </button>
        </LineForm>
        {kept.copies.length > 0 && <h2>Kept in this browser</h2>}
        <ul class="games">
          {kept.copies.map(({ id, name, made }) => (
            <li key={id}>
              <h3>
                <a href={`#copy=${id}`}>{name}</a>
              </h3>
              <p class="faint">Since {new Date(made).toLocaleString()}</p>
              <button
                type="button"
                class="link"
                onClick={() => remove(id, `Remove ${name}, with your changes to it?`)}
              >
                Remove
              </button>
            </li>
          ))}
        </ul>
        <h2>Bundled games</h2>
        <ul class="games">
          {site.games.map(({ name, about, questions }) => (
            <li key={name}>
              <h3>
                <a href={`#game=${name}`}>{name}</a>
              </h3>
              <p>{about}</p>
              <ul class="faint">
                {questions.map((question) => (
                  <li>{question}</li>
                ))}
              </ul>
              {kept.changed.has(gameId(name)) && (
                <button
                  type="button"
                  class="link"
                  onClick={() => remove(gameId(name), `Undo all your changes to ${name}?`)}
                >
                  Undo my changes
                </button>
              )}
            </li>
          ))}
        </ul>
      </main>
    </>
  );
}

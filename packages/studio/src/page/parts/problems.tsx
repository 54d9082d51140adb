import { sightingIn, type Problem } from '@fray/game';
import type { Sighting } from '@fray/tables';
import type { ComponentChildren, VNode } from 'preact';
import { isRules } from '../../project/paths.ts';
import type { Session } from '../state/session.ts';

const MOST_SHOWN = 5;
/** Where the command names another command, the page has a button. */
const REPLAY_HINT = /\n *see it with: (fray replay .*)/;

/** Messages start in lower case, and put names in backticks. */
export function sentence(message: string): ComponentChildren {
  const parts = (message.charAt(0).toUpperCase() + message.slice(1)).split(/`([^`]+)`/);
  return parts.map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part));
}

/** The command's own diagnostics. One in the rules leads to its line. */
export function Problems({
  problems,
  session,
  most = MOST_SHOWN,
  onWatch,
}: {
  problems: readonly Problem[];
  session?: Session;
  most?: number;
  onWatch?(sighting: Sighting): void;
}): VNode | null {
  if (problems.length === 0) return null;
  return (
    <div class="problems" role="alert">
      {problems.slice(0, most).map(({ severity, message, text, file, line, column }) => {
        const replay = REPLAY_HINT.exec(text)?.[1];
        const rest = text
          .slice(text.indexOf(message) + message.length)
          .replace(/^\n/, '')
          .replace(REPLAY_HINT, '')
          .replace(/with: fray learn .*/, 'with Learn, under Questions');
        return (
          <div class={`problem ${severity}`}>
            <p>
              <b>{sentence(message)}</b>
              {file !== undefined && isRules(file) && session?.workspace.files.value.has(file) && (
                <button
                  type="button"
                  class="link"
                  onClick={() => session.showInRules({ file, line, column })}
                >
                  {line ? `${file}, line ${line}` : file}
                </button>
              )}
              {replay !== undefined && onWatch && (
                <button type="button" class="watch" onClick={() => onWatch(sightingIn(replay))}>
                  Watch it fail
                </button>
              )}
            </p>
            {rest.trim() !== '' && <pre tabIndex={0}>{rest}</pre>}
          </div>
        );
      })}
      {problems.length > most && <p class="faint">… and {problems.length - most} more.</p>}
    </div>
  );
}

import type { VNode } from 'preact';
import { problemsIn } from '../state/lane.ts';
import { fetchProject } from '../state/opening.ts';
import type { Session } from '../state/session.ts';

const FIRST_GAME = `# Change anything here. The results follow as you type.

param crit_chance = 10%

class Fighter {
  life health
  stat power

  action strike(foe in enemies) {
    let blow = power + d6
    damage(foe, if chance(crit_chance) then 2 * blow else blow)
  }
}

unit Knight: Fighter { health = 40; power = 4 }
unit Rogue: Fighter { health = 30; power = 6 }

scenario "Is the duel fair?" {
  battle Knight vs Rogue
  runs 100_000
  expect win_rate(Knight) in 45%..55%
}
`;

/** For a project that has no rules yet. */
export function Welcome({ session }: { session: Session }): VNode {
  const { workspace } = session;
  const startBlank = (): void => {
    workspace.write('game.fray', new TextEncoder().encode(FIRST_GAME));
    session.catchUp();
    session.showInRules({ file: 'game.fray' });
  };
  const startFrom = async (name: string): Promise<void> => {
    const { files, opens } = await fetchProject(`games/${name}.zip`);
    // As new files: one of the same name that is there already is shown beside it.
    for (const [path, bytes] of files) workspace.write(path, bytes, new Map());
    session.catchUp();
    if (opens) session.choose(opens.file, opens.scenario);
  };
  return (
    <main class="gallery">
      <h2>There are no rules here yet</h2>
      <p class="faint">
        Start with a duel of twenty lines, or with a copy of the bundled game that is most like yours.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={startBlank}>
          Start with a duel
        </button>
      </div>
      <ul class="games">
        {session.site.games.map(({ name, about }) => (
          <li key={name}>
            <h3>{name}</h3>
            <p>{about}</p>
            <button
              type="button"
              class="link"
              onClick={() =>
                startFrom(name).catch((error) => (session.notice.value = problemsIn(error)[0]?.message))
              }
            >
              Start from {name}
            </button>
          </li>
        ))}
      </ul>
    </main>
  );
}

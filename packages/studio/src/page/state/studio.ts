import type { SiteInfo } from '../../project/protocol.ts';
import { Battles } from './battles.ts';
import { Knobs } from './knobs.ts';
import type { Opened } from './opening.ts';
import { Questions } from './questions.ts';
import { Runs } from './runs.ts';
import { Session } from './session.ts';

/** All that the screens of an open project show and act on. */
export interface Studio {
  session: Session;
  runs: Runs;
  knobs: Knobs;
  battles: Battles;
  questions: Questions;
}

export function createStudio(site: SiteInfo, opened: Opened): Studio {
  const session = new Session(site, opened);
  const runs = new Runs(session);
  return {
    session,
    runs,
    knobs: new Knobs(session, runs),
    battles: new Battles(session),
    questions: new Questions(session),
  };
}

import { turnedGame } from '@fray/analysis';
import { InputError, loadGame, type Game } from '@fray/game';
import { pageHost, type Asked, type PageHost, type Snapshot } from './host.ts';

/** What a job is about: a scenario, with the knobs that are turned. */
export interface Subject {
  file: string;
  scenario: string;
  turns: ReadonlyMap<string, number>;
}

/** What every job is given. */
export interface Job<News = never> {
  desk: Desk;
  signal: AbortSignal;
  /** Sends the page something before the answer. */
  tell(news: News): void;
}

/** The project as it stood at one moment, and the games that have been loaded from it. */
export class Desk {
  readonly asked: Asked = { files: new Set(), folders: new Set() };
  readonly host: PageHost;
  private readonly games = new Map<string, Game | InputError>();
  private lastTurned: { key: string; game: Game } | undefined;

  constructor(readonly snapshot: Snapshot) {
    this.host = pageHost(snapshot, this.asked);
  }

  saved(file: string): Game {
    let game = this.games.get(file);
    try {
      game ??= loadGame(this.host, file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      game = error;
    }
    this.games.set(file, game);
    if (game instanceof InputError) throw game;
    return game;
  }

  turned({ file, scenario, turns }: Subject): Game {
    if (turns.size === 0) return this.saved(file);
    const key = JSON.stringify([file, scenario, [...turns]]);
    if (this.lastTurned?.key !== key)
      this.lastTurned = { key, game: turnedGame(this.saved(file), scenario, turns).game };
    return this.lastTurned.game;
  }
}

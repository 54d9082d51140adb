import {
  isAside,
  required,
  TIMEOUT,
  VISITORS_WIN,
  type Aside,
  type BattleEvent,
  type Build,
  type Note,
  type NoteLayout,
  type NoteOf,
} from '@fray/abi';
import type { BattleView, Listener } from './battle-view.ts';
import { Machine } from './machine.ts';
import { distinctNames } from './names.ts';
import { readNote, type Reader } from './notes.ts';
import { nameOfStage } from './stage-tallies.ts';
import { viewOf } from './view.ts';

type Raw = [layout: NoteLayout, numbers: number[]];

/** Who is called what. The gone keep their names, but others may take them too. */
interface Cast {
  names: Map<number, string>;
  taken: Set<string>;
  teams: string[];
}

/** All that a narrator has learnt of one battle. */
export interface Narration {
  readonly cast: Cast;
  readonly level: number;
  readonly stageName: string;
  readonly waiting: Raw[] | undefined;
  readonly modifiersTold: Set<string>;
}

function copyOf({
  cast: { names, taken, teams },
  level,
  stageName,
  waiting,
  modifiersTold,
}: Narration): Narration {
  const cast = { names: new Map(names), taken: new Set(taken), teams: [...teams] };
  return { cast, level, stageName, waiting: waiting?.slice(), modifiersTold: new Set(modifiersTold) };
}

/** Runs a traced build, and turns its notes into events with distinct names. */
export class Narrator implements Reader {
  readonly machine: Machine;
  readonly view: BattleView;
  private cast: Cast = { names: new Map(), taken: new Set(), teams: [] };
  /** The level being played, counted from 1. */
  level = 0;
  private stageName = '';
  /** What the next unit to enter is called, if not as its template is. */
  nextName: string | undefined;
  /** While a line-up enters: its units can be numbered only once all are known. */
  private waiting: Raw[] | undefined;
  private listener: Listener | undefined;
  private collected: Note[] | undefined;
  private asides: Aside[] = [];
  private modifiersTold = new Set<string>();

  constructor(readonly build: Build) {
    this.machine = new Machine(build, { onNote: (layout, numbers) => this.hear([layout, numbers]) });
    this.view = viewOf(this);
  }

  /** Forgets the last battle. */
  begin(teams: string[]): void {
    const cast = { names: new Map(), taken: new Set<string>(), teams };
    this.load({ cast, level: 0, stageName: '', waiting: undefined, modifiersTold: new Set() });
  }

  save(): Narration {
    return copyOf({
      cast: this.cast,
      level: this.level,
      stageName: this.stageName,
      waiting: this.waiting,
      modifiersTold: this.modifiersTold,
    });
  }

  load(narration: Narration): void {
    ({
      cast: this.cast,
      level: this.level,
      stageName: this.stageName,
      waiting: this.waiting,
      modifiersTold: this.modifiersTold,
    } = copyOf(narration));
    this.asides = [];
  }

  /** The notes since the last take that were neither events nor about them. */
  takeAsides(): Aside[] {
    return this.asides.splice(0);
  }

  unitName(address: number): string | undefined {
    return this.cast.names.get(address);
  }

  teamName(position: number): string | undefined {
    return this.cast.teams[position];
  }

  listen(listener: Listener, explain = false): void {
    this.listener = listener;
    this.machine.setWord(this.build.addresses.verbosity, 1 + Number(explain));
  }

  /** Runs code, and gives its notes instead of telling them. */
  collect(run: () => void): Note[] {
    const outer = this.collected;
    const notes: Note[] = (this.collected = []);
    try {
      run();
    } finally {
      this.collected = outer;
    }
    return notes;
  }

  /** Tells what is still held back, as when entering was cut short. */
  flush(): void {
    const waiting = this.waiting ?? [];
    this.waiting = undefined;
    const entering = waiting.filter(([{ kind }]) => kind === 'enter').map((raw) => readNote(this, ...raw));
    this.name(entering.filter((note) => note.kind === 'enter'));
    for (const raw of waiting) this.tell(readNote(this, ...raw));
  }

  /**
   * In the middle of a line-up: names the units that have entered so far as if no more would, and gives that
   * narration, while this one goes on waiting for the rest. What is told now is not told again, but for the entries.
   */
  preview({ tell }: { tell: boolean }): Narration | undefined {
    if (!this.waiting) return undefined;
    const held = this.save();
    if (!tell) this.listener = undefined;
    this.flush();
    const shown = this.save();
    this.load(tell ? { ...held, waiting: held.waiting?.filter(([{ kind }]) => kind === 'enter') } : held);
    return shown;
  }

  private hear(raw: Raw): void {
    const { kind } = raw[0];
    const note = readNote(this, ...raw);
    if (this.collected) return void this.collected.push(note);
    if (isAside(note)) return void this.asides.push(note);
    if (this.waiting && kind !== 'stage' && kind !== 'entered' && kind !== 'entering')
      return void this.waiting.push(raw);
    if (note.kind === 'stage') this.level = note.level;
    if (this.waiting && note.kind !== 'entering') this.flush();
    if (note.kind === 'entering') {
      this.waiting ??= [];
      if (note.foes)
        this.cast.teams[1] = required(distinctNames([note.foes], new Set(this.cast.teams.slice(0, 1)))[0]);
    }
    if (note.kind === 'enter') this.name([note]);
    this.tell(note);
  }

  private name(entering: NoteOf<'enter'>[]): void {
    const { names, taken } = this.cast;
    // A seat is used again after a restart or a failed mission.
    for (const { id } of entering) taken.delete(names.get(id) ?? '');
    const wanted = entering.map(({ template }) => this.nextName ?? template);
    distinctNames(wanted, taken, entering[0]?.how === 'spawn').forEach((name, at) => {
      names.set(required(entering[at]).id, name);
      taken.add(name);
    });
    if (entering.length > 0) this.nextName = undefined;
  }

  private tell(note: Note): void {
    const event = this.eventOf(note);
    if (event) this.listener?.(event, this.view);
  }

  private eventOf(note: Note): BattleEvent | undefined {
    switch (note.kind) {
      case 'entering':
      case 'entered':
      case 'fallen':
        return undefined;
      case 'gone':
        this.cast.taken.delete(this.unitName(note.id) ?? '');
        this.cast.names.delete(note.id);
        return undefined;
      case 'succeed':
        if (this.unitName(note.id) === `${note.leaving} 2`) {
          this.cast.taken.delete(`${note.leaving} 2`);
          this.cast.names.set(note.id, note.leaving);
        }
        return undefined;
      case 'enter':
        return {
          kind: 'enter',
          unit: this.unitName(note.id) ?? '',
          team: note.team,
          how: note.how === 'met' ? 'lineup' : note.how,
        };
      case 'stage': {
        this.stageName = nameOfStage(this.build, note.stage, note.level, note.title);
        const { kind: stage = 'battle', mission } = this.build.stages[note.stage - 1] ?? {};
        return {
          kind: 'stage',
          stage,
          name: this.stageName,
          ...(mission && { mission }),
        };
      }
      case 'stage-end': {
        const result =
          note.outcome === VISITORS_WIN ? 'cleared' : note.outcome === TIMEOUT ? 'timeout' : 'lost';
        return {
          kind: 'stage-end',
          name: this.stageName,
          result,
          ...(note.reason && { reason: note.reason }),
        };
      }
      case 'performer':
        return { kind: 'performer', unit: note.unit, task: note.task };
      case 'say':
        return { kind: 'say', text: note.parts.join('') };
      case 'pick': {
        const { passed, ...event } = note;
        return { ...event, ...(passed && { passed }) };
      }
      case 'keyed-record':
        return { kind: 'record', name: keyed(note.name, note.keys), value: note.value };
      case 'change': {
        const { keys, hidden, ...event } = note;
        return { ...event, field: keyed(note.field, keys), ...(hidden && { hidden }) };
      }
      case 'modifier': {
        // A stat is read many times in a turn, and once is enough to explain it.
        const text = JSON.stringify(note);
        if (this.modifiersTold.has(text)) return undefined;
        this.modifiersTold.add(text);
        const { keys, ...event } = note;
        return { ...event, stat: keyed(note.stat, keys) };
      }
      case 'turn':
      case 'round':
        this.modifiersTold.clear();
        return note;
      default:
        return isAside(note) ? undefined : note;
    }
  }
}

function keyed(name: string, keys: string[]): string {
  return name + keys.map((key) => `[${key}]`).join('');
}

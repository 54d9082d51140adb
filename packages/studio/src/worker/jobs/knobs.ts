import {
  diffGames,
  rangeOf,
  turnedGame,
  WhatIf,
  writtenNumbers,
  type Difference,
  type WrittenNumber,
} from '@fray/analysis';
import { programOf, selectScenario, sightingIn, type Game } from '@fray/game';
import { cellAt, encoderFor, placeOf, splitSheetSource } from '@fray/parser';
import { changeHtml } from '@fray/report';
import { percent, type Sighting } from '@fray/tables';
import type { Job, Subject } from '../desk.ts';

export interface Knob extends Pick<WrittenNumber, 'name' | 'owner' | 'label' | 'value' | 'isPercent'> {
  low: number;
  high: number;
  step: number;
  /** Where it is written, in words. */
  place: string;
  /** Why the studio cannot write it there. */
  obstacle: 'workbook' | 'ruleset' | undefined;
}

export interface Effect {
  html: string;
  /** For each variant. */
  battles: number;
  /** Why its figures are not quite those of the results. */
  caveat?: string;
  /** A battle that shows it, which is known only at the end. */
  example?: { text: string; sighting: Sighting };
}

const MOST_LISTED = 80;

interface Bench {
  numbers: Map<string, WrittenNumber>;
  whatIf: WhatIf;
}

const benches = new WeakMap<object, Bench>();

function benchFor(game: Game, name: string): Bench {
  const scenario = selectScenario(game, name);
  const bench = benches.get(scenario) ?? {
    numbers: writtenNumbers(programOf(game), scenario),
    whatIf: new WhatIf(game, name),
  };
  benches.set(scenario, bench);
  return bench;
}

/** The first knobs whose names have every word of the query, and those that are turned. */
export function knobs(
  { desk }: Job,
  { file, scenario, turns }: Subject,
  query: string,
): { listed: Knob[]; turned: Knob[]; count: number } {
  const game = desk.saved(file);
  const { sources } = programOf(game);
  const knobOf = (number: WrittenNumber): Knob => {
    const { name, owner, label, value, isPercent, span } = number;
    const [text = '', sheet] = [sources.get(span.file), splitSheetSource(span.file)];
    const place = sheet
      ? `${sheet.sheet}!${cellAt(text, span)} of ${sheet.book}`
      : `${span.file}, line ${placeOf(text, span).line}`;
    const obstacle = sheet ? 'workbook' : desk.snapshot.files.has(span.file) ? undefined : 'ruleset';
    return { name, owner, label, value, isPercent, ...rangeOf(number), place, obstacle };
  };
  const numbers = [...benchFor(game, scenario).numbers.values()];
  const words = query.toLowerCase().split(/[\s._]+/);
  const matching = numbers.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  return {
    listed: matching.slice(0, MOST_LISTED).map(knobOf),
    turned: numbers.filter(({ name }) => turns.has(name)).map(knobOf),
    count: matching.length,
  };
}

export function prepareKnobs({ desk }: Job, { file, scenario, turns }: Subject): void {
  benchFor(desk.saved(file), scenario).whatIf.prepare(turns);
}

function shown(difference: Pick<Difference, 'changes' | 'figures'>): Effect {
  return { html: changeHtml(difference), battles: difference.changes[0]?.battles ?? 0 };
}

export function earlyEffect(
  { desk, signal, tell }: Job<Effect>,
  { file, scenario, turns }: Subject,
): Promise<void> {
  return benchFor(desk.saved(file), scenario).whatIf.look(
    turns,
    (changes) => tell(shown({ changes, figures: [] })),
    signal,
  );
}

function exampleOf({ flips: [flipped], changes: [largest] }: Difference): Effect['example'] {
  if (!flipped) {
    const sighting: Sighting = { sought: { kind: 'battle', battle: 1 }, variant: largest?.variant };
    return { text: 'No battle has another winner. See how battle 1 goes.', sighting };
  }
  const { share, battle, before, after, variant: title } = flipped;
  return {
    text: `${percent(share)} of battles end differently${title && ` with ${title}`}. Battle ${battle} was ${before.ending}, and is now ${after.ending}.`,
    sighting: sightingIn(after.replay),
  };
}

/** What `fray diff` would say of the files as they are, and with the knobs kept. */
export async function effect({ desk, signal }: Job, subject: Subject): Promise<Effect> {
  const difference = await diffGames(desk.saved(subject.file), desk.turned(subject), {
    scenario: subject.scenario,
    signal,
  });
  const isLeague = selectScenario(desk.saved(subject.file), subject.scenario).contest.kind === 'league';
  const caveat = 'Here each pairing has dice of its own, so the rates differ a little from the results.';
  return { ...shown(difference), example: exampleOf(difference), ...(isLeague && { caveat }) };
}

/** The project's files with the turned numbers written in. */
export function written({ desk }: Job, { file, scenario, turns }: Subject): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  for (const [path, text] of turnedGame(desk.saved(file), scenario, turns).texts) {
    const bytes = desk.snapshot.files.get(path);
    if (bytes) files.set(path, encoderFor(bytes)(text));
  }
  return files;
}

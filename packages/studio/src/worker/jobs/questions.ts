import { withCommas } from '@fray/abi';
import { bans, learn, meta, solve, test, tune, weights } from '@fray/analysis';
import { dialectOf } from '@fray/api';
import { inputError, selectScenario } from '@fray/game';
import { printable } from '@fray/parser';
import {
  answerHtml,
  banRecords,
  bansText,
  exactMeasureText,
  exactRecords,
  exactText,
  learningRecords,
  learningText,
  metaRecords,
  metaText,
  tuningText,
  verdictsHtml,
  weightRecords,
  weightsText,
  type Records,
} from '@fray/report';
import { csvText } from '@fray/tables';
import type { Job, Subject } from '../desk.ts';

export type Question = 'test' | 'accept' | 'solve' | 'tune' | 'weights' | 'bans' | 'meta' | 'learn';

export interface Answer {
  html: string;
  csv?: string;
  /** Values for knobs. */
  proposal?: Map<string, number>;
  /** Baselines or players, for the page to save. */
  written: Map<string, string>;
}

type Options = {
  scenario: string;
  signal: AbortSignal;
  onProgress(progress: { label: string; done: number; unit: string }): void;
};
type Asker = (game: Parameters<typeof solve>[0], options: Options) => Promise<Omit<Answer, 'written'>>;

const csvOf = (records: Records): string => csvText(records, dialectOf({}));

const tested =
  (update: boolean): Asker =>
  async (game, { signal, onProgress }) => {
    const report = await test(game, { signal, onProgress, update });
    return { html: verdictsHtml(report) };
  };

const ASKERS: Record<Question, Asker> = {
  test: tested(false),
  accept: tested(true),
  async solve(game, options) {
    const [odds, measures] = [
      await solve(game, options),
      await solve(game, { ...options, table: 'measures' }),
    ];
    const { stopsOnPurpose } = selectScenario(game, options.scenario);
    const html = answerHtml(
      (styles) => `${exactText(odds, styles, stopsOnPurpose)}\n${exactMeasureText(measures, styles)}`,
    );
    return { html, csv: csvOf(exactRecords(odds)) };
  },
  async tune(game, options) {
    const tunings = await tune(game, options);
    const changed = tunings[0]?.proposals[0]?.values.filter(({ value, before }) => value !== before) ?? [];
    return {
      html: answerHtml((styles) => tunings.map((tuning) => tuningText(tuning, styles)).join('\n')),
      proposal: new Map(changed.map(({ name, value }) => [name, value])),
    };
  },
  async weights(game, options) {
    const found = await weights(game, options);
    return { html: answerHtml((styles) => weightsText(found, styles)), csv: csvOf(weightRecords(found)) };
  },
  async bans(game, options) {
    const found = await bans(game, options);
    return {
      html: answerHtml((styles) => [bansText(found, styles), ...found.notes.map(printable)].join('\n')),
      csv: csvOf(banRecords(found)),
    };
  },
  async meta(game, options) {
    const found = await meta(game, options);
    return { html: answerHtml((styles) => metaText(found, styles)), csv: csvOf(metaRecords(found)) };
  },
  async learn(game, options) {
    const learnt = await learn(game, options);
    const notes = learnt.flatMap((each) => each.notes).map(printable);
    return {
      html: answerHtml((styles) => [learningText(learnt, styles), ...notes].join('\n')),
      csv: csvOf(learningRecords(learnt)),
    };
  },
};

const NEWS_MS = 100;

/** It tells how far it has come, in words. */
export async function ask(
  { desk, signal, tell }: Job<string>,
  subject: Subject,
  question: Question,
): Promise<Answer> {
  if (subject.turns.size > 0 && (question === 'accept' || question === 'learn'))
    throw inputError(
      'what is saved must be of the files as they are',
      'Keep the turned knobs first, or reset them.',
    );
  const { written } = desk.host.store;
  written.clear();
  let toldAt = 0;
  const onProgress: Options['onProgress'] = ({ label, done, unit }) => {
    if (performance.now() - toldAt < NEWS_MS) return;
    toldAt = performance.now();
    tell(`${label}: ${withCommas(done)} ${unit}`);
  };
  try {
    return {
      ...(await ASKERS[question](desk.turned(subject), { scenario: subject.scenario, signal, onProgress })),
      written,
    };
  } catch (error) {
    if (!signal.aborted || question !== 'learn' || written.size === 0) throw error;
    return {
      html: answerHtml(
        () => 'Stopped. What was learnt so far is kept, and learning again goes on from there.',
      ),
      written,
    };
  }
}

import { reportOf, run, type RunProgress } from '@fray/api';
import { required } from '@fray/abi';
import { hostOf, planRun } from '@fray/game';
import { livePage, type LiveResults } from '@fray/report';
import { attemptNoun, readStudies, variantsIn } from '@fray/tables';
import { zipOf } from '../../project/archive.ts';
import type { Job, Subject } from '../desk.ts';
import { folderOf, type Texts } from '../memory-store.ts';

export interface Results extends LiveResults {
  battles: number;
  /** `battle` or `attempt`. */
  noun: string;
  seed: number;
  variants: number;
  /** The files of the result folder. Only those of the whole run are given. */
  tables: Texts | undefined;
}

export type ResultNews = { progress: RunProgress } | { early: Results };

// The whole run must be the command's, so early figures come from shorter runs of their own. Together they add a ninth.
const GROWTH = 10;
/** For each variant. Among many, a variant's rows cost as much as some hundred battles, however few it plays. */
const FEWEST_RUNS = { usual: 20, amongMany: 500 };
const MANY_VARIANTS = 1000;
const FIRST_LOOK_BATTLES = 2000;
/** No look is taken when the rest of the run would be over as soon. */
const WORTH_A_LOOK_MS = 400;
/** A run to a precision is seldom shorter. */
const PRECISE_RUNS = 20_000;

function looksBefore(runs: number, variants: number): number[] {
  const looks: number[] = [];
  const fewest = variants > MANY_VARIANTS ? FEWEST_RUNS.amongMany : FEWEST_RUNS.usual;
  for (let look = Math.floor(runs / GROWTH); look >= fewest; look = Math.floor(look / GROWTH)) {
    looks.unshift(look);
    if (look * variants <= FIRST_LOOK_BATTLES) break;
  }
  return looks;
}

/** Runs one scenario as `fray run --out` does, and tells of early figures on the way. */
export async function results({ desk, signal, tell }: Job<ResultNews>, subject: Subject): Promise<Results> {
  const game = desk.turned(subject);
  const { scenario: name } = subject;
  const { amount, scenario } = required(planRun([game], { scenario: name })[0]);
  const all = 'runs' in amount ? amount.runs : PRECISE_RUNS;
  const play = async (runs?: number): Promise<Texts> => {
    const onProgress = (progress: RunProgress): void =>
      tell({ progress: { ...progress, fraction: progress.fraction * ((runs ?? all) / all) } });
    await run(game, { scenario: name, runs, tables: [], out: 'results', signal, onProgress });
    return desk.host.store.results;
  };
  const shown = async (texts: Texts): Promise<Omit<Results, 'tables'>> => {
    const study = required((await readStudies(folderOf(texts)))[0]);
    const { battles, contest, seed, variants } = study.scenario;
    return { ...(await livePage(study)), battles, noun: attemptNoun(contest), seed, variants };
  };

  for (const [at, runs] of looksBefore(all, variantsIn(scenario)).entries()) {
    const started = performance.now();
    const texts = await play(runs);
    const restMs = ((performance.now() - started) * all) / runs;
    if (at > 0 && restMs < WORTH_A_LOOK_MS) break;
    tell({ early: { ...(await shown(texts)), tables: undefined } });
  }
  const tables = await play();
  return { ...(await shown(tables)), tables };
}

/** The report as one file: of the scenario, or of all in its file. */
export async function report(
  { desk, signal, tell }: Job<RunProgress>,
  subject: Subject,
  isWholeFile: boolean,
): Promise<string> {
  const game = desk.turned(subject);
  const scenario = isWholeFile ? undefined : subject.scenario;
  await run(game, { scenario, tables: [], out: 'results', signal, onProgress: tell });
  return reportOf(hostOf(game), folderOf(desk.host.store.results));
}

export function zipTexts(_: Job, texts: Texts): Uint8Array {
  return zipOf(new Map([...texts].map(([name, text]) => [name, new TextEncoder().encode(text)])));
}

import type { ResultFolder, ScenarioRecord } from '../columns/manifest.ts';
import type { Row } from '../columns/rows.ts';
import { figureTables } from '../tabulate/applicable.ts';
import { pool } from './contributions.ts';
import { addStage, stageKeys } from './stages.ts';
import { groupsOf, rateOf, spread, type Case, type Result, type Study, type Value } from './study.ts';

// These bound the page's size and the memory that it takes to make, whatever the size of the run.
const mostVariants = 250_000;
const mostCases = 16;
const mostLeagueCases = 6;
const mostKeyedRows = 40_000;
export const mostMeasuredVariants = 10_000;

/** Reads each table once, and keeps only what the page shows. */
export async function readStudies(run: ResultFolder): Promise<Study[]> {
  const results = await readResults(run);
  const studies = new Map(
    run.manifest.scenarios.map((scenario) => [
      scenario.name,
      newStudy(scenario, results.get(scenario.name) ?? []),
    ]),
  );
  const caseOf = (row: Row): Case | undefined =>
    studies.get(row.scenario)?.cases.find(({ variant }) => variant === row.variant);

  for await (const row of run.rows('stages')) {
    const study = studies.get(row.scenario);
    if (study) addStage(study, row);
    caseOf(row)?.stages.push(row);
  }
  for await (const row of run.rows('picks')) {
    const wholeSweep = row.variant === '' ? studies.get(row.scenario) : undefined;
    (caseOf(row) ?? wholeSweep)?.picks.push(row);
  }
  for await (const row of run.rows('standings')) {
    caseOf(row)?.standings.push(row);
    const study = studies.get(row.scenario);
    if (study && study.standings.length < mostVariants) {
      study.standings.push({ ...rateOf(row), values: valuesOf(row, study.scenario), series: row.team });
    }
  }
  for await (const row of run.rows('measures')) {
    const study = studies.get(row.scenario);
    if (!study || study.scenario.contest === 'league') continue;
    caseOf(row)?.measures.push(row);
    if (row.mean === undefined || study.scenario.variants > mostMeasuredVariants) continue;
    const { mean: value, mean_low: low = value, mean_high: high = value } = row;
    const points = study.measures.get(row.measure) ?? [];
    points.push({ value, low, high, values: valuesOf(row, study.scenario), series: '' });
    study.measures.set(row.measure, points);
  }
  for (const table of [...figureTables, 'distribution'] as const) {
    for await (const row of run.rows(table)) {
      const rows: Row[] | undefined = caseOf(row)?.[table];
      if (rows && rows.length < mostKeyedRows && studies.get(row.scenario)?.scenario.contest !== 'league')
        rows.push(row);
    }
  }
  for await (const row of run.rows('units')) pool(caseOf(row)?.units, row, '');
  for await (const row of run.rows('actions')) pool(caseOf(row)?.actions, row, row.action);
  for await (const row of run.rows('statuses')) pool(caseOf(row)?.statuses, row, row.status);
  return [...studies.values()];
}

/** The summary has one row for each seat of a variant, in seat order. */
async function readResults(run: ResultFolder): Promise<Map<string, Result[]>> {
  const readings = new Map(
    run.manifest.scenarios.map((scenario) => [scenario.name, { scenario, results: new Array<Result>() }]),
  );
  for await (const row of run.rows('summary')) {
    const reading = readings.get(row.scenario);
    if (!reading) continue;
    const { scenario, results } = reading;
    const seat = { team: row.team, ...rateOf(row) };
    const last = results.at(-1);
    if (last && last.seats.length < scenario.seats) last.seats.push(seat);
    else if (results.length < mostVariants) {
      const { variant, battles, draws, timeouts, mean_rounds: rounds } = row;
      results.push({
        variant,
        values: valuesOf(row, scenario),
        seats: [seat],
        battles,
        draws,
        timeouts,
        rounds,
      });
    }
  }
  return new Map([...readings].map(([name, { results }]) => [name, results]));
}

function valuesOf(row: Row, scenario: ScenarioRecord): Value[] {
  return scenario.swept.map((name) => row.swept.get(name) ?? '');
}

function newStudy(scenario: ScenarioRecord, results: Result[]): Study {
  const combinations = [...groupsOf(results, (result) => result.variant)];
  const shown = spread(combinations, scenario.contest === 'league' ? mostLeagueCases : mostCases);
  const cases = shown.map(([variant, ofVariant]): Case => ({
    variant,
    values: ofVariant[0]?.values ?? [],
    results: ofVariant,
    standings: [],
    measures: [],
    stages: [],
    picks: [],
    breakdowns: [],
    choices: [],
    attrition: [],
    distribution: [],
    units: new Map(),
    actions: new Map(),
    statuses: new Map(),
  }));
  return {
    scenario,
    results,
    combinations: combinations.length,
    cases,
    repeatsStages: scenario.repeatsStages ?? false,
    skipsStages: false,
    lastStage: undefined,
    keyOfStage: stageKeys(),
    stops: new Map(),
    measures: new Map(),
    standings: [],
    picks: [],
  };
}

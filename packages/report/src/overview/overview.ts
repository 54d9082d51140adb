import type { Scenario } from '@fray/checker';
import { printable } from '@fray/parser';
import type { Finding, Rows, ScenarioRecord, TableName } from '../tables/index.ts';
import { isJourney, type TableRow } from '../tabulate/index.ts';
import { counted, grouped } from '../text/index.ts';
import { measuresTable, picksTable, stagesTable, unitsTable } from './breakdowns.ts';
import { matchupTable, standingsTable } from './league.ts';
import type { Styles } from './style.ts';
import { sweepTable, teamsTable, type VariantRows } from './win-rates.ts';

/** What a terminal shows of one scenario. It keeps only the rows that fit. */
export interface Overview {
  add(tableRow: TableRow): void;
  render(record: ScenarioRecord, styles: Styles): string;
}

type Kept = { [Table in TableName]: Rows[Table][] };

const mostKept = 2000;
const mostLines = 40;
const mostInMatchups = 8;
const mostLeagues = 4;

/** Up to this many battles, a sweep or a league is also tallied unit by unit, to find unused actions. */
const mostInspected = 1_000_000;

export function overviewTables(scenario: Scenario, runs: number): TableName[] {
  const { contest, sweeps } = scenario;
  const combinations = sweeps.reduce((product, { values }) => product * values.length, 1);
  const variants = combinations * (contest.kind === 'league' ? contest.entrants.length ** 2 : 1);
  const tables: TableName[] = ['summary', 'standings', 'picks'];
  if (variants === 1 || variants * runs <= mostInspected) tables.push('units');
  if (contest.kind !== 'league' && combinations <= mostKept) tables.push('measures');
  if (combinations <= mostLines) tables.push('stages');
  return tables;
}

export function createOverview(scenario: Scenario): Overview {
  const kept: Kept = {
    summary: [],
    units: [],
    actions: [],
    statuses: [],
    measures: [],
    stages: [],
    picks: [],
    standings: [],
    battles: [],
  };
  return {
    add({ table, row }) {
      const rows: Rows[TableName][] = kept[table];
      if (rows.length < mostKept) rows.push(row);
    },
    render(record, styles) {
      const sections =
        record.contest === 'league'
          ? leagueSections(kept, record, styles)
          : variantSections(kept, record, isJourney(scenario), styles);
      const body = [...sections, record.findings.map((finding) => findingText(finding, styles)).join('\n')];
      const indented = body
        .filter((section) => section !== '')
        .map((section) => section.replace(/^(?=.)/gm, '  '));
      return [heading(record, styles), ...indented].join('\n\n');
    },
  };
}

export function findingText({ text, replay }: Finding, styles: Styles): string {
  const command = replay === undefined ? '' : `\n  ${styles.dim(printable(replay))}`;
  return `${styles.yellow('!')} ${printable(text)}${command}`;
}

function heading({ name, contest, variants, runs, battles, seed }: ScenarioRecord, styles: Styles): string {
  const noun = contest === 'battle' || contest === 'league' ? 'battle' : 'run';
  const cases = counted(variants, contest === 'league' ? 'pairing' : 'variant');
  const each = runs === undefined ? `, ${counted(battles, noun)}` : ` × ${counted(runs, noun)}`;
  const size = variants === 1 ? counted(battles, noun) : cases + each;
  return `${styles.bold(printable(name))}  ${styles.dim(`${size}, seed ${seed}`)}`;
}

function variantSections(kept: Kept, record: ScenarioRecord, journey: boolean, styles: Styles): string[] {
  const stages = limited(kept.stages, 'stages', stagesTable, styles);
  const picks = limited(firstVariant(kept.picks), 'picks', picksTable, styles);
  if (record.variants === 1) {
    const units = kept.units.some((row) => row.mean_damage_taken > 0) ? kept.units : [];
    return [
      teamsTable(kept.summary, journey, styles),
      stages,
      picks,
      limited(units, 'units', unitsTable, styles),
      measuresTable(kept.measures, styles),
    ];
  }
  const variants = kept.summary.flatMap((row, index): VariantRows[] => {
    if (index % record.seats !== 0 || index >= mostLines * record.seats) return [];
    const measures = kept.measures.filter(({ variant }) => variant === row.variant);
    return [{ seats: [row, ...kept.summary.slice(index + 1, index + record.seats)], measures }];
  });
  const sweep =
    sweepTable(variants, journey, styles) + more(record.variants - variants.length, 'summary', styles);
  const picksVariant = kept.picks[0]?.variant;
  return [sweep, stages, picksVariant ? `${printable(picksVariant)}\n${picks}` : picks];
}

function leagueSections(kept: Kept, record: ScenarioRecord, styles: Styles): string[] {
  const labels = [...new Set(kept.standings.map((row) => row.variant))];
  const sections = labels.slice(0, mostLeagues).flatMap((label) => {
    const within = <Item extends { variant: string }>(rows: Item[]): Item[] =>
      rows.filter((row) => row.variant === label);
    const standings = within(kept.standings);
    const fitsMatchups = standings.length > 2 && standings.length <= mostInMatchups;
    const title = label === '' ? '' : `${styles.bold(printable(label))}\n`;
    return [
      title + limited(standings, 'standings', standingsTable, styles),
      fitsMatchups ? matchupTable(standings, within(kept.summary), styles) : '',
      limited(within(kept.picks), 'picks', picksTable, styles),
    ];
  });
  const entrants = firstVariant(kept.standings).length;
  const leagues = record.variants / (entrants * (entrants - 1));
  return [...sections, more(Math.floor(leagues) - mostLeagues, 'standings', styles).trimStart()];
}

function firstVariant<Item extends { variant: string }>(rows: readonly Item[]): Item[] {
  return rows.filter((row) => row.variant === rows[0]?.variant);
}

function limited<Item>(
  rows: readonly Item[],
  table: TableName,
  draw: (rows: readonly Item[], styles: Styles) => string,
  styles: Styles,
): string {
  return draw(rows.slice(0, mostLines), styles) + more(rows.length - mostLines, table, styles);
}

function more(count: number, table: TableName, styles: Styles): string {
  return count > 0
    ? `\n${styles.dim(`… and ${grouped(count)} more: see them all with --table ${table}`)}`
    : '';
}

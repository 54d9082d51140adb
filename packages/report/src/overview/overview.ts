import { counted, withCommas } from '@fray/abi';
import type { Scenario } from '@fray/checker';
import { printable } from '@fray/parser';
import {
  createSweepDigest,
  figureTables,
  isFight,
  isJourney,
  tableNames,
  trialNoun,
  variantNoun,
  type Finding,
  type PickRow,
  type Row,
  type Rows,
  type ScenarioRecord,
  type SweepDigest,
  type TableName,
  type TableRow,
} from '@fray/tables';
import { measuresTable, pickPointsTable, picksTable, stagesTable, unitsTable } from './breakdowns.ts';
import { attritionSection, breakdownSections, choiceSections } from './keyed.ts';
import { matchupTable, standingsTable } from './league.ts';
import { more, type Styles } from './style.ts';
import { measuresLeftOut, sweepTable, teamsTable } from './win-rates.ts';

/** What a terminal shows of one scenario. It keeps only the rows that fit. */
export interface Overview {
  add(tableRow: TableRow): void;
  render(record: ScenarioRecord, styles: Styles): string;
}

type Kept = { [Table in TableName]: Rows[Table][] };
/** How many rows of each table came after those that were kept. */
type Dropped = Partial<Record<TableName, number>>;

const mostKept = 2000;
const mostLines = 40;
const mostInMatchups = 8;
const mostLeagues = 4;
const mostPickColumns = 5;

/** Up to this many battles, a sweep or a league is also tallied unit by unit, to find unused actions. */
const mostInspected = 1_000_000;

export function overviewTables(scenario: Scenario, runs: number): TableName[] {
  const { contest, sweeps } = scenario;
  const combinations = sweeps.reduce((product, { values }) => product * values.length, 1);
  const variants = combinations * (contest.kind === 'league' ? contest.entrants.length ** 2 : 1);
  const tables: TableName[] = ['summary', 'standings', 'picks'];
  if (variants === 1 || variants * runs <= mostInspected) tables.push('units');
  if (contest.kind !== 'league' && (variants === 1 || scenario.measures.length > 0)) tables.push('measures');
  if (combinations <= mostLines) tables.push('stages');
  if (variants === 1) tables.push(...figureTables);
  return tables;
}

export function createOverview(scenario: Scenario): Overview {
  const kept = Object.fromEntries(tableNames.map((table) => [table, new Array<Row>()])) as Kept;
  const dropped: Dropped = {};
  const digest = createSweepDigest(scenario, mostLines);
  return {
    add(tableRow) {
      const { table, row } = tableRow;
      if (scenario.contest.kind !== 'league') digest.add(tableRow);
      // Picks that pool a sweep's rosters take the place of those of single variants.
      const breadth = table === 'picks' && kept.picks[0] ? kept.picks[0].swept.size - row.swept.size : 0;
      if (breadth > 0) [kept.picks, dropped.picks] = [[], 0];
      const rows: Rows[TableName][] = kept[table];
      if (breadth < 0) return;
      if (rows.length < mostKept) rows.push(row);
      else dropped[table] = (dropped[table] ?? 0) + 1;
    },
    render(record, styles) {
      const sectionsOf = (): string[] => {
        if (record.contest === 'league') return leagueSections(kept, record, styles);
        const stages = stagesSection(kept, dropped, record, styles);
        if (record.variants === 1) return variantSections(kept, dropped, scenario, stages, styles);
        return sweepSections(kept, dropped, digest, scenario, stages, styles);
      };
      const sections = sectionsOf();
      const body = [...sections, record.findings.map((finding) => findingText(finding, styles)).join('\n')];
      const indented = body
        .filter((section) => section !== '')
        .map((section) => section.replace(/^(?=.)/gm, '  '));
      return [heading(record, styles), ...indented].join('\n\n');
    },
  };
}

function findingText({ text, replay }: Finding, styles: Styles): string {
  const command = replay === undefined ? '' : `\n  ${styles.dim(printable(replay))}`;
  return `${styles.yellow('!')} ${printable(text)}${command}`;
}

function heading({ name, contest, variants, runs, battles, seed }: ScenarioRecord, styles: Styles): string {
  const noun = trialNoun(contest);
  const cases = counted(variants, variantNoun(contest));
  const each = runs === undefined ? `, ${counted(battles, noun)}` : ` × ${counted(runs, noun)}`;
  const size = variants === 1 ? counted(battles, noun) : cases + each;
  return `${styles.bold(printable(name))}  ${styles.dim(`${size}, seed ${seed}`)}`;
}

function stagesSection(kept: Kept, dropped: Dropped, record: ScenarioRecord, styles: Styles): string {
  if (!isFight(record.contest) && kept.stages.length === 0 && record.swept.length > 0) {
    return styles.dim('… see the stages with --table stages');
  }
  return limited(kept.stages, 'stages', (rows) => stagesTable(rows, record, styles), styles, dropped);
}

function variantSections(
  kept: Kept,
  dropped: Dropped,
  scenario: Scenario,
  stages: string,
  styles: Styles,
): string[] {
  const units = kept.units.some((row) => row.mean_damage_taken > 0 || (row.survival_rate ?? 1) < 1)
    ? kept.units
    : [];
  return [
    teamsTable(kept.summary, isJourney(scenario), styles),
    stages,
    limited(kept.picks, 'picks', picksTable, styles, dropped),
    limited(
      units,
      'units',
      (rows) => unitsTable(rows, trialNoun(scenario.contest.kind), styles),
      styles,
      dropped,
    ),
    attritionSection(kept.attrition, kept.summary[0]?.team, styles),
    ...choiceSections(kept.choices, styles),
    measuresTable(kept.measures, styles),
    ...breakdownSections(kept.breakdowns, styles),
    ...figureTables.map((table) => more(dropped[table] ?? 0, table, styles).trimStart()),
  ];
}

function sweepSections(
  kept: Kept,
  dropped: Dropped,
  digest: SweepDigest,
  scenario: Scenario,
  stages: string,
  styles: Styles,
): string[] {
  const { variants, omitted, isRanked } = digest.finish();
  const lines = sweepTable(variants, isJourney(scenario), styles).split('\n');
  const gap = styles.dim(`… ${withCommas(omitted)} more in between: see them all with --table summary`);
  if (omitted > 0) lines.splice(isRanked ? -variants.length / 2 : lines.length, 0, gap);
  const unseen = measuresLeftOut(variants);
  if (unseen > 0)
    lines.push(styles.dim(`… and ${counted(unseen, 'more measure')}: see them all with --table measures`));
  return [lines.join('\n'), stages, sweptPicks(kept.picks, dropped, styles)];
}

function sweptPicks(picks: readonly PickRow[], dropped: Dropped, styles: Styles): string {
  const variants = [...new Set(picks.map((row) => row.variant))];
  if (variants.length <= 1) return limited(picks, 'picks', picksTable, styles, dropped);
  const shown = picks.filter((row) => variants.indexOf(row.variant) < mostPickColumns);
  const rest =
    variants.length > mostPickColumns ? styles.dim('\n… see the other variants with --table picks') : '';
  return pickPointsTable(shown, styles) + rest;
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
  dropped: Dropped = {},
): string {
  const total = rows.length === 0 ? 0 : rows.length + (dropped[table] ?? 0);
  return draw(rows.slice(0, mostLines), styles) + more(total - mostLines, table, styles);
}

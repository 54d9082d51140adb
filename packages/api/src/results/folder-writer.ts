import {
  contentsOf,
  digestOf,
  inputError,
  programOf,
  recordedName,
  rulesDigest,
  type Host,
  type Planned,
} from '@fray/game';
import {
  hasTable,
  layoutOf,
  manifestFormat,
  manifestName,
  tableNames,
  variantsIn,
  type RunManifest,
  type ScenarioRecord,
  type TableName,
} from '@fray/tables';
import type { Execution } from '../run/execute.ts';
import type { Sink } from '../run/sink.ts';
import { withRulesDigest } from './saved-commands.ts';
import { tableFile } from './table-file.ts';

/** Writes a run's tables under temporary names. The folder changes only at `commit`. */
export interface FolderWriter extends Sink {
  commit(records: ScenarioRecord[]): void;
  /** Does nothing after `commit`. */
  discard(): void;
}

/** With more variants, a row for each value of each measure would dwarf the other tables. */
const mostDistributed = 100;

type Destination = NonNullable<Execution['out']>;

export async function openFolderWriter(
  host: Host,
  plan: readonly Planned[],
  destination: Destination,
  onNote?: (text: string) => void,
): Promise<FolderWriter> {
  const { folder, dialect } = destination;
  if (folder === '') throw inputError('the name of the result folder is empty');
  const tablesOf = ({ game, scenario }: Planned): TableName[] =>
    tableNames.filter((table) => {
      if (table === 'battles') return destination.battles;
      return table === 'distribution'
        ? variantsIn(scenario) <= mostDistributed
        : hasTable(programOf(game), scenario, table);
    });
  const wanted = new Set(plan.flatMap(tablesOf));
  const tables = tableNames.filter((table) => wanted.has(table));
  const pending = await host.store.createResults(folder, [
    ...tables.map((table) => `${table}.csv`),
    manifestName,
  ]);
  const files = new Map(
    tables.map((table) => [table, tableFile(table, pending, layoutOf(table, plan), dialect)]),
  );
  return {
    wants: tablesOf,
    add: ({ table, row }) => files.get(table)?.add(row),
    commit(records) {
      const written = [...files.values()].map((file) => file.finish());
      const manifest = manifestOf(host, plan, destination, written, records);
      pending.append(manifestName, `${JSON.stringify(manifest, null, 1)}\n`);
      for (const path of pending.commit()) onNote?.(`${path} is left as it was, and is not of this run`);
    },
    discard: () => pending.discard(),
  };
}

function manifestOf(
  { version }: Host,
  plan: readonly Planned[],
  { dialect, sampling: { runs, precision, seed } }: Destination,
  tables: RunManifest['tables'],
  records: ScenarioRecord[],
): RunManifest {
  const games = [...new Set(plan.map(({ game }) => game))];
  const sources = new Map(
    games.flatMap((game) =>
      [...programOf(game).sources].map(([file, text]) => [recordedName(game, file), text]),
    ),
  );
  const set = [...new Set(games.flatMap((game) => contentsOf(game).overrides))];
  const inputs = [...sources]
    .filter(([file]) => !file.startsWith('--set'))
    .map(([file, text]) => ({ file, sha256: digestOf(text) }));
  const digests = new Map(games.map((game) => [game, rulesDigest(game)]));
  const scenarios = plan.flatMap(({ game }, at) => {
    const [record, digest] = [records[at], digests.get(game)];
    return record && digest ? [withRulesDigest(record, digest)] : [];
  });
  const overrides = { set, runs, precision, seed };
  return { format: manifestFormat, version, inputs, overrides, dialect, tables, scenarios };
}

import { entryOf } from '@fray/abi';
import type { Planned } from '@fray/game';
import type { ScenarioRecord, TableName, TableRow } from '@fray/tables';

/** Somewhere that rows go: files, the terminal, an array. Only the tables that some sink wants are made. */
export interface Sink {
  wants(planned: Planned): readonly TableName[];
  begin?(planned: Planned): void;
  add(tableRow: TableRow): void;
  /** Called between groups of rows. The run waits, which keeps memory flat behind a slow reader. */
  drain?(): Promise<void> | undefined;
  end?(record: ScenarioRecord): Promise<void>;
}

/** The way from one scenario to the sinks that want its rows. */
export interface Delivery {
  add(row: TableRow): void;
  /** What to wait for, if anything, before the next group of rows. */
  drain(): Promise<void> | undefined;
}

export function deliveryTo(sinks: readonly Sink[], planned: Planned): Delivery {
  const takers = new Map<TableName, Sink[]>();
  for (const sink of sinks)
    for (const table of new Set(sink.wants(planned))) entryOf(takers, table, () => []).push(sink);
  return {
    add(row) {
      const wanting = takers.get(row.table) ?? [];
      for (let at = 0; at < wanting.length; at++) wanting[at]?.add(row);
    },
    drain() {
      let draining: Promise<void> | undefined;
      sinks.forEach((sink) => (draining = draining?.then(() => sink.drain?.()) ?? sink.drain?.()));
      return draining;
    },
  };
}

import { required } from '@fray/abi';
import type { Tally, UnitSums } from '@fray/runner';
import type { Distribution, Exact } from '@fray/stats';
import type { EntryOf } from './entries.ts';

// A sweep has a result for each variant, and CBOR takes longer over one than a thousand short battles take. So a run of
// them is laid out as one array of numbers. Their order here is part of the checkpoint's format.

export interface PackedResults {
  kind: 'packed';
  /** In single precision where that loses nothing, as with counts. */
  numbers: Float32Array | Float64Array;
  /** Names, and the parts that are seldom there. A number refers to one by its position, counted from 1. */
  others: unknown[];
  /** The sums that no number can hold, in order. NaN stands for the next. */
  exacts: Exact[];
}

type Result = EntryOf<'result'>;

const FIRST_ROOM = 1024;

function shortestCopy(numbers: Float64Array): PackedResults['numbers'] {
  const singles = new Float32Array(numbers);
  for (let at = 0; at < numbers.length; at++) if (singles[at] !== numbers[at]) return numbers.slice();
  return singles;
}

/** It starts afresh after each `take`. */
export class ResultPacker {
  private numbers = new Float64Array(FIRST_ROOM);
  private count = 0;
  private looseWeight = 0;
  private others: unknown[] = [];
  private exacts: Exact[] = [];
  private readonly names = new Map<string, number>();

  /** As `weightOf` counts. A number that is packed costs the collector next to nothing. */
  get weight(): number {
    return this.count / 8 + this.looseWeight;
  }

  add({ variant, looks, settled, tally }: Result): void {
    const { measures, picks, details } = tally;
    this.looseWeight += 32 * ((tally.figures?.length ?? 0) + (details?.stages.length ?? 0) + picks.length);
    this.number(variant);
    this.number(looks);
    this.number(Number(settled));
    this.number(tally.battles);
    this.number(tally.draws);
    this.number(tally.timeouts);
    this.list(tally.wins);
    this.distribution(tally.rounds);
    this.number(measures.length);
    for (let at = 0; at < measures.length; at++) this.distribution(measures[at] as Distribution);
    this.other(picks.length > 0 ? picks : undefined);
    this.other(tally.figures);
    this.number(details ? 1 : 0);
    if (!details) return;
    const { stages, units } = details;
    this.other(stages.length > 0 ? stages : undefined);
    this.number(units.length);
    for (let at = 0; at < units.length; at++) this.unit(units[at] as UnitSums);
  }

  take(): PackedResults {
    const { others, exacts } = this;
    const numbers = shortestCopy(this.numbers.subarray(0, this.count));
    [this.count, this.looseWeight, this.others, this.exacts] = [0, 0, [], []];
    this.names.clear();
    return { kind: 'packed', numbers, others, exacts };
  }

  private distribution(samples: Distribution): void {
    this.number(samples.count);
    this.number(samples.min);
    this.number(samples.minBattle);
    this.number(samples.max);
    this.number(samples.maxBattle);
    this.other(samples.sums);
    this.other(samples.clusters);
    this.list(samples.values);
    this.list(samples.counts);
  }

  private unit(unit: UnitSums): void {
    const { actions, statuses } = unit;
    this.name(unit.team);
    this.name(unit.unit);
    this.name(unit.class);
    this.number(Number(unit.mortal));
    this.number(unit.entered);
    this.number(unit.survived);
    this.exact(unit.lifeLeft);
    this.exact(unit.damageDealt);
    this.exact(unit.damageTaken);
    this.exact(unit.healingDone);
    this.exact(unit.healingReceived);
    this.number(unit.kills);
    this.number(unit.turns);
    this.number(unit.turnsLost);
    this.number(actions.length);
    for (let at = 0; at < actions.length; at++) {
      const { action, uses, damage, healing } = actions[at] as UnitSums['actions'][number];
      this.name(action);
      this.number(uses);
      this.exact(damage);
      this.exact(healing);
    }
    this.number(statuses.length);
    for (let at = 0; at < statuses.length; at++) {
      const { status, applied, turnsHeld, damage, healing } = statuses[at] as UnitSums['statuses'][number];
      this.name(status);
      this.number(applied);
      this.number(turnsHeld);
      this.exact(damage);
      this.exact(healing);
    }
    this.exact(unit.reactions.damage);
    this.exact(unit.reactions.healing);
  }

  private list(values: number[]): void {
    this.number(values.length);
    const numbers = this.reserve(values.length);
    for (let at = 0; at < values.length; at++) numbers[this.count++] = values[at] as number;
  }

  private number(value: number): void {
    if (this.count === this.numbers.length) this.reserve(1);
    this.numbers[this.count++] = value;
  }

  private reserve(more: number): Float64Array {
    if (this.count + more > this.numbers.length) {
      const larger = new Float64Array(2 * (this.count + more));
      larger.set(this.numbers);
      this.numbers = larger;
    }
    return this.numbers;
  }

  private exact(sum: Exact): void {
    if (typeof sum === 'number' && sum === sum) return this.number(sum);
    this.exacts.push(sum);
    this.number(NaN);
  }

  private other(value: unknown): void {
    this.number(value === undefined ? 0 : this.others.push(value));
  }

  private name(text: string): void {
    let position = this.names.get(text);
    if (position === undefined) this.names.set(text, (position = this.others.push(text)));
    this.number(position);
  }
}

export function unpackResults({ numbers, others, exacts }: PackedResults): Result[] {
  let [at, exactAt] = [0, 0];
  const number = (): number => required(numbers[at++]);
  const other = <Value>(): Value | undefined => others[number() - 1] as Value | undefined;
  const name = (): string => required(other<string>());
  const list = <Item>(item: () => Item): Item[] => Array.from({ length: number() }, item);
  const exact = (): Exact => {
    const value = number();
    return Number.isNaN(value) ? required(exacts[exactAt++]) : value;
  };
  const distribution = (): Distribution => ({
    count: number(),
    min: number(),
    minBattle: number(),
    max: number(),
    maxBattle: number(),
    sums: other(),
    clusters: other(),
    values: list(number),
    counts: list(number),
  });
  const unit = (): UnitSums => ({
    team: name(),
    unit: name(),
    class: name(),
    mortal: number() === 1,
    entered: number(),
    survived: number(),
    lifeLeft: exact(),
    damageDealt: exact(),
    damageTaken: exact(),
    healingDone: exact(),
    healingReceived: exact(),
    kills: number(),
    turns: number(),
    turnsLost: number(),
    actions: list(() => ({ action: name(), uses: number(), damage: exact(), healing: exact() })),
    statuses: list(() => ({
      status: name(),
      applied: number(),
      turnsHeld: number(),
      damage: exact(),
      healing: exact(),
    })),
    reactions: { damage: exact(), healing: exact() },
  });
  const tally = (): Tally => ({
    battles: number(),
    draws: number(),
    timeouts: number(),
    wins: list(number),
    rounds: distribution(),
    measures: list(distribution),
    picks: other() ?? [],
    figures: other(),
    details: number() === 1 ? { stages: other() ?? [], units: list(unit) } : undefined,
  });
  const results: Result[] = [];
  while (at < numbers.length)
    results.push({
      kind: 'result',
      variant: number(),
      looks: number(),
      settled: number() === 1,
      tally: tally(),
    });
  return results;
}

import {
  entryOf,
  MAX_KEYS,
  required,
  withCommas,
  type Diagnostic,
  type FigureKind,
  type Series,
} from '@fray/abi';
import { Fault } from './failures.ts';
import { FigureSamples } from './figure-samples.ts';
import { readValue, textOf, type Reader } from './notes.ts';

/** Which figure. There is one such object for each, as long as the variant stays the same. */
export interface FigureName {
  /** Equal for the same figure in any build. */
  id: string;
  kind: FigureKind;
  seat: number;
  team: string;
  path: string[];
  /** What to sort it by: for each part of the path its number, its place among its kind, or else 0. */
  order: number[];
  isRate: boolean;
}

export function figureId(kind: FigureKind, team: string, path: readonly string[]): string {
  return JSON.stringify([kind, team, ...path]);
}

interface Slot {
  figure: number;
  /** The position of its latest sample, and which battle since the counter began gave that. */
  sample: number;
  battle: number;
  lastDecision: number | undefined;
}

/** Finds a slot by one number after another. Nearly all are small and whole, and so index an array. */
interface Branch {
  small: (Branch | undefined)[];
  others: Map<number, Branch> | undefined;
  slot: Slot | undefined;
}

const SMALL_KEYS = 0xfff;

function newBranch(): Branch {
  return { small: [], others: undefined, slot: undefined };
}

function branchOf(branch: Branch, key: number): Branch {
  if ((key & SMALL_KEYS) === key) return (branch.small[key | 0] ??= newBranch());
  return entryOf((branch.others ??= new Map<number, Branch>()), key, newBranch);
}

export function tooManyKeys([name]: string[], span?: Diagnostic['span']): Diagnostic {
  const hint = 'each key is a row of the results: round it, or put it in ranges';
  return { severity: 'error', message: `\`${name}\` has more than ${withCommas(MAX_KEYS)} keys`, span, hint };
}

/** The figures that count toward one limit of keys. */
export function familyOf({ kind, seat, path }: Pick<FigureName, 'kind' | 'seat' | 'path'>): string {
  return `${kind} ${seat} ${path[0]}`;
}

/** Adds up each battle's samples, figure by figure. */
export class FigureCounter {
  readonly samples = new FigureSamples();
  private readonly root = newBranch();
  private readonly slots = new Map<string, Slot>();
  private readonly familySizes = new Map<string, number>();
  private battle = 0;
  private firstBattle = 0;
  private stage = '';
  private stageNumber = 0;
  private readonly stageNumbers = new Map<string, number>();
  private depth = -1;

  constructor(private readonly reader: Reader) {}

  beginStage(name: string): void {
    this.stage = name;
    this.stageNumber = entryOf(this.stageNumbers, name, () => this.stageNumbers.size);
    this.depth++;
  }

  add(
    series: number,
    seat: number,
    first: number,
    second: number,
    third: number,
    total: number,
    size: number,
  ): void {
    this.samples.add(this.sampleOf(this.slotOf(series, seat, first, second, third)), total, size);
  }

  offer(series: number, seat: number, option: number, decision: number): void {
    const slot = this.slotOf(series, seat, option, 0, 0);
    const sample = this.sampleOf(slot);
    if (slot.lastDecision !== decision) this.samples.add(sample, 0, 1);
    slot.lastDecision = decision;
  }

  endBattle(): void {
    this.battle++;
    this.depth = -1;
  }

  /** Drops the samples so far, even those of a battle that failed. */
  beginBatch(): void {
    this.endBattle();
    this.firstBattle = this.battle;
    this.samples.count = 0;
  }

  private sampleOf(slot: Slot): number {
    if (slot.battle === this.battle) return slot.sample;
    slot.battle = this.battle;
    slot.lastDecision = undefined;
    return (slot.sample = this.samples.open(slot.figure, this.battle - this.firstBattle, this.depth));
  }

  private slotOf(position: number, seat: number, first: number, second: number, third: number): Slot {
    const series = required(this.reader.build.series[position]);
    let branch = branchOf(branchOf(branchOf(this.root, position), seat), first);
    if (series.path.length > 2) branch = branchOf(branchOf(branch, second), third);
    if (series.path[series.path.length - 1] === 'stage') branch = branchOf(branch, this.stageNumber);
    return (branch.slot ??= this.slotNamed(series, seat, [first, second, third]));
  }

  /** Several places in the code may add to one figure. */
  private slotNamed({ kind, path: parts, isRate, span }: Series, seat: number, numbers: number[]): Slot {
    const order = parts.map(() => 0);
    const path = parts.map((part, at) => {
      if (part === 'stage') return this.stage;
      const next = (): number => {
        const number = required(numbers.shift());
        if (part.as !== 'template' && part.as !== 'tile' && part.as !== 'team') order[at] = number || 0;
        return number;
      };
      return textOf(readValue(this.reader, part, next));
    });
    const team = this.reader.teamName(seat) ?? '';
    const name = { id: figureId(kind, team, path), kind, seat, team, path, order, isRate };
    const known = this.slots.get(name.id);
    if (known) return known;
    const size = (this.familySizes.get(familyOf(name)) ?? 0) + 1;
    // The other kinds have no more keys than the game has names.
    if (size > MAX_KEYS && kind === 'mean') throw new Fault(tooManyKeys(path, span));
    this.familySizes.set(familyOf(name), size);
    const slot = {
      figure: this.samples.names.push(name) - 1,
      sample: 0,
      battle: -1,
      lastDecision: undefined,
    };
    this.slots.set(name.id, slot);
    return slot;
  }
}

import {
  decimal,
  required,
  type Build,
  type Code,
  type Exports,
  type Imports,
  type NoteLayout,
  type PlayerImports,
} from '@fray/abi';
import { Board } from './board.ts';
import { asFault, Bailout, faultAt } from './failures.ts';
import type { Reader } from './notes.ts';
import { instantiate, loadModule } from './platform.ts';
import type { Coach } from './players/learned.ts';
import { AutomaticPlayers } from './players/players.ts';
import { axisValue, derivedValue, describeVariant, pairingOf } from './variants.ts';

type Supplied = 'roll' | 'sample' | 'offer' | 'sampled' | keyof PlayerImports;

export interface MachineOptions {
  code?: Code;
  module?: WebAssembly.Module;
  /** The array of numbers is the listener's to keep. */
  onNote?: (layout: NoteLayout, numbers: number[]) => void;
  /** What this way of running supplies: scripted rolls, the counting of figures, or a survey. */
  imports?: Partial<Pick<Imports, Supplied>>;
  /** Hears of each decision of `learned`, and owns its weights. */
  coach?: Coach;
}

/** Compiles a build's code once, for handing to threads. */
export function compileModule({ wasm }: Code): WebAssembly.Module {
  return loadModule(new Uint8Array(wasm));
}

/** Runs a job on the build's code, and again on its wide code if the first gives up. */
export function widening<T>(build: Build, job: (code: Code) => T): T {
  try {
    return job(build);
  } catch (error) {
    if (!(error instanceof Bailout)) throw error;
    return job(build.widen());
  }
}

type Exported = (...args: number[]) => number;

function explainingTraps(exported: Exported): Exported {
  return (...args) => {
    try {
      return exported(...args);
    } catch (error) {
      throw asFault(error);
    }
  };
}

/** A running instance of a build. */
export class Machine implements Reader {
  readonly buffer: ArrayBuffer;
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly floats: Float64Array;
  /** Those that the build was compiled with. */
  readonly exports: Exports;
  /** The same, for a caller that makes millions of calls and puts what they throw through `asFault` itself. */
  readonly bareExports: Exports;
  /** Another object whenever the inputs have changed. */
  selection: { variant: number; knobs?: number[] | undefined } = { variant: 0 };
  private readonly code: Code;
  private isSelected = false;
  private board: Board | undefined;

  constructor(
    readonly build: Build,
    { code = build, module = compileModule(code), onNote, imports, coach }: MachineOptions = {},
  ) {
    let numbers: number[] = [];
    const board = (): Board => (this.board ??= new Board(build, this.words));
    const players = build.players && new AutomaticPlayers(this, build.players, coach);
    const engine: Omit<Imports, 'roll' | keyof PlayerImports> = {
      fail: (site, ...details) => {
        numbers = [];
        throw faultAt(this, required(build.sites[site]), details);
      },
      part: (value) => void numbers.push(value),
      note: (id) => {
        const given = numbers;
        numbers = [];
        onNote?.(required(build.notes[id]), given);
      },
      pow: decimal.pow,
      distances: (from) => board().distances(from),
      route: (from, to) => board().route(from, to),
      sees: (from, to) => board().sees(from, to),
      onLine: (from, to, steps) => board().onLine(from, to, steps),
      nearestFree: (from) => board().nearestFree(from),
      // Figures are counted only by a caller that asks.
      sample() {},
      offer() {},
      sampled() {},
      ...players?.imports,
      ...imports,
    };
    this.code = code;
    const { memory, ...functions } = instantiate(module, { engine }).exports;
    this.bareExports = functions as Record<keyof Exports, Exported>;
    const driven = (name: string, exported: Exported): Exported => {
      const search = name === 'run' || name === 'test' ? players?.search : undefined;
      return search ? (...args) => (search.drive(() => exported(...args)), 0) : exported;
    };
    this.exports = Object.fromEntries(
      Object.entries(functions).map(([name, exported]) => [
        name,
        explainingTraps(driven(name, exported as Exported)),
      ]),
    ) as Record<keyof Exports, Exported>;
    const { buffer } = memory as WebAssembly.Memory;
    this.buffer = buffer;
    [this.bytes, this.words, this.floats] = [
      new Uint8Array(buffer),
      new Int32Array(buffer),
      new Float64Array(buffer),
    ];
    this.bytes.set(code.data, build.addresses.data);
  }

  word(address: number): number {
    return required(this.words[address / 4]);
  }

  setWord(address: number, value: number): void {
    this.words[address / 4] = value;
  }

  /** The battle's state without its dice, valid until the next call. */
  saveState(): Int32Array {
    const start = this.build.addresses.saved / 4;
    return this.words.subarray(start, start + this.exports.save() / 4);
  }

  loadState(state: Int32Array): void {
    this.words.set(state, this.build.addresses.saved / 4);
    this.exports.load(4 * state.length);
  }

  select(variant: number, knobs?: number[]): void {
    if (this.isSelected && variant === this.selection.variant && !knobs) return;
    this.selection = { variant, knobs };
    this.isSelected = !knobs;
    const { build } = this;
    const { axes, league } = build.variants;
    axes.forEach(({ input }, axis) => this.setInput(input, axisValue(build, axis, variant)));
    for (const each of build.variants.derived) this.setInput(each.input, derivedValue(build, each, variant));
    pairingOf(build, variant)?.forEach((entrant, seat) =>
      this.setInput(required(league?.inputs[seat]), required(league?.rosters[entrant])),
    );
    build.variants.knobs.forEach((input, at) =>
      this.setInput(input, knobs?.[at] ?? required(build.inputs[input]).low),
    );
  }

  private setInput(input: number, value: number): void {
    const { address } = required(this.build.inputs[input]);
    if (this.code.narrowInputs[input]) this.words[address / 4] = value;
    else this.floats[address / 8] = value;
  }

  /** Without a log there are no names in play, so a unit goes by its template's. */
  unitName(address: number): string | undefined {
    return address
      ? this.build.templates[this.word(address + this.build.addresses.unitTemplate) - 1]?.name
      : undefined;
  }

  teamName(position: number): string | undefined {
    return describeVariant(this.build, this.selection.variant).teams[position];
  }
}

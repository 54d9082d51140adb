import type { Build } from '@fray/abi';
import { nameOfFeature } from './feature-names.ts';
import { scramble } from './fingerprints.ts';

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

function hashOfName(name: string): number {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = scramble(hash + name.charCodeAt(at));
  return hash;
}

/** A fingerprint of a position, made of names and values, so that every build of a game gives the same. */
export class PositionMarks {
  low = 0;
  high = 0;
  private part = 0;
  /** The hash of each name, by family and then by its two keys as one number. */
  private readonly names: Map<number, number>[] = [];

  constructor(private readonly build: Build) {}

  /** The first begins a position. */
  beginPart(part: number): void {
    if (part === 0) this.low = this.high = 0;
    this.part = part;
  }

  mark(family: number, first: number, second: number, value: number): void {
    const names = (this.names[family] ??= new Map<number, number>());
    const keys = first + 2 ** 26 * second;
    let name = names.get(keys);
    if (name === undefined)
      names.set(keys, (name = hashOfName(nameOfFeature(this.build, family, first, second))));
    this.add(name, value);
  }

  /** `rounds` is 0 where they do not matter. */
  finish(team: number, options: number, rounds: number): void {
    this.part = -1;
    this.add(team, options + 2 ** 20 * rounds);
  }

  private add(name: number, value: number): void {
    float[0] = value;
    const [fraction, size] = [halves[0] ?? 0, halves[1] ?? 0];
    this.low = (this.low + scramble(scramble(scramble(name + this.part) ^ size) + fraction)) | 0;
    this.high =
      (this.high + scramble(scramble((scramble(size + 0x3c6ef372) + fraction) ^ name) - this.part)) | 0;
  }
}

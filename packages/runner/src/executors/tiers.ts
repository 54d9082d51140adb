import type { Build } from '@fray/abi';
import type { ChunkResult, Setup } from '../chunks/chunk.ts';
import { hasOptimised } from '../chunks/simulators.ts';
import type { Arm } from '../requests.ts';

/** About how many times as quickly optimised code plays. */
export const SPEED_UP = 3;
/** Until V8 has settled, the battles so far say little about the rest. */
const WARM_UP_MS = 40;

/** Many small requests repay optimising as one large request does. */
const spentMs = new WeakMap<Build, number>();

function armsOf({ arm, rival }: Setup): Arm[] {
  return rival ? [arm, rival] : [arm];
}

function withBuilds(setup: Setup, isWanted: (build: Build) => boolean): Setup {
  const swap = (arm: Arm): Arm => {
    const { optimiser } = arm.build;
    return optimiser && isWanted(arm.build) ? { ...arm, build: optimiser.build() } : arm;
  };
  return { ...setup, arm: swap(setup.arm), rival: setup.rival && swap(setup.rival) };
}

export function optimised(setup: Setup): Setup {
  return withBuilds(setup, () => true);
}

/** Plays a request on the code that is there, until optimised code would save more time than it costs. */
export class Tiers {
  private workMs = 0;

  constructor(private current: Setup) {
    this.current = withBuilds(current, hasOptimised);
  }

  /** Whether the next call of `setup` will compile. */
  get isDue(): boolean {
    return armsOf(this.current).some(({ build }) => this.repays(build));
  }

  /** Hears how long the work in sight would take one core. */
  expect(workMs: number): void {
    this.workMs = workMs / armsOf(this.current).length;
  }

  /** Whether it has played enough to judge by. */
  get isWarm(): boolean {
    return armsOf(this.current).every(
      ({ build }) => !build.optimiser || (spentMs.get(build) ?? 0) >= WARM_UP_MS,
    );
  }

  note(result: ChunkResult): ChunkResult {
    const arms = armsOf(this.current);
    for (const { build } of arms) spentMs.set(build, (spentMs.get(build) ?? 0) + result.ms / arms.length);
    return result;
  }

  setup(): Setup {
    if (this.isDue) this.current = withBuilds(this.current, (build) => this.repays(build));
    return this.current;
  }

  private repays(build: Build): boolean {
    const { optimiser, catalogue } = build;
    if (!optimiser) return false;
    // One battle that looks ahead can take minutes.
    if (catalogue.looksAhead || this.workMs === Infinity) return true;
    const spent = spentMs.get(build) ?? 0;
    return spent >= WARM_UP_MS && (spent + this.workMs) * (1 - 1 / SPEED_UP) > optimiser.costMs();
  }
}

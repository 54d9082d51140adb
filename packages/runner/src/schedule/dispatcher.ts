import type { ChunkResult, Sum } from '../chunks/chunk.ts';
import type { Channel } from '../executors/executor.ts';
import type { Lane } from './lane.ts';
import type { Assignment, Lanes } from './lanes.ts';
import { Pace } from './pace.ts';

/** How many times its intended length a chunk may take before it returns what it has. */
const PATIENCE = 4;
/** A block larger than this could hold up the main thread's decision to use the others for too long. */
const LARGEST_TRIAL = 64;

type Arrival<Total extends Sum, Result> =
  { assignments: Assignment<Total, Result>[]; result: ChunkResult } | { error: unknown };

/** Keeps a channel busy with chunks, and hands what comes back to the lanes. */
export class Dispatcher<Total extends Sum, Result> {
  private readonly pace = new Pace();
  private going = 0;
  private arrivals: Arrival<Total, Result>[] = [];
  private wake = (): void => undefined;
  private readonly channel: Channel;
  private readonly lanes: Lanes<Total, Result>;
  private readonly keepsRows: boolean;

  constructor(channel: Channel, lanes: Lanes<Total, Result>, keepsRows: boolean) {
    this.channel = channel;
    this.lanes = lanes;
    this.keepsRows = keepsRows;
  }

  dispatch(): void {
    const { channel, lanes, pace } = this;
    for (;;) {
      const { waiting } = lanes;
      const capacity = channel.capacity(pace.msFor(waiting) ?? 0);
      if (this.going >= capacity) return;
      const chunkMs = pace.chunkMs(channel.chunkMs, (lanes.head?.waiting ?? 0) / capacity);
      const assignments = lanes.assign(pace.battlesPerChunk(chunkMs, waiting, capacity), capacity);
      const pieces = assignments.map(({ piece }) => piece);
      const [first] = pieces;
      if (!first) return;
      if (pace.msFor(1) === undefined && first.to - first.from > LARGEST_TRIAL) channel.capacity(Infinity);
      this.going++;
      channel.execute({ pieces, limitMs: chunkMs * PATIENCE }).then(
        (result) => this.arrive({ assignments, result }),
        (error: unknown) => this.arrive({ error }),
      );
    }
  }

  /** Makes `collect` throw. */
  interrupt(error: unknown): void {
    this.arrive({ error });
  }

  /** Waits for at least one chunk, and gives the number of battles that came back. */
  async collect(onReceived: (lane: Lane<Total, Result>) => void): Promise<number> {
    if (this.arrivals.length === 0) await new Promise<void>((resolve) => (this.wake = resolve));
    let total = 0;
    for (const arrival of this.arrivals.splice(0)) {
      if ('error' in arrival) throw arrival.error;
      let battles = 0;
      arrival.assignments.forEach(({ lane, piece }, index) => {
        const outcome = arrival.result.outcomes[index];
        const played = outcome && 'tally' in outcome ? outcome.tally.battles : 0;
        battles += played;
        if (this.keepsRows) this.lanes.rowsHeld -= piece.to - piece.from - played;
        lane.receive(piece, outcome);
        onReceived(lane);
      });
      this.going--;
      this.pace.note(battles, arrival.result.ms);
      total += battles;
    }
    return total;
  }

  private arrive(arrival: Arrival<Total, Result>): void {
    this.arrivals.push(arrival);
    this.wake();
  }
}

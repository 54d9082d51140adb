import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { EnvironmentError } from '@fray/engine';
import {
  CHUNKS_PER_THREAD,
  messageOf,
  optimised,
  type Channel,
  type Executor,
  type Setup,
} from '@fray/runner';
import type { Redis } from 'ioredis';
import { describeAddress, type RedisAddress } from './address.ts';
import { fleetVersion } from './fleet-version.ts';
import { Fleet } from './fleet.ts';
import { Link } from './link.ts';
import { Orders } from './orders.ts';
import {
  announcementsChannel,
  BEAT_MS,
  greetingsChannel,
  keyOf,
  parseGreeting,
  type Announcement,
  type Delivery,
} from './protocol.ts';

export interface CoordinatorOptions {
  address: RedisAddress;
  /** How long to go on without any worker. */
  waitSeconds: number;
  onNotice: (message: string) => void;
  signal?: AbortSignal | undefined;
  beatMs?: number;
}

const CHUNK_MS = 200;
const BEATS_BEFORE_NOTICE = 3;
const BEATS_TO_SAY_GOODBYE = 3;
const BEATS_BETWEEN_AUDITS = 5;
const POLL_MS = 10;

/** Hands a run's chunks to the workers that answer its announcements. */
class Coordinator implements Executor {
  private readonly run = randomUUID();
  private readonly options: CoordinatorOptions;
  private readonly beatMs: number;
  private readonly link: Link;
  private readonly fleet: Fleet;
  private orders: Orders | undefined;
  private pulse: NodeJS.Timeout | undefined;
  private beatsAlone = 0;
  private beatsSinceAudit = 0;
  private isAuditing = false;

  constructor(options: CoordinatorOptions) {
    this.options = options;
    this.beatMs = options.beatMs ?? BEAT_MS;
    this.link = new Link(options.address, this.beatMs);
    this.fleet = new Fleet(options.onNotice);
    this.link.broken.addEventListener('abort', () => this.failAll(this.link.broken.reason));
  }

  /** Nothing is stored in Redis until a worker is there to clear it away should this process be killed. */
  async start(): Promise<void> {
    const { link, fleet, options } = this;
    await link.open(options.signal, options.onNotice);
    await link.deleteAbandonedKeys();
    const greetings = await link.connect();
    greetings.on('message', (_channel: string, text: string) => {
      const greeting = parseGreeting(text);
      if (greeting) fleet.hear(greeting);
    });
    await link.guard(greetings.subscribe(greetingsChannel(this.run)));
    this.takeDeliveries(await link.connect()).catch((error: unknown) => this.failAll(error));
    await link.guard(this.announce(false));
    // A beat counts only once Redis has answered, so that its silence is not taken for the workers'.
    this.pulse = setInterval(() => void this.announce(false).then(() => this.beat(), link.fail), this.beatMs);
    while (fleet.threads === 0) {
      await sleep(POLL_MS);
      link.broken.throwIfAborted();
      options.signal?.throwIfAborted();
      if (this.isDeserted()) throw this.desertion();
    }
    this.orders = new Orders(link, this.run);
  }

  async open(setup: Setup): Promise<Channel> {
    const { fleet, orders } = this;
    if (!orders) throw new Error('the coordinator has not been started');
    const id = await orders.addSetup(optimised(setup));
    return {
      chunkMs: CHUNK_MS,
      capacity: () => Math.max(fleet.threads, 1) * CHUNKS_PER_THREAD,
      execute: (chunk) => orders.place(id, chunk),
      close: async () => orders.removeSetup(id),
    };
  }

  async close(): Promise<void> {
    const { link, fleet } = this;
    clearInterval(this.pulse);
    try {
      if (!this.pulse || link.broken.aborted) return;
      await link.guard(this.announce(true));
      const patience = performance.now() + BEATS_TO_SAY_GOODBYE * this.beatMs;
      while (fleet.threads > 0 && performance.now() < patience) await sleep(POLL_MS);
      await link.deleteKeysOf(this.run);
    } catch (error) {
      this.options.onNotice(`${messageOf(error)}; keys that start with ${keyOf(this.run, '*')} may be left`);
    } finally {
      link.close();
    }
  }

  private async takeDeliveries(connection: Redis): Promise<void> {
    for (;;) {
      const popped = await this.link.guard(connection.blpopBuffer(keyOf(this.run, 'deliveries'), 0));
      if (popped) this.orders?.receive(readDelivery(popped[1]));
    }
  }

  private beat(): void {
    this.fleet.beat();
    if (!this.isAuditing && ++this.beatsSinceAudit >= BEATS_BETWEEN_AUDITS) void this.audit();
    this.beatsAlone = this.fleet.threads === 0 ? this.beatsAlone + 1 : 0;
    // Workers leave when Redis refuses to store their results, so see whether it would refuse us too.
    if (this.orders && this.beatsAlone === 1)
      this.link.commands.set(keyOf(this.run, 'probe'), '').catch(this.link.fail);
    if (this.isDeserted()) this.failAll(this.desertion());
    else if (this.beatsAlone === BEATS_BEFORE_NOTICE) {
      this.options.onNotice(`waiting for a worker at ${describeAddress(this.options.address)}`);
    }
  }

  private async audit(): Promise<void> {
    this.isAuditing = true;
    await this.orders?.audit().catch((error: unknown) => this.failAll(error));
    [this.isAuditing, this.beatsSinceAudit] = [false, 0];
  }

  private announce(ended: boolean): Promise<number> {
    const { link, run, beatMs } = this;
    const announcement: Announcement = { run, version: fleetVersion, beatMs, ended };
    return link.commands.publish(announcementsChannel(link.address.db), JSON.stringify(announcement));
  }

  private isDeserted(): boolean {
    return this.beatsAlone * this.beatMs >= this.options.waitSeconds * 1000;
  }

  private desertion(): EnvironmentError {
    const { address, waitSeconds } = this.options;
    return new EnvironmentError(this.fleet.explainAbsence(describeAddress(address), waitSeconds));
  }

  private failAll(error: unknown): void {
    this.orders?.failAll(error);
  }
}

function readDelivery(bytes: Buffer): Delivery {
  try {
    return deserialize(bytes) as Delivery;
  } catch {
    throw new EnvironmentError('a worker sent results that cannot be read; give every machine the same Node');
  }
}

/** Resolves once a worker has answered. */
export async function redisExecutor(options: CoordinatorOptions): Promise<Executor> {
  const coordinator = new Coordinator(options);
  try {
    await coordinator.start();
    return coordinator;
  } catch (error) {
    await coordinator.close();
    throw error;
  }
}

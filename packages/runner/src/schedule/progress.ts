import type { Progress } from '../job.ts';
import type { Plan } from './plan.ts';

const INTERVAL_MS = 100;
/** Before this, start-up weighs too much for a forecast. */
const SETTLING_MS = 500;

export class ProgressMeter {
  private readonly started = performance.now();
  private reportedAt = this.started;
  private played = 0;
  private readonly delivered = { variants: 0, battles: 0 };
  private readonly variants: number;
  private readonly mostPerVariant: number;
  private readonly earlier: { variants: number; battles: number };
  private readonly listener: ((progress: Progress) => void) | undefined;

  /** `earlier` is what an interrupted run did: whole variants, and battles of the next. */
  constructor(plan: Plan, earlier: ProgressMeter['earlier'], listener: ProgressMeter['listener']) {
    this.variants = plan.size;
    this.mostPerVariant = (plan.stages.at(-1)?.to ?? 0) - (plan.stages[0]?.from ?? 0);
    this.earlier = earlier;
    this.listener = listener;
  }

  notePlayed(battles: number): void {
    this.played += battles;
  }

  noteDelivered(battles: number): void {
    this.delivered.variants++;
    this.delivered.battles += battles;
  }

  report(): void {
    const { delivered, earlier, variants, played } = this;
    const now = performance.now();
    const variantsDone = earlier.variants + delivered.variants;
    if (!this.listener || (now - this.reportedAt < INTERVAL_MS && variantsDone < variants)) return;
    this.reportedAt = now;

    // Under a stopping rule the variants to come are taken to need what those so far did.
    const perVariant = delivered.variants > 0 ? delivered.battles / delivered.variants : this.mostPerVariant;
    const underWay = earlier.battles + played - delivered.battles;
    const toCome = variants - variantsDone;
    const left = toCome === 0 ? 0 : Math.max(toCome * perVariant - underWay, 1);
    const battles = Math.round(earlier.variants * perVariant) + earlier.battles + played;
    const battlesPerSecond = (1000 * played) / (now - this.started);
    const foreseeable = played > 0 && now - this.started >= SETTLING_MS;
    this.listener({
      battles,
      variantsDone,
      variants,
      fraction: left === 0 ? 1 : battles / (battles + left),
      secondsLeft: left === 0 ? 0 : foreseeable ? left / battlesPerSecond : undefined,
      battlesPerSecond,
    });
  }
}

import { delimiters, manifestFormat, tableNames, type RunManifest } from '@fray/tables';
import * as z from 'zod/mini';

const [text, number] = [z.string(), z.number()];
const point = { x: number, y: number };
const counts = z.array(z.object({ name: text, count: number }));

const variantDetail = z.object({
  number,
  variant: text,
  teams: z.array(text),
  rounds: z.array(z.object({ from: number, to: number, count: number })),
  replays: z.array(
    z.object({
      kind: z.enum(['typical', 'shortest', 'longest']),
      battle: number,
      rounds: number,
      command: text,
    }),
  ),
  stages: z.array(
    z.object({
      stage: number,
      level: z.optional(number),
      performers: counts,
      causes: counts,
      deaths: z.array(z.object({ ...point, count: number })),
    }),
  ),
});

const scenario = z.object({
  name: text,
  file: text,
  contest: z.enum(['battle', 'league', 'crawl', 'send', 'train']),
  seed: number,
  runs: z.optional(number),
  precision: z.optional(number),
  maxRounds: number,
  variants: number,
  seats: number,
  battles: number,
  swept: z.array(text),
  measures: z.array(text),
  repeatsStages: z.optional(z.boolean()),
  retriesStages: z.optional(z.boolean()),
  ladder: z.optional(z.object({ swept: text, seat: number, hasGoal: z.optional(z.boolean()) })),
  findings: z.array(
    z.object({
      kind: z.enum([
        'unused-action',
        'timeouts',
        'first-seat',
        'no-variety',
        'pick',
        'precision',
        'no-mission',
        'option',
        'spike',
        'player',
      ]),
      text,
      replay: z.optional(text),
    }),
  ),
  levels: z.array(
    z.object({
      name: text,
      rows: z.array(text),
      units: z.array(z.object({ ...point, glyph: text, unit: text })),
      entrances: z.array(z.object(point)),
      isHex: z.optional(z.boolean()),
      terrain: z.optional(z.array(z.object({ name: text, glyph: text, tiles: z.array(number) }))),
    }),
  ),
  details: z.array(variantDetail),
});

/** What every format of `run.json` starts with. */
export const manifestStamp = z.object({ format: number, version: text });

const manifest = z.object({
  format: z.literal(manifestFormat),
  version: text,
  inputs: z.array(z.object({ file: text, sha256: text })),
  overrides: z.object({
    set: z.array(text),
    runs: z.optional(number),
    precision: z.optional(number),
    seed: z.optional(number),
  }),
  dialect: z.object({ delimiter: z.enum(delimiters), decimal: z.enum(['.', ',']), excel: z.boolean() }),
  tables: z.array(z.object({ name: z.enum(tableNames), rows: number, sha256: text })),
  scenarios: z.array(scenario),
});

/** Every key at every depth, since a type that lacks an optional one is still assignable. */
type Paths<Type> = Type extends (infer Item)[]
  ? Paths<Item>
  : Type extends object
    ? { [Key in keyof Type & string]: Key | `${Key}.${Paths<Type[Key]>}` }[keyof Type & string]
    : never;
type IfSame<A, B> = [A, Paths<A>, B, Paths<B>] extends [B, Paths<B>, A, Paths<A>] ? A : never;

/**
 * `RunManifest` says what a manifest is, as the library's types cannot depend on zod. This fails to compile if the
 * schema differs from it in any key, at any depth.
 */
export const manifestSchema: z.ZodMiniType<IfSame<RunManifest, z.infer<typeof manifest>>> = manifest;

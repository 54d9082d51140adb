import { FIGURES } from '@fray/abi';
import type { Diagnostic } from '@fray/parser';
import { kindOfFigure } from '../sampling/figures.ts';
import type { Evidence } from '../sampling/quantities.ts';
import { IMPLIED_RATES, type Baseline, type SavedVariant } from './baseline.ts';

/** Format 2 adds figures. A baseline that has none is written as format 1. */
const VERSION = 2;
const TOO_RARE = 'too rare';

function digits(value: number, count: number): number {
  return Number(value.toPrecision(count));
}

function writeEvidence(evidence: Evidence | undefined, battles: number): string {
  if (!evidence) return TOO_RARE;
  const trials = evidence.trials === battles ? '' : ` of ${evidence.trials}`;
  if (evidence.kind === 'rate') return `${(100 * evidence.value).toFixed(3)}%${trials}`;
  const { value, error, min, max } = evidence;
  return `${digits(value, 6)} +- ${digits(error, 2)} in ${digits(min, 6)}..${digits(max, 6)}${trials}`;
}

function writeVariant({ title, battles, fingerprint, outcomes }: SavedVariant): string[] {
  const isImplied = (name: string): boolean =>
    IMPLIED_RATES.some((implied) => implied === name) && outcomes.get(name)?.value === 0;
  const lines = [
    `${battles} battles, fingerprint ${fingerprint.each}:${fingerprint.digest}`,
    ...[...outcomes]
      .filter(([name]) => !isImplied(name))
      .map(([name, evidence]) => `${name} = ${writeEvidence(evidence, battles)}`),
  ];
  return title === '' ? lines : [`variant ${JSON.stringify(title)}`, ...lines.map((line) => `  ${line}`)];
}

export function writeBaseline(baseline: Baseline): string {
  const scenarios = [...baseline].flatMap(([name, variants]) => [
    `scenario ${JSON.stringify(name)}`,
    ...variants.flatMap(writeVariant).map((line) => `  ${line}`),
    '',
  ]);
  const hasFigures = [...baseline.values()]
    .flat()
    .some(({ outcomes }) => [...outcomes.keys()].some(kindOfFigure));
  const header = [
    `fray baseline ${hasFigures ? VERSION : 1}`,
    '# Written by `fray test --update`. Commit it.',
    '',
  ];
  // The last line shows that nothing has been cut off.
  return [...header, ...scenarios, 'end', ''].join('\n');
}

const NUMBER = String.raw`(-?\d+(?:\.\d+)?(?:e[+-]\d+)?)`;
const COUNT = String.raw`([1-9]\d{0,14})`;
const HEADING = /^(scenario|variant) (".*")$/s;
const SIZE = new RegExp(`^${COUNT} battles, fingerprint ${COUNT}:([0-9a-f]{12})$`);
const RATE = new RegExp(
  String.raw`^((?:win|take|clear|survival|death)_rate\(.+\)|draw_rate|timeout_rate) = ${NUMBER}%(?: of ${COUNT})?$`,
  's',
);
const MEAN = new RegExp(
  String.raw`^((?:${Object.keys(FIGURES).join('|')})\(.*\)) = (?:${TOO_RARE}|${NUMBER} \+- ${NUMBER} in ${NUMBER}\.\.${NUMBER}(?: of ${COUNT})?)$`,
  's',
);

class Damage extends Error {}

function readOutcome(line: string, battles: number): [string, Evidence | undefined] {
  const rate = RATE.exec(line);
  if (rate) {
    const [, name = '', percent, trials = battles] = rate;
    const value = Number(percent) / 100;
    if (value < 0 || value > 1) throw new Damage('a rate lies between 0% and 100%');
    return [name, { kind: 'rate', value, trials: Number(trials) }];
  }
  const [, name, ...texts] = MEAN.exec(line) ?? [];
  if (name === undefined) {
    throw new Damage(
      /^(<{7}|={7}|>{7})/.test(line) ? 'a merge conflict was left here' : 'this line makes no sense',
    );
  }
  if (texts[0] === undefined) return [name, undefined];
  const [value = 0, error = 0, min = 0, max = 0] = texts.map(Number);
  if (!(error >= 0 && min <= max && Number.isFinite(value + error + max - min))) {
    throw new Damage('these numbers do not fit together');
  }
  return [name, { kind: 'mean', value, error, min, max, trials: Number(texts[4] ?? battles) }];
}

function readName(quoted: string): string {
  try {
    return String(JSON.parse(quoted));
  } catch {
    throw new Damage('this name is not properly quoted');
  }
}

class Reader {
  readonly baseline: Baseline = new Map();
  isEnded = false;
  private variants: SavedVariant[] | undefined;
  private titles = new Set<string>();
  /** Set by a heading, until the line with its battles. */
  private title: string | undefined;
  private variant: SavedVariant | undefined;

  read(line: string): void {
    if (this.isEnded) throw new Damage('there is more after `end`');
    const [, heading, quoted = ''] = HEADING.exec(line) ?? [];
    const [, battles, each, digest = ''] = SIZE.exec(line) ?? [];
    if (line === 'end') {
      this.close();
      this.isEnded = true;
    } else if (heading === 'scenario') {
      this.close();
      if (this.baseline.has(readName(quoted))) throw new Damage('this scenario is here twice');
      this.baseline.set(readName(quoted), (this.variants = []));
      this.titles = new Set();
      this.title = '';
    } else if (heading === 'variant') {
      if (this.title !== '') this.close();
      this.title = readName(quoted);
      if (this.titles.has(this.title)) throw new Damage('this variant is here twice');
      this.titles.add(this.title);
    } else if (battles !== undefined) {
      if (!this.variants || this.title === undefined)
        throw new Damage('a heading is missing above this line');
      const fingerprint = { each: Number(each), digest };
      this.variant = { title: this.title, battles: Number(battles), fingerprint, outcomes: new Map() };
      this.variants.push(this.variant);
      this.title = undefined;
    } else {
      const [name, evidence] = readOutcome(line, this.variant?.battles ?? 1);
      if (!this.variant) throw new Damage('the number of battles is missing above this line');
      if (this.variant.outcomes.has(name)) throw new Damage('this outcome is here twice');
      this.variant.outcomes.set(name, evidence);
    }
  }

  private close(): void {
    const { variant } = this;
    if (this.title !== undefined || variant?.outcomes.has('mean(rounds)') === false) {
      throw new Damage('outcomes are missing above this line');
    }
    for (const name of IMPLIED_RATES) {
      if (variant && !variant.outcomes.has(name)) {
        variant.outcomes.set(name, { kind: 'rate', value: 0, trials: variant.battles });
      }
    }
    this.variant = undefined;
  }
}

export type BaselineReading = { baseline: Baseline } | { diagnostic: Diagnostic };

export function readBaseline(file: string, text: string): BaselineReading {
  const lines = [...text.matchAll(/[^\s][^\r\n]*/g)]
    .map(({ 0: line, index }) => ({ line: line.trimEnd(), start: index }))
    .filter(({ line }) => !line.startsWith('#'));
  let place = lines[0] ?? { line: '', start: 0 };
  const refusal = (message: string, label: string, hint: string): BaselineReading => {
    const span = { file, start: place.start, end: place.start + place.line.length };
    return { diagnostic: { severity: 'error', message, span, label, hint } };
  };

  const version = Number(/^fray baseline ([1-9]\d*)$/.exec(place.line)?.[1]);
  if (version > VERSION) {
    return refusal(
      `${file} was saved by a newer version of Fray`,
      `this version reads formats up to ${VERSION}`,
      'upgrade Fray, or replace the baseline with `fray test --update`',
    );
  }
  try {
    if (!version) throw new Damage('a baseline starts with `fray baseline` and its format');
    const reader = new Reader();
    for (place of lines.slice(1)) reader.read(place.line);
    if (!reader.isEnded) throw new Damage('it is cut off after this line');
    return { baseline: reader.baseline };
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    const hint = 'restore it from version control, or replace it with `fray test --update`';
    return refusal(`the baseline ${file} is damaged`, error.message, hint);
  }
}

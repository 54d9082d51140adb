import { checkInvariants, differenceBetweenBuilds, programOf, type Finding } from '@fray/engine/testing';

/** An exception in the compiler or the engine is as bad as a breach. */
export type Verdict =
  Finding | { kind: 'difference'; message: string } | { kind: 'crash'; message: string; stack: string };

export interface Trying {
  optimise: boolean;
  /** Whether to hold every kind of build to the plain one as well. */
  compare: boolean;
}

export function tryGame(text: string, { optimise, compare }: Trying): Verdict {
  try {
    const program = programOf(text);
    const message = compare && differenceBetweenBuilds(program);
    return message ? { kind: 'difference', message } : checkInvariants(program, { optimise });
  } catch (error) {
    const { message, stack = '' } = error as Error;
    return { kind: 'crash', message: message.split('\n')[0] ?? '', stack };
  }
}

/** What two games have in common if they show the same fault. */
export function signatureOf(verdict: Verdict): string {
  if (verdict.kind === 'held') return 'held';
  if (verdict.kind === 'breach') return `breach: ${verdict.rule}`;
  const { message } = verdict.kind === 'failed' ? verdict.failure : verdict;
  return `${verdict.kind}: ${message.replace(/\d+/g, 'N')}`;
}

export function describeVerdict(verdict: Verdict, logLines: number): string {
  if (verdict.kind === 'crash' && logLines > 0) return verdict.stack;
  if (verdict.kind !== 'breach') return signatureOf(verdict);
  const { rule, detail, battle, log } = verdict;
  const told = log.slice(Math.max(0, log.length - logLines)).map((event) =>
    Object.values(event)
      .filter((value) => value !== undefined && !Number.isNaN(value))
      .map((value) => (typeof value === 'object' ? JSON.stringify(value) : value))
      .join(' '),
  );
  return [...told, `${rule}: ${detail} (at \`${log.at(-1)?.kind}\` in battle ${battle})`].join('\n');
}

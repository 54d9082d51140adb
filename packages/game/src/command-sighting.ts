import type { Sighting } from '@fray/tables';

/** The battle that a command from `replayCommand` names. Findings, failures and flipped battles hold only the command. */
export function sightingIn(command: string): Sighting {
  const unquoted = command.replace(/"[^"]*"|'[^']*'/g, '');
  const [variant = 1, battle = 1, seed] = ['variant', 'battle', 'seed'].map((flag) => {
    const digits = new RegExp(` --${flag} (\\d+)`).exec(unquoted)?.[1];
    return digits === undefined ? undefined : Number(digits);
  });
  return { sought: { kind: 'battle', battle }, variant, seed };
}

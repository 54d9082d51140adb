const NONE: ReadonlySet<string> = new Set();

/**
 * Numbers the names that are repeated or already taken: `Soldier 1`, `Soldier 2`.
 * With `always`, numbers every one, as for summons, of which more may come.
 */
export function distinctNames(wanted: string[], taken: ReadonlySet<string> = NONE, always = false): string[] {
  if (!always && taken.size === 0 && wanted.length <= 2 && wanted[0] !== wanted[1]) return wanted;
  const counts = new Map<string, number>();
  for (const name of wanted) counts.set(name, (counts.get(name) ?? 0) + 1);
  const lastNumbers = new Map<string, number>();
  return wanted.map((name) => {
    if (!always && counts.get(name) === 1 && !taken.has(name) && !taken.has(`${name} 1`)) return name;
    let number = (lastNumbers.get(name) ?? Number(taken.has(name))) + 1;
    while (taken.has(`${name} ${number}`) || counts.has(`${name} ${number}`)) number++;
    lastNumbers.set(name, number);
    return `${name} ${number}`;
  });
}

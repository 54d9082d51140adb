import type { SymbolInfo } from '../context/symbols.ts';

const entries: [detail: string, doc: string][] = [
  ['default', "Each class's own policy, else a legal action at random."],
  ['search(playouts, from: policy)', 'Plays ahead with a policy, and overrules it where that does better.'],
  ['learned', 'The player that `fray learn` trained for this scenario.'],
  ['optimal', 'Best play, worked out exactly.'],
  ['sloppy(policy, share)', 'The policy, but that share of its decisions is random.'],
  ['lookahead(playouts)', 'Tries each legal choice and takes the best.'],
];

export const builtInTactics: SymbolInfo[] = entries.map(([detail, doc]) => ({
  name: detail.replace(/\(.*/, ''),
  kind: 'policy',
  detail,
  doc,
}));

/** What the checker keeps about declarations beyond what the checked program holds. */
export type Ledger = object;

export function createLedger(): Ledger {
  return {};
}

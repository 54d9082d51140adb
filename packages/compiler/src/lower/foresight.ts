import { behaviourCode, conductOf, givenCode, giversOf, reactionsOf, walk, type Code } from '@fray/checker';
import type { Context } from '../emit/context.ts';
import { blockCellOf, cellOf } from '../emit/field-cells.ts';
import { readCell } from '../emit/inputs.ts';
import { encode } from '../emit/representation.ts';
import { overridesOf } from '../emit/source.ts';
import { TRUE } from '../ir/values.ts';
import type { Discovered } from '../layout/facts.ts';

/**
 * Takes as in play whatever the rules in play so much as mention. Each lowering follows only one link of a chain in
 * which a status applies the next, or a flag lets the next be set, so a long chain would need one for every link.
 */
export function assumeAllMentioned(c: Context): void {
  const { facts, program } = c;
  const seen = new Set<object>();
  const waiting: Code[][] = [];
  const include = <Owner extends object>(owner: Owner, codeOf: (owner: Owner) => Code[]): void => {
    if (seen.size < seen.add(owner).size) waiting.push(codeOf(owner));
  };
  const counts = new Map<object, number>();
  const newIn = <T>(found: Discovered<T>): T[] => {
    const added = found.all().slice(counts.get(found));
    counts.set(found, found.all().length);
    return added;
  };
  const includeWhatIsInPlay = (): void => {
    for (const giver of newIn(facts.templates).flatMap(giversOf)) {
      include(giver, (each) => [
        ...givenCode(each),
        ...('kind' in each ? behaviourCode(each) : [...(each.wears ?? []), ...(each.job ? [each.job] : [])]),
      ]);
    }
    for (const holder of [...newIn(facts.items), ...newIn(facts.statuses)])
      include(holder, (each) => [...givenCode(each), ...behaviourCode(each)]);
    for (const job of newIn(facts.jobs)) include(job, behaviourCode);
    for (const mission of newIn(facts.missions)) include(mission, ({ body, reward }) => [...body, ...reward]);
  };
  const visit = (node: Code): void => {
    if (node.kind === 'constant') encode(c, node.value, node.type);
    if (node.kind === 'cell') c.gather(() => readCell(c, node.column, TRUE));
    if (node.kind === 'apply') facts.statuses.add(node.status);
    if (node.kind === 'call') for (const fn of overridesOf(program, node.fn)) include(fn, ({ body }) => body);
    if (node.kind === 'do') include(node.task, ({ effect }) => effect);
    if (node.kind === 'make') include(node.piece, givenCode);
    const conduct = node.kind === 'emit-to' && conductOf(node.subject.type);
    if (conduct) include(conduct, (each) => reactionsOf(each).flatMap(({ body }) => body));
    const changed =
      node.kind === 'list-change' && node.list.kind === 'field'
        ? node.list
        : node.kind === 'set-field' && !node.running && node;
    if (!changed) return;
    facts.assigned.add(changed.field);
    c.markWritten(blockCellOf(c, changed.field) ?? cellOf(c, changed.field));
  };
  include(program.rules, ({ reactions, round = [] }) => [...reactions.flatMap(({ body }) => body), ...round]);
  for (includeWhatIsInPlay(); waiting.length > 0; includeWhatIsInPlay())
    for (let code = waiting.pop(); code; code = waiting.pop()) walk(code, visit);
}

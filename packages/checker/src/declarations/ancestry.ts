import type { Span } from '@fray/parser';
import { MAX_CHAIN } from '../context/agenda.ts';
import { type Context, listed, quote, report } from '../context/context.ts';
import type { Named } from '../program/index.ts';

/**
 * Orders classes or units so that parents come first. Where parents form a loop, or too long a line, one link
 * is reported and taken out; those that lose their parent are `cut`.
 */
export function orderByAncestry<Heir extends Named & { parent: Heir | undefined }>(
  context: Context,
  heirs: Map<Heir, { parentSpan: Span | undefined }>,
): { ordered: Heir[]; cut: Heir[] } {
  const depths = new Map<Heir, number>();
  const cut: Heir[] = [];
  let tooLong = false;
  const cutLink = (heir: Heir, message: string | undefined): void => {
    if (message) report(context, heirs.get(heir)?.parentSpan, message);
    heir.parent = undefined;
    cut.push(heir);
  };

  for (const start of heirs.keys()) {
    const line = new Set<Heir>();
    for (let at: Heir | undefined = start; at && !depths.has(at); at = at.parent) {
      line.add(at);
      if (!at.parent || !line.has(at.parent)) continue;
      const members = [...line];
      const others = members.slice(members.indexOf(at.parent), -1).map((each) => quote(each.name));
      cutLink(
        at,
        `${quote(at.name)} descends from itself${others.length > 0 ? `, through ${listed(others)}` : ''}`,
      );
    }
    for (const heir of [...line].reverse()) {
      if (heir.parent && (depths.get(heir.parent) ?? 0) >= MAX_CHAIN) {
        cutLink(
          heir,
          tooLong
            ? undefined
            : `${quote(heir.name)} has more ancestors than the nesting limit of ${MAX_CHAIN}`,
        );
        tooLong = true;
      }
      depths.set(heir, heir.parent ? (depths.get(heir.parent) ?? 0) + 1 : 0);
    }
  }
  return { ordered: [...depths.keys()], cut };
}

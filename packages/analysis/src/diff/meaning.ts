/** What does not affect a battle: places, messages, and what follows from the rest. */
const IGNORED = new Set(['span', 'type', 'message', 'reads', 'writes']);

/**
 * Checked code as text that is equal when the code is, whatever its layout, comments and `say` lines.
 * A declaration that it refers to stands as its name, and is compared by itself.
 */
export function meaningOf(code: unknown): string {
  return JSON.stringify(code, (key, value: unknown) => {
    if (IGNORED.has(key)) return undefined;
    if (value instanceof Map) return [...value];
    if (Array.isArray(value)) return value.filter((item) => item?.kind !== 'say');
    if (typeof value !== 'object' || value === null || !('name' in value && 'span' in value)) return value;
    // A built-in call and a `record` have a name and a place too, but declare nothing.
    const isCode = 'kind' in value && ['built-in', 'record', 'pick', 'try-pick'].includes(String(value.kind));
    return isCode ? value : value.name;
  });
}

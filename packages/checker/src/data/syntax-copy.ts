/** A copy of a piece of syntax, in which each node is what `replace` gives for it, if that gives anything. */
export function mapSyntax<Tree>(
  tree: Tree,
  replace: (node: object, parent: object | undefined) => object | undefined,
): Tree {
  const copy = (value: unknown, parent: object | undefined): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, parent));
    return (
      replace(value, parent) ??
      Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copy(inner, value)]))
    );
  };
  return copy(tree, undefined) as Tree;
}

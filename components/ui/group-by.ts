/** `Map.groupBy`, which Node 20 lacks when it renders the page, as a list of its entries. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item, index: number) => Key): [Key, Item[]][] {
  const groups = new Map<Key, Item[]>();
  for (const [index, item] of items.entries()) {
    const key = keyOf(item, index);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups];
}

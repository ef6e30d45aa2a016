import { type ComponentType, memo, type ReactNode } from "react";

const groupSize = 16;

type Props<Item> = { items: Item[]; as: ComponentType<{ item: Item }> };

/** Draws a list that changes at its end. React then checks a few groups for each delta, instead of every item. */
export function GrowingList<Item>({ items, as }: Props<Item>): ReactNode {
  const groups: ReactNode[] = [];
  for (let start = 0; start < items.length; start += groupSize) {
    groups.push(<Group key={start} items={items.slice(start, start + groupSize)} as={as} />);
  }
  return groups;
}

const Group = memo(
  function Group<Item>({ items, as: Component }: Props<Item>): ReactNode {
    return byPosition(items, (item, key) => <Component key={key} item={item} />);
  },
  (old, { items }) => old.items.length === items.length && items.every((item, index) => item === old.items[index]),
) as <Item>(props: Props<Item>) => ReactNode;

/** Parts of a text have no identity but their place in it. */
export function byPosition<Item>(items: Item[], draw: (item: Item, key: number) => ReactNode): ReactNode[] {
  return items.map(draw);
}

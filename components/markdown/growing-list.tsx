import { type ComponentType, memo, type ReactNode } from "react";

const groupSize = 16;

type Props<Item> = {
  items: Item[];
  as: ComponentType<{ item: Item }>;
  /** Gives each group a box of its own, which spares the browser's layout and paint as well. Lists and tables allow none. */
  box?: "div" | "span";
};

/** Draws a list that changes at its end. React then checks a few groups for each delta, instead of every item. */
export function GrowingList<Item>({ items, ...rest }: Props<Item>): ReactNode {
  const groups: ReactNode[] = [];
  for (let start = 0; start < items.length; start += groupSize) {
    groups.push(<Group key={start} items={items.slice(start, start + groupSize)} {...rest} />);
  }
  return groups;
}

const Group = memo(
  function Group<Item>({ items, as: Component, box: Box }: Props<Item>): ReactNode {
    const drawn = byPosition(items, (item, key) => <Component key={key} item={item} />);
    return Box ? <Box className="part block">{drawn}</Box> : drawn;
  },
  (old, { items }) => old.items.length === items.length && items.every((item, index) => item === old.items[index]),
) as <Item>(props: Props<Item>) => ReactNode;

/** Parts of a text have no identity but their place in it. */
export function byPosition<Item>(items: Item[], draw: (item: Item, key: number) => ReactNode): ReactNode[] {
  return items.map(draw);
}

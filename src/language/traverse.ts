import type { Check, Checkbook, Group, Item, Use } from './ast.ts';

/** An item in its place: the file that it is written in, and the groups and uses around it, outermost first. */
export interface Placed<Kind extends Item = Item> {
  item: Kind;
  checkbook: Checkbook;
  enclosing: readonly (Group | Use)[];
}

/** Every item of a checkbook and of the files that it uses, in the order in which they run. */
export function itemsOf(root: Checkbook): Placed[] {
  const placed: Placed[] = [];
  const add = (items: readonly Item[], checkbook: Checkbook, enclosing: readonly (Group | Use)[]): void => {
    for (const item of items) {
      placed.push({ item, checkbook, enclosing });
      if (item.type === 'group') add(item.items, checkbook, [...enclosing, item]);
      if (item.type === 'use') for (const used of item.checkbooks) add(used.items, used, [...enclosing, item]);
    }
  };
  add(root.items, root, []);
  return placed;
}

export function checksOf(root: Checkbook): Placed<Check>[] {
  return itemsOf(root).filter((placed): placed is Placed<Check> => placed.item.type === 'check');
}

/** A checkbook and the files that it uses, in the order in which their setups run. */
export function checkbooksOf(root: Checkbook): Checkbook[] {
  const used = (items: readonly Item[]): Checkbook[] =>
    items.flatMap((item) =>
      item.type === 'check' ? [] : item.type === 'group' ? used(item.items) : item.checkbooks.flatMap(checkbooksOf),
    );
  return [root, ...used(root.items)];
}

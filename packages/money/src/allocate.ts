export const least = (left: bigint, right: bigint) => (left < right ? left : right);

export const sumOver = <Item>(items: readonly Item[], amountMinor: (item: Item) => bigint) =>
  items.reduce((total, item) => total + amountMinor(item), 0n);

export interface Part<Item> {
  item: Item;
  amountMinor: bigint;
}

export const totalOf = (parts: readonly { amountMinor: bigint }[]) => sumOver(parts, (part) => part.amountMinor);

/**
 * Spreads an amount over items in proportion to their weights, by largest remainder. A tie goes to the earlier item.
 * While the amount is within the total weight, no part passes its own.
 *
 * @example allocate(100n, [1n, 1n, 1n], (weight) => weight) // parts of 34, 33 and 33
 */
export function allocate<Item>(
  amountMinor: bigint,
  items: readonly Item[],
  weightOf: (item: Item) => bigint,
): Part<Item>[] {
  if (amountMinor === 0n) return items.map((item) => ({ item, amountMinor }));
  const totalWeight = sumOver(items, weightOf);
  if (amountMinor < 0n || totalWeight <= 0n) throw new RangeError("There is nothing to spread the amount over");

  const exact = items.map((item) => ({ item, scaled: amountMinor * weightOf(item) }));
  const leftOver = amountMinor - sumOver(exact, ({ scaled }) => scaled / totalWeight);
  const roundedUp = exact
    .toSorted((left, right) => Number((right.scaled % totalWeight) - (left.scaled % totalWeight)))
    .slice(0, Number(leftOver));
  return exact.map((share) => ({
    item: share.item,
    amountMinor: share.scaled / totalWeight + (roundedUp.includes(share) ? 1n : 0n),
  }));
}

/**
 * Takes an amount from items in their order, as much as each has. The parts fall short if the items do.
 *
 * @example takeInOrder(5n, [3n, 0n, 4n], (has) => has) // parts of 3 and 2
 */
export function takeInOrder<Item>(
  amountMinor: bigint,
  items: readonly Item[],
  has: (item: Item) => bigint,
): Part<Item>[] {
  let wantedMinor = amountMinor;
  return items.flatMap((item) => {
    const takenMinor = least(wantedMinor, has(item));
    if (takenMinor <= 0n) return [];
    wantedMinor -= takenMinor;
    return { item, amountMinor: takenMinor };
  });
}

export const atLeastZero = (amountMinor: bigint) => (amountMinor > 0n ? amountMinor : 0n);

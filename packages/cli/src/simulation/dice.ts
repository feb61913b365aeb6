import { createHash } from "node:crypto";

export interface Dice {
  bytes: (count: number) => Buffer;
  /** From `least` to `most`, both included. */
  between: (least: number, most: number) => number;
  chance: (probability: number) => boolean;
  pick: <const Item>(items: readonly Item[]) => Item;
  /** Dice of their own, so that what one actor throws does not change what another does. */
  fork: () => Dice;
}

/** Every choice of a run comes from here, so a seed is the whole run. */
export function diceFrom(seed: string): Dice {
  let throws = 0;
  const bytes = (count: number) =>
    createHash("shake256", { outputLength: count }).update(`${seed}/${throws++}`).digest();
  const fraction = () => bytes(6).readUIntBE(0, 6) / 2 ** 48;
  const between = (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1));
  return {
    bytes,
    between,
    chance: (probability) => fraction() < probability,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    fork: () => diceFrom(`${seed}/${throws++}`),
  };
}

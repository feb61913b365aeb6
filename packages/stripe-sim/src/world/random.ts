import { createHash } from "node:crypto";
import type { World } from "./world.ts";

type Source = Pick<World, "state" | "seed">;

const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** Each stream counts alone, so that one more request or shuffle does not change the ids of later objects. */
function draw({ state, seed }: Source, stream: string): Buffer {
  const count = (state.counters[stream] ?? 0) + 1;
  state.counters[stream] = count;
  return createHash("sha256").update(`${seed}/${stream}/${count}`).digest();
}

export function newId(source: Source, prefix: string): string {
  const letters = Array.from(draw(source, prefix).subarray(0, 24), (byte) => alphabet[byte % alphabet.length]);
  return `${prefix}_${letters.join("")}`;
}

/** From 0 up to but not including 1. */
export const fraction = (source: Source, stream: string) => draw(source, stream).readUInt32BE() / 2 ** 32;

export function shuffled<Item>(source: Source, items: Item[]): Item[] {
  return items
    .map((item) => ({ item, rank: draw(source, "shuffle").readUInt32BE() }))
    .toSorted((left, right) => left.rank - right.rank)
    .map(({ item }) => item);
}

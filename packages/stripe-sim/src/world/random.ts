import { hash } from "node:crypto";
import type { World } from "./world.ts";

type Source = Pick<World, "state" | "seed">;

const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const idLength = 24;

/** 32 bytes as text, which is cheaper than a Buffer. Each stream counts alone, so that one more request or shuffle does not change the ids of later objects. */
function draw({ state, seed }: Source, stream: string): string {
  const count = (state.counters[stream] ?? 0) + 1;
  state.counters[stream] = count;
  return hash("sha256", `${seed}/${stream}/${count}`, "binary");
}

export function newId(source: Source, prefix: string): string {
  const bytes = draw(source, prefix);
  const parts = [prefix, "_"];
  for (let index = 0; index < idLength; index++) parts.push(alphabet.charAt(bytes.charCodeAt(index) % alphabet.length));
  return parts.join("");
}

/** From 0 up to but not including 1. */
export const fraction = (source: Source, stream: string) =>
  Buffer.from(draw(source, stream), "binary").readUInt32BE() / 2 ** 32;

export function shuffled<Item>(source: Source, items: Item[]): Item[] {
  return items
    .map((item) => ({ item, rank: fraction(source, "shuffle") }))
    .toSorted((left, right) => left.rank - right.rank)
    .map(({ item }) => item);
}

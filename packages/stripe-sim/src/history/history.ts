import type Stripe from "stripe";
import { bisect } from "../world/catalog.ts";
import { fraction } from "../world/random.ts";
import { daySeconds, type World } from "../world/world.ts";

/** What the other integration does at one instant. */
type Step = (world: World) => void;

/** What the steps of one generated history share. */
export interface History {
  seed: string;
  sellers: Stripe.Account[];
  taxRates: Stripe.TaxRate[];
  plan: Stripe.Price;
  /** Below 1 in a short history, so that its refunds and disputes still fall inside it. */
  delayScale: number;
  /** Earliest first. */
  waiting: { at: number; step: Step }[];
}

/** From 0 up to but not including 1. */
export const roll = ({ state }: World, { seed }: History) => fraction({ state, seed }, "history");

export const between = (world: World, history: History, least: number, most: number) =>
  least + Math.floor(roll(world, history) * (most - least + 1));

export const pick = <Item>(world: World, history: History, items: readonly Item[]) =>
  items[between(world, history, 0, items.length - 1)] as Item;

/** The step is dropped if the history ends first. */
export function later(world: World, history: History, [least, most]: [days: number, days: number], step: Step): void {
  const at = world.now + Math.ceil(between(world, history, least * daySeconds, most * daySeconds) * history.delayScale);
  const index = bisect(history.waiting, (other) => other.at > at);
  history.waiting.splice(index, 0, { at, step });
}

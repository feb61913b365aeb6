import type { Money } from "@moneyspine/money";
import type { Runtime } from "../stripe/runtime.ts";
import type { OrderHook } from "./hook.ts";
import type { OrderKinds } from "./kind.ts";
import type { Order } from "./order.ts";

/** What a provider can collect. */
export interface ChargeLimits {
  /** Why this amount cannot be collected, or null if it can. */
  whyNotChargeable(amount: Money): string | null;
  /** The least amount that it is sure to collect and that is at least this one. */
  roundUp(amount: Money): bigint;
  /** It collects and refunds only multiples of this. */
  stepMinor(currency: string): bigint;
}

/** The runtime, with the parts that the composition root hands down to the order pipeline. */
export interface Pipeline extends Runtime {
  kinds: OrderKinds;
  hooks: readonly OrderHook[];
  providers: Record<NonNullable<Order["provider"]>, ChargeLimits>;
}

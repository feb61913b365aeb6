import type { OrderHook } from "../orders/hook.ts";
import type { OrderKinds } from "../orders/kind.ts";
import type { Runtime } from "../stripe/runtime.ts";
import type { CallingProvider, HostedProvider, PaymentProvider } from "./providers/provider.ts";

/** The runtime, with the parts that the composition root hands down to the order pipeline. */
export interface Payments extends Runtime {
  kinds: OrderKinds;
  hooks: readonly OrderHook[];
  providers: { stripe: HostedProvider; savedCard: CallingProvider; manual: PaymentProvider };
  paymentSources: readonly PaymentSource[];
}

/** Knows payments that Stripe collects without an intent of ours. Returns the work that records one, or null. */
export type PaymentSource = (payments: Payments, paymentIntentId: string) => Promise<(() => Promise<void>) | null>;

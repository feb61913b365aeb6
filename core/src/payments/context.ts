import type { Runtime } from "../platform/runtime.ts";
import type { OrderKinds } from "./orders/kind.ts";
import type { Reaction } from "./orders/reaction.ts";
import type { HostedProvider, PaymentProvider } from "./providers/provider.ts";

/** The runtime, with the parts that the composition root hands down to the order pipeline. */
export interface Payments extends Runtime {
  kinds: OrderKinds;
  reactions: readonly Reaction[];
  providers: { stripe: HostedProvider; manual: PaymentProvider };
}

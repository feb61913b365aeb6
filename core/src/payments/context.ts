import type { Pipeline } from "../orders/context.ts";
import type { CallingProvider, PaymentProvider } from "./providers/provider.ts";

/** The order pipeline, with the providers that collect and refund its money. */
export interface Payments extends Pipeline {
  providers: { stripe: CallingProvider; savedCard: CallingProvider; manual: PaymentProvider };
}

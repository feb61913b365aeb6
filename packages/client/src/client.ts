/** `moneyspine/client` */
import { checkCredential } from "./arguments.ts";
import type { Client } from "./method-types.ts";
import { methodsFor } from "./methods.ts";
import { withPayment } from "./payment.ts";
import type { Patience } from "./retry.ts";
import { serviceRoutes } from "./routes.ts";

export { ApiProblem, InexactAmount, NoAnswer } from "./errors.ts";
export type { Client } from "./method-types.ts";
export { InvalidWebhook, verifyWebhook, type WebhookEvent } from "./webhooks.ts";

/**
 * Where the core is, and the key to call it with.
 *
 * @example
 * const options: ClientOptions = { url: "http://core.internal:8781", apiKey, retries: 5 };
 */
export interface ClientOptions extends Patience {
  /** The core's address. */
  url: string;
  apiKey: string;
}

/**
 * A client for a shop's own services.
 *
 * @example
 * const moneyspine = createClient({ url: "http://127.0.0.1:8781", apiKey });
 * const order = await moneyspine.createOrder({ body: { currency: "EUR", lines: [{ sku: "poster" }] } });
 * for await (const paid of moneyspine.listOrders.all({ query: { state: "paid" } })) console.log(paid.id);
 */
export function createClient({ apiKey, ...options }: ClientOptions): Client {
  checkCredential("apiKey", apiKey);
  return withPayment(methodsFor(serviceRoutes, { ...options, credential: () => apiKey }) as Client);
}

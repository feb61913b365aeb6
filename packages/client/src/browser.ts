/** `moneyspine/browser` */
import { checkCredential } from "./arguments.ts";
import type { BrowserClient } from "./method-types.ts";
import { methodsFor } from "./methods.ts";
import { withPayment } from "./payment.ts";
import type { Patience } from "./retry.ts";
import { browserRoutes } from "./routes.ts";

export { ApiProblem, InexactAmount, NoAnswer } from "./errors.ts";
export type { BrowserClient } from "./method-types.ts";

/**
 * Where the Worker is, and how to get the customer's token.
 *
 * @example
 * const options: BrowserClientOptions = { url: "https://pay.example.com", token: () => token, timeoutSeconds: 10 };
 */
export interface BrowserClientOptions extends Patience {
  /** The Worker's address. */
  url: string;
  /** Asked before every attempt, so it may keep a token and renew it when it likes. */
  token: () => string | Promise<string>;
}

/**
 * A client for a checkout page, which acts as the token's holder.
 *
 * @example
 * const buyer = createBrowserClient({ url: "https://pay.example.com", token: () => session.getToken() });
 * const checkout = await buyer.openCheckout({ body: { currency: "EUR", lines: [{ sku: "poster" }] } });
 */
export function createBrowserClient({ token, ...options }: BrowserClientOptions): BrowserClient {
  if (typeof token !== "function") throw new TypeError("token must be a function that returns a customer's token");
  const credential = async () => checkCredential("What token() returns", await token());
  return withPayment(methodsFor(browserRoutes, { ...options, credential }) as BrowserClient);
}

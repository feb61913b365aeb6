/** `moneyspine/testing` */
import { runStack } from "./stack-process.ts";

/**
 * How a test stack differs from the default.
 *
 * @example
 * const options: TestStackOptions = { origins: ["http://localhost:3000"], settings: { LOG_LEVEL: "debug" } };
 */
export interface TestStackOptions {
  /** The origins of your own pages, which may then call the Worker and be returned to after paying. */
  origins?: string[];
  /** Settings for the core. None is taken from this process's environment. */
  settings?: Record<string, string>;
}

/** The answer of `payOrder`. */
type Payable = { payment_url: string | null };

/**
 * A running stack.
 *
 * @example
 * await stack.pay(order, { method: "delayed" });
 * await stack.stripe("finishDelayed", { sessionId: stack.sessionOf(order), outcome: "failed" });
 */
export interface TestStack {
  coreUrl: string;
  edgeUrl: string;
  databaseUrl: string;
  /** Has the scope `all`. */
  apiKey: string;
  /** The core's and the Worker's log, until the stack stops. */
  logPath: string;
  /** Pays on an order's payment page, as its buyer would, and waits until Stripe's webhooks have been answered. */
  pay(order: Payable, options?: { method?: "card" | "delayed" }): Promise<void>;
  /** The id of the Checkout Session behind an order's payment page. */
  sessionOf(order: Payable): string;
  /** Runs one of the simulator's controls, with its arguments by name, and returns its answer. */
  stripe(control: string, fields?: Record<string, unknown>): Promise<unknown>;
  /** Stops everything and deletes its data. */
  stop(): Promise<void>;
}

/**
 * Starts PostgreSQL, the core, the Worker and a simulated Stripe on free loopback ports, with empty books.
 *
 * @example
 * const stack = await startTestStack({ origins: ["http://localhost:3000"] });
 * after(() => stack.stop());
 * const moneyspine = createClient({ url: stack.coreUrl, apiKey: stack.apiKey });
 */
export async function startTestStack({ origins = [], settings = {} }: TestStackOptions = {}): Promise<TestStack> {
  if ("STRIPE_SECRET_KEY" in settings) {
    throw new TypeError("settings.STRIPE_SECRET_KEY cannot be given: a test stack talks only to the simulator");
  }
  const allowed = { ALLOWED_ORIGINS: origins.join(), RETURN_URL_ORIGINS: origins.join() };
  const { addresses, logPath, stop } = await runStack({ ...allowed, ...settings });
  const { coreUrl, edgeUrl, databaseUrl, apiKey, stripeUrl, stripeKey } = addresses;

  const stripe: TestStack["stripe"] = async (control, fields = {}) => {
    const response = await fetch(`${stripeUrl}/_sim/${encodeURIComponent(control)}`, {
      method: "POST",
      headers: { authorization: `Bearer ${stripeKey}` },
      body: JSON.stringify(fields),
    });
    if (!response.ok) throw new Error(`The simulator refused ${control}: ${await response.text()}`);
    return response.json();
  };
  const pay: TestStack["pay"] = async (order, options) => {
    await stripe("pay", { ...options, sessionId: sessionOf(order) });
    await stripe("deliver");
  };
  return { coreUrl, edgeUrl, databaseUrl, apiKey, logPath, pay, sessionOf, stripe, stop };
}

function sessionOf(order: Payable): string {
  const sessionId = order.payment_url?.match(/cs_\w+/)?.[0];
  if (!sessionId) throw new TypeError("The order has no payment page. Pass the answer of payOrder.");
  return sessionId;
}

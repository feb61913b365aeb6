import type { Environment } from "@moneyspine/core";

/** The key of the sandbox to test against, or undefined for the simulator. The suite charges cards, so no other will do. */
export function sandboxKey({ STRIPE_SANDBOX_KEY: key }: Environment): string | undefined {
  if (!key) return undefined;
  if (/^[sr]k_test_\w+$/.test(key)) return key;
  const fault = /^[sr]k_live_/.test(key) ? "is a live key" : "is not a secret Stripe key";
  throw new Error(`STRIPE_SANDBOX_KEY: ${fault}. The contract suite takes only a sandbox's sk_test_ or rk_test_ key.`);
}

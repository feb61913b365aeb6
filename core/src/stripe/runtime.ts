import type { ConfiguredStore } from "../platform/store.ts";
import type { StripeClient } from "./client.ts";
import type { Installation } from "./installation.ts";

/** A started core: its store, its settings, and the Stripe account that the two were found to share. */
export interface Runtime extends ConfiguredStore {
  stripe: StripeClient;
  installation: Installation;
}

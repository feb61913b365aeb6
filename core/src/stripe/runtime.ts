import type { Stripe } from "stripe";
import type { Settings } from "../platform/config/settings.ts";
import type { Store } from "../platform/store.ts";
import type { Installation } from "./installation.ts";

/** A started core: its store, its settings, and the Stripe account that the two were found to share. */
export interface Runtime extends Store {
  settings: Settings;
  stripe: Stripe;
  installation: Installation;
}

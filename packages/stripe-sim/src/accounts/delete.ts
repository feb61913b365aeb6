import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import type { World } from "../world/world.ts";
import { connectedBalance } from "./balance.ts";
import { accessibleAccount, revokeAccess } from "./standing.ts";

/** A test account can always be deleted. A live one must be empty, and its losses the platform's. */
export function deleteAccount(world: World, accountId: string): Stripe.DeletedAccount {
  const { id, controller } = accessibleAccount(world, accountId);
  if (world.livemode && controller?.losses?.payments === "stripe") {
    throw invalid(`${id} cannot be deleted, because Stripe is responsible for its negative balances.`);
  }
  if (world.livemode && Object.values(connectedBalance(world, id)).some((amount) => amount !== 0)) {
    throw invalid(`${id} cannot be deleted until all its balances are zero.`);
  }
  revokeAccess(world, id);
  return { id, object: "account", deleted: true };
}

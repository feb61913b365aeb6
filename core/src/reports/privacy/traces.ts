import { commerceIdsOfCustomer } from "../../commerce/personal-data.ts";
import { orderIdsOfCustomer } from "../../orders/personal-data.ts";
import { paymentIdsOfCustomer } from "../../payments/personal-data.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { collectIds } from "../../platform/database/search.ts";
import { ownIdsOfCustomer } from "../../platform/personal-data.ts";

/** Every id, ours or Stripe's, that stands for a customer or for something of theirs. */
export const idsOf = (db: Queries, customerId: string): Promise<string[]> =>
  collectIds(db, [
    ...ownIdsOfCustomer(customerId),
    ...orderIdsOfCustomer(customerId),
    ...paymentIdsOfCustomer(customerId),
    ...commerceIdsOfCustomer(customerId),
  ]);

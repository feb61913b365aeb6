import { Refusal } from "@moneyspine/contract";
import { liveBillingSubscriptions, openBillingSessions } from "../../commerce/personal-data.ts";
import { unpaidOrders } from "../../orders/personal-data.ts";
import { paymentsOwedBack } from "../../payments/personal-data.ts";
import { readCustomer } from "../../platform/customers/customer.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { undeliveredWebhooks } from "../../platform/webhooks/personal-data.ts";
import { undecidedDisputesOf, unfinishedRefunds } from "../../refunds/personal-data.ts";
import { unprocessedEvents } from "../../sync/inbox/personal-data.ts";
import { currenciesWithCreditOrDebt } from "../../wallet/personal-data.ts";

/** Afterwards nobody can be reached, so nothing may still be owed or on its way. */
export async function assertNothingOpen(
  tx: Tx,
  id: string,
  { ids, rawEvents }: { ids: string[]; rawEvents: string[] },
): Promise<void> {
  const customer = await readCustomer(tx, id);
  // Credit that came after an erasure has its notice, and is no reason to keep Stripe's later events.
  const currencies = customer.erasedAt ? [] : await currenciesWithCreditOrDebt(tx, customer);
  const open = {
    "unpaid orders": await unpaidOrders(tx, id),
    "money owed on payments": await paymentsOwedBack(tx, id),
    "unfinished refunds": await unfinishedRefunds(tx, id),
    "undecided disputes": await undecidedDisputesOf(tx, id),
    "credit or debt": currencies,
    "Stripe Billing subscriptions": await liveBillingSubscriptions(tx, id),
    "open Stripe pages": await openBillingSessions(tx, id),
    "unprocessed Stripe events": await unprocessedEvents(tx, rawEvents),
    "undelivered webhooks": await undeliveredWebhooks(tx, [...ids, ...rawEvents]),
  };
  const named = Object.entries(open).flatMap(([what, found]) =>
    found.length > 0 ? `${what} (${found.slice(0, 5).join(", ")})` : [],
  );
  if (named.length > 0) throw new Refusal("customer_in_use", `The customer still has ${named.join("; ")}.`);
}

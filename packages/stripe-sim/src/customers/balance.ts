import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { newId } from "../world/random.ts";
import { get, insert, where, type World } from "../world/world.ts";
import { liveCustomer } from "./delete.ts";
import { updateCustomer } from "./update.ts";

export function setCustomerBalance(world: World, customerId: string, balance: number): Stripe.Customer {
  const customer = get(world, "customer", customerId);
  updateCustomer(world, customer, { balance });
  return customer;
}

interface Adjustment {
  amount: number;
  currency: string;
  description?: string | undefined;
  metadata?: Stripe.Metadata | undefined;
}

/** A positive amount is added to what the customer's next invoice asks for. */
export function adjustCustomerBalance(
  world: World,
  { amount, currency, description, metadata }: Adjustment,
  customerId: string,
): Stripe.CustomerBalanceTransaction {
  const customer = liveCustomer(world, customerId);
  assertBillableIn(world, customer, currency);
  updateCustomer(world, customer, { balance: customer.balance + amount, currency });
  return insert(world, "customer_balance_transaction", {
    id: newId(world, "cbtxn"),
    object: "customer_balance_transaction",
    amount,
    checkout_session: null,
    created: world.now,
    credit_note: null,
    currency,
    customer: customerId,
    customer_account: null,
    description: description ?? null,
    ending_balance: customer.balance,
    invoice: null,
    livemode: world.livemode,
    metadata: metadata ?? {},
    type: "adjustment",
  });
}

/** A customer has one balance, so everything that may draw on it must be in one currency. */
export function assertBillableIn(world: World, customer: Stripe.Customer, currency: string): void {
  if (!customer.currency || customer.currency === currency) return;
  const isSubscribed = where(world, "subscription", "customer", customer.id).some(
    ({ status }) => status !== "canceled",
  );
  const hasDraft = where(world, "invoice", "customer", customer.id).some(
    (invoice) => invoice.status === "draft" && invoice.auto_advance,
  );
  if (isSubscribed || hasDraft || customer.balance !== 0) {
    throw invalid(`You cannot combine currencies on a single customer. This one is billed in ${customer.currency}.`);
  }
}

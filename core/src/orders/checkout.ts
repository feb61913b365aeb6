import { Refusal } from "@moneyspine/contract";
import { Quote, selection as selectionSchema, type Selection } from "@moneyspine/contract/api";
import { checkouts, customers } from "@moneyspine/db";
import { and, eq, type SQL } from "drizzle-orm";
import { addSeconds, daySeconds } from "../platform/clock.ts";
import { ensureCustomer, lockCustomer, type Customer } from "../platform/customers/customer.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { asWritten } from "../platform/json.ts";
import type { Pipeline } from "./context.ts";
import { readOrder, type Order } from "./order.ts";
import { placeOrder } from "./place.ts";
import { priceSelection, totalMinor } from "./price.ts";
import { lineView, quoteView } from "./view.ts";

export type Checkout = typeof checkouts.$inferSelect & { customer: Customer };

/** `where` may name columns of `checkouts` and `customers`. */
export async function readCheckout(db: Queries, where: SQL | undefined): Promise<Checkout> {
  const [row] = await db
    .select({ checkout: checkouts, customer: customers })
    .from(checkouts)
    .innerJoin(customers, eq(customers.id, checkouts.customerId))
    .where(where);
  if (!row) throw new Refusal("not_found", "There is no such checkout.");
  return { ...row.checkout, customer: row.customer };
}

/** Quotes a selection and keeps it, in place of the customer's open one. It reserves nothing. */
export async function openCheckout(
  pipeline: Pipeline,
  tx: Tx,
  externalId: string,
  selection: Selection,
  { fromBrowser }: Pick<Checkout, "fromBrowser">,
): Promise<Checkout> {
  const customer = await ensureCustomer(tx, externalId);
  lockCustomer(tx, customer.id);
  const quote = quoteView(await priceSelection(pipeline, tx, selection, customer), lineView);

  await tx
    .update(checkouts)
    .set({ state: "replaced" })
    .where(and(eq(checkouts.customerId, customer.id), eq(checkouts.state, "open")));
  const opened = await tx
    .insert(checkouts)
    .values({
      id: tx.newId("chk"),
      customerId: customer.id,
      state: "open",
      fromBrowser,
      selection: asWritten(selection),
      quote: asWritten(quote),
      expiresAt: addSeconds(tx.now, daySeconds),
      createdAt: tx.now,
    })
    .returning();
  return { ...one(opened), customer };
}

/** Places the checkout's order, or returns the one that it has. */
export async function confirmCheckout(pipeline: Pipeline, tx: Tx, where: SQL | undefined): Promise<Order> {
  lockCustomer(tx, (await readCheckout(tx, where)).customerId);
  const checkout = await readCheckout(tx, where);
  if (checkout.orderId) return readOrder(tx, checkout.orderId);
  if (checkout.state !== "open") throw new Refusal("checkout_closed", "A newer checkout has replaced this one.");
  if (checkout.expiresAt <= tx.now) throw new Refusal("checkout_closed", "The checkout has expired.");

  const quotedMinor = Quote.parse(checkout.quote).total_minor;
  const order = await placeOrder(pipeline, tx, {
    customer: checkout.customer,
    key: `checkout:${checkout.id}`,
    selection: selectionSchema.parse(checkout.selection),
    fromBrowser: checkout.fromBrowser,
    quotedMinor,
    // Less than was quoted is fine: a prorated price falls by the second.
    assertAcceptable(priced) {
      if (totalMinor(priced) > quotedMinor)
        throw new Refusal(
          "price_changed",
          `The total is now ${totalMinor(priced)}, not ${quotedMinor}. Open a new checkout.`,
        );
    },
  });
  await tx.update(checkouts).set({ state: "confirmed", orderId: order.id }).where(eq(checkouts.id, checkout.id));
  return order;
}

/** Quotes a locked customer's open checkout again, with another promotion code or none. */
export async function setCheckoutCode(
  pipeline: Pipeline,
  tx: Tx,
  customer: Customer,
  code: string | null,
): Promise<Checkout> {
  const checkout = await readCheckout(tx, and(eq(checkouts.customerId, customer.id), eq(checkouts.state, "open")));
  const selection = { ...selectionSchema.parse(checkout.selection), promotion_code: code ?? undefined };
  const changes = {
    selection: asWritten(selection),
    quote: asWritten(quoteView(await priceSelection(pipeline, tx, selection, customer), lineView)),
  };
  await tx.update(checkouts).set(changes).where(eq(checkouts.id, checkout.id));
  return { ...checkout, ...changes };
}

import { Refusal } from "@moneyspine/contract";
import type { Selection } from "@moneyspine/contract/api";
import { orderLines, orders } from "@moneyspine/db";
import { and, count, eq, inArray } from "drizzle-orm";
import { addSeconds } from "../../platform/clock.ts";
import { lockCustomer, type Customer } from "../../platform/customers/customer.ts";
import { one } from "../../platform/database/pool.ts";
import { lockName, type Tx } from "../../platform/database/transaction.ts";
import { fingerprint } from "../../platform/json.ts";
import type { Payments } from "../context.ts";
import { forEachKind } from "./kind.ts";
import { readOrders, type Order } from "./order.ts";
import { priceSelection, totalMinor, type Priced } from "./price.ts";
import { settleOrder } from "./settle.ts";

export interface Placing {
  /** Null for a guest. */
  customer: Customer | null;
  /** Starts with where it came from, so that one channel's keys cannot collide with another's. */
  key: `${"service" | "guest" | "checkout"}:${string}`;
  selection: Selection;
  /** The total that the buyer agreed to, if they were shown one. */
  agreedTotalMinor?: bigint;
}

/** Prices, records and reserves an order. One that costs nothing settles at once. */
export async function placeOrder(payments: Payments, tx: Tx, placing: Placing): Promise<Order> {
  const { customer, key, selection, agreedTotalMinor } = placing;
  await (customer ? lockCustomer(tx, customer.id) : lockName(tx, key));

  const requestHash = fingerprint(selection);
  const sameKey = and(eq(orders.idempotencyKey, key), customer ? eq(orders.customerId, customer.id) : undefined);
  const [earlier] = await readOrders(tx, sameKey, 1);
  if (earlier && earlier.requestHash !== requestHash) throw new Refusal("idempotency_key_reused");
  if (earlier) return earlier;

  const priced = await priceSelection(payments, tx, selection);
  if (agreedTotalMinor !== undefined && agreedTotalMinor !== totalMinor(priced)) {
    throw new Refusal(
      "price_changed",
      `The total is now ${totalMinor(priced)}, not ${agreedTotalMinor}. Open a new checkout.`,
    );
  }
  if (customer && totalMinor(priced) > 0n)
    await assertRoomForPending(tx, customer, payments.settings.MAX_PENDING_ORDERS);

  const order = await insertOrder(payments, tx, { ...placing, requestHash }, priced);
  await forEachKind(payments.kinds, order, (kind, lines) => kind.reserve(tx, order, lines));
  return order.externalMinor === 0n ? settleOrder(payments.kinds, tx, order, null) : order;
}

async function assertRoomForPending(tx: Tx, customer: Customer, limit: number): Promise<void> {
  const unpaid = and(eq(orders.customerId, customer.id), inArray(orders.state, ["pending", "processing"]));
  if (one(await tx.select({ orders: count() }).from(orders).where(unpaid)).orders >= limit) {
    throw new Refusal("too_many_pending_orders", `The customer has ${limit} unpaid orders. Pay or cancel one first.`);
  }
}

async function insertOrder(
  { settings }: Payments,
  tx: Tx,
  { customer, key, selection, requestHash }: Placing & { requestHash: string },
  { lines, ...amounts }: Priced,
): Promise<Order> {
  const { buyer } = selection;
  const row = one(
    await tx
      .insert(orders)
      .values({
        id: tx.newId("ord"),
        customerId: customer?.id,
        idempotencyKey: key,
        requestHash,
        state: "pending",
        ...amounts,
        lineCount: lines.length,
        walletMinor: 0n,
        externalMinor: totalMinor(amounts),
        reference: selection.reference,
        metadata: selection.metadata ?? {},
        buyerEmail: buyer.email ?? customer?.email,
        buyerCountry: buyer.country,
        buyerVatId: buyer.vat_id,
        buyerLocale: buyer.locale ?? customer?.locale,
        consentText: selection.consent_text ?? settings.CONSENT_TEXT,
        createInvoice: selection.create_invoice ?? settings.CREATE_INVOICES,
        allowDelayedPayment: selection.allow_delayed_payment ?? settings.ALLOW_DELAYED_PAYMENTS,
        expiresAt: addSeconds(tx.now, selection.expires_in_seconds ?? settings.ORDER_EXPIRY_SECONDS),
        createdAt: tx.now,
        updatedAt: tx.now,
      })
      .returning(),
  );
  await tx.insert(orderLines).values(lines.map((line) => ({ ...line, orderId: row.id })));
  return { ...row, customerExternalId: customer?.externalId ?? null, lines };
}

import { Refusal } from "@moneyspine/contract";
import { maxOrderWindowSeconds } from "@moneyspine/contract/api";
import { orderLines, orders } from "@moneyspine/db";
import { and, count, eq, inArray } from "drizzle-orm";
import { addSeconds, daySeconds } from "../platform/clock.ts";
import type { Settings } from "../platform/config/settings.ts";
import { lockCustomer, type Customer } from "../platform/customers/customer.ts";
import { one } from "../platform/database/pool.ts";
import { prepared, type Given } from "../platform/database/prepared.ts";
import { appendRow, insertRow } from "../platform/database/rows.ts";
import { lockName, type Tx } from "../platform/database/transaction.ts";
import { fingerprint } from "../platform/json.ts";
import { readMaintenance } from "../platform/maintenance/maintenance.ts";
import { assertWritable } from "../stripe/read-only.ts";
import type { Pipeline } from "./context.ts";
import { recipientOf } from "./invoicing.ts";
import { forEachKind, type OrderRequest } from "./kind.ts";
import { readOrder, type Order } from "./order.ts";
import { priceSelection, type Priced } from "./price.ts";
import { settleOrder } from "./settle.ts";
import { reserveOrder } from "./transition.ts";

export interface PlacementRequest {
  /** Null for a guest. */
  customer: Customer | null;
  /** Starts with where it came from, so that one channel's keys cannot collide with another's. */
  key: `${"service" | "guest" | "checkout" | "top_up" | "browser" | "renewal" | "cart" | "gift"}:${string}`;
  selection: OrderRequest;
  /** A browser chose the lines, so the order is held to the limits on what one buyer can take. */
  fromBrowser?: boolean;
  /** The total that the buyer was shown for this selection. */
  quotedMinor?: bigint;
  /** Refuses a price that is beyond what the buyer agreed to. */
  assertAcceptable?: (priced: Priced) => void;
  /** For an order that we place ourselves, and that stays open longer than a buyer's may. */
  windowSeconds?: number;
}

/** Prices, records and reserves an order. One that leaves nothing to collect settles at once. */
export async function placeOrder(pipeline: Pipeline, tx: Tx, placement: PlacementRequest): Promise<Order> {
  const { customer, key, selection } = placement;
  if (customer) lockCustomer(tx, customer.id);
  else lockName(tx, key);

  const requestHash = fingerprint(selection);
  const [[earlier], maintenance, [unpaid]] = await Promise.all([
    customer ? underOwnKey(tx, { key, customerId: customer.id }) : underGuestKey(tx, { key }),
    readMaintenance(tx),
    customer ? countUnpaid(tx, { customerId: customer.id }) : [],
  ]);
  if (earlier && earlier.requestHash !== requestHash) throw new Refusal("idempotency_key_reused");
  if (earlier) return readOrder(tx, earlier.id);

  if (maintenance.reason !== null) throw new Refusal("maintenance", maintenance.reason);
  await assertWritable(pipeline, tx);
  const priced = await priceSelection(pipeline, tx, selection, customer, placement.quotedMinor);
  placement.assertAcceptable?.(priced);
  const limit = pipeline.settings.MAX_PENDING_ORDERS;
  if (unpaid && unpaid.orders >= limit && priced.externalMinor > 0n)
    throw new Refusal("too_many_pending_orders", `The customer has ${limit} unpaid orders. Pay or cancel one first.`);

  const order = await insertOrder(pipeline, tx, { ...placement, requestHash }, priced);
  await reserveOrder(pipeline, tx, order);
  if (order.fromBrowser)
    await forEachKind(pipeline.kinds, order.lines, async (kind, lines) => kind.assertWithinLimits?.(tx, order, lines));
  if (order.externalMinor === 0n) return settleOrder(pipeline, tx, order, null);
  for (const hook of pipeline.hooks) await hook.awaitsPayment?.(tx, order);
  return order;
}

const placed = { id: orders.id, requestHash: orders.requestHash };

const underOwnKey = prepared((db, { key, customerId }: Given<"key" | "customerId">) =>
  db
    .select(placed)
    .from(orders)
    .where(and(eq(orders.idempotencyKey, key), eq(orders.customerId, customerId))),
);

/** A guest's order is still found once it has been attached to a customer. */
const underGuestKey = prepared((db, { key }: Given<"key">) =>
  db.select(placed).from(orders).where(eq(orders.idempotencyKey, key)),
);

const countUnpaid = prepared((db, { customerId }: Given<"customerId">) =>
  db
    .select({ orders: count() })
    .from(orders)
    .where(and(eq(orders.customerId, customerId), inArray(orders.state, ["pending", "processing"]))),
);

async function insertOrder(
  { settings, kinds }: Pipeline,
  tx: Tx,
  {
    customer,
    key,
    selection: asked,
    requestHash,
    fromBrowser,
    windowSeconds,
  }: PlacementRequest & { requestHash: string },
  { lines, invoiced, ...amounts }: Priced & { invoiced: boolean },
): Promise<Order> {
  const selection = { ...kinds[one(lines).kind].orderDefaults, ...asked };
  const { buyer } = selection;
  const recipient = await recipientOf(buyer, customer, { invoiced, lines });
  const id = tx.newId("ord");
  const inserting = insertRow(tx, orders, {
    id,
    customerId: customer?.id,
    idempotencyKey: key,
    requestHash,
    fromBrowser,
    state: "pending",
    ...amounts,
    lineCount: lines.length,
    provider: selection.provider,
    promotionCode: selection.promotion_code,
    reference: selection.reference,
    metadata: selection.metadata ?? {},
    buyerEmail: buyer.email ?? customer?.email,
    buyerCountry: buyer.country,
    ...recipient,
    invoiced,
    buyerLocale: buyer.locale ?? customer?.locale,
    consentText: selection.consent_text ?? settings.CONSENT_TEXT,
    // Two invoices for one sale would each make its tax due.
    createInvoice: selection.create_invoice ?? (settings.CREATE_INVOICES && !invoiced),
    allowDelayedPayment: selection.allow_delayed_payment ?? settings.ALLOW_DELAYED_PAYMENTS,
    expiresAt: addSeconds(tx.now, windowSeconds ?? buyersWindowSeconds(settings, selection)),
    createdAt: tx.now,
    updatedAt: tx.now,
  });
  for (const line of lines) appendRow(tx, orderLines, { ...line, orderId: id });
  return { ...(await inserting), customerExternalId: customer?.externalId ?? null, lines };
}

function buyersWindowSeconds(settings: Settings, { provider, expires_in_seconds: asked }: OrderRequest): number {
  if (provider === "manual") return asked ?? settings.BANK_TRANSFER_DAYS * daySeconds;
  if (asked !== undefined && asked > maxOrderWindowSeconds) {
    throw Refusal.ofField(
      "invalid_request",
      "expires_in_seconds",
      `can be at most ${maxOrderWindowSeconds} for a payment at Stripe`,
    );
  }
  return asked ?? settings.ORDER_EXPIRY_SECONDS;
}

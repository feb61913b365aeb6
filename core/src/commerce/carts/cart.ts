import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { cartSelection } from "@moneyspine/contract/api";
import { carts } from "@moneyspine/db";
import { and, desc, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import type { OrderHook } from "../../orders/hook.ts";
import type { OrderRequest } from "../../orders/kind.ts";
import { placeOrder } from "../../orders/place.ts";
import { priceSelection, totalMinor } from "../../orders/price.ts";
import { buyerLineView, quoteView } from "../../orders/view.ts";
import type { Payments } from "../../payments/context.ts";
import { addSeconds, daySeconds, hourSeconds } from "../../platform/clock.ts";
import { lockCustomer, readCustomer, type Customer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { insertRow, updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { rowJob } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { asWritten } from "../../platform/json.ts";

export type Cart = typeof carts.$inferSelect;

const lifeSeconds = 30 * daySeconds;
const sweepSeconds = hourSeconds;

const openCartOf = (customerId: string) => and(eq(carts.customerId, customerId), eq(carts.state, "open"));
const wantedBy = (selection: unknown): OrderRequest => ({
  ...cartSelection.parse(selection),
  use_wallet: true,
  provider: "stripe",
});

const updateCart = async (tx: Tx, id: string, changes: Partial<Cart>) => updateRow(tx, carts, id, changes);

export async function latestCart(db: Queries, customerId: string | undefined): Promise<Cart> {
  const [cart] = await db
    .select()
    .from(carts)
    .where(eq(carts.customerId, customerId ?? ""))
    .orderBy(desc(eq(carts.state, "open")), desc(carts.id))
    .limit(1);
  if (!cart) throw new Refusal("not_found", "The customer has no cart.");
  return cart;
}

/** Keeps a locked customer's choices, and of the price only the total that they have now seen. */
export async function saveCart(
  payments: Payments,
  tx: Tx,
  customer: Customer,
  { consent_text: consentText, ...choices }: z.output<typeof api.saveCart.body>,
  fromBrowser: boolean,
) {
  const selection = asWritten(choices);
  const priced = await priceSelection(payments, tx, wantedBy(selection), customer);
  const expiresAt = addSeconds(tx.now, lifeSeconds);
  await tx.update(carts).set({ state: "discarded" }).where(openCartOf(customer.id));
  const row = {
    id: tx.newId("crt"),
    customerId: customer.id,
    selection,
    currency: priced.currency,
    seenTotalMinor: totalMinor(priced),
    consentText,
    fromBrowser,
  };
  const cart = await insertRow(tx, carts, {
    ...row,
    state: "open",
    checkAt: consentText ? tx.now : expiresAt,
    expiresAt,
    createdAt: tx.now,
  });
  return { ...cartView(cart), quote: quoteView(priced, buyerLineView) };
}

/** The one way in which a cart is bought, whoever asks. The customer is locked, and the order's key is the cart's id. */
export async function buyCart(
  payments: Payments,
  tx: Tx,
  customer: Customer,
  cart: Cart,
  mostMinor = cart.seenTotalMinor,
): Promise<Cart> {
  if (cart.state === "purchased") return cart;
  if (cart.state !== "open" || cart.expiresAt <= tx.now)
    throw new Refusal("checkout_closed", "The cart was discarded or has expired.");
  const order = await placeOrder(payments, tx, {
    customer,
    key: `cart:${cart.id}`,
    selection: wantedBy(cart.selection),
    fromBrowser: cart.fromBrowser,
    quotedMinor: mostMinor,
    assertAcceptable(priced) {
      if (totalMinor(priced) > mostMinor)
        throw new Refusal("price_changed", `The total is now ${totalMinor(priced)}, not ${mostMinor}.`);
      if (priced.externalMinor > 0n) throw new Refusal("wallet_insufficient", "The wallet does not cover the cart.");
    },
  });
  return updateCart(tx, cart.id, { state: "purchased", orderId: order.id, lastRefusal: null });
}

export const discardCart = (tx: Tx, cart: Cart) =>
  cart.state === "open" ? updateCart(tx, cart.id, { state: "discarded" }) : cart;

/** New credit only wakes the cart. Buying it here could fail the settlement of the money that brought the credit. */
export const cartHook: OrderHook = {
  async settled(tx, _order, legs) {
    const wallet = legs.find((leg) => leg.type === "customer_wallet");
    if (wallet?.ownerId)
      await tx
        .update(carts)
        .set({ checkAt: tx.now })
        .where(and(openCartOf(wallet.ownerId), isNotNull(carts.consentText)));
  },
};

export function cartsJob(payments: Payments): Job {
  const { db, clock, transact } = payments;

  async function tryCart(tx: Tx, id: string, customerId: string): Promise<void> {
    lockCustomer(tx, customerId);
    const [cart] = await tx
      .select()
      .from(carts)
      .where(and(eq(carts.id, id), eq(carts.state, "open")));
    if (cart && cart.expiresAt <= tx.now) await updateCart(tx, id, { state: "expired" });
    else if (cart?.consentText) await buyCart(payments, tx, await readCustomer(tx, customerId), cart);
  }

  const rows = { name: "buy_carts", id: carts.id, dueAt: [carts.checkAt], among: eq(carts.state, "open") };
  return rowJob(payments, 2, rows, async (id) => {
    // Put off before it is tried, so that one which cannot be funded waits for the next sweep.
    const { customerId } = await updateRow(db, carts, id, { checkAt: addSeconds(clock.now(), sweepSeconds) });
    await transact((tx) => tryCart(tx, id, customerId)).catch(async (error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      await db
        .update(carts)
        .set({ lastRefusal: error.code })
        .where(and(eq(carts.id, id), eq(carts.state, "open")));
    });
  });
}

export const cartView = (cart: Cart) => ({
  id: cart.id,
  state: cart.state,
  currency: cart.currency,
  lines: cartSelection.parse(cart.selection).lines,
  seen_total_minor: cart.seenTotalMinor,
  buys_itself: cart.consentText !== null,
  last_refusal: cart.lastRefusal,
  order_id: cart.orderId,
  expires_at: cart.expiresAt,
});

import * as api from "@moneyspine/contract/api";
import { sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { exportChoices, exportReferralCode } from "../../commerce/personal-data.ts";
import { readSubscriptions } from "../../commerce/subscriptions/subscription.ts";
import { exportInvoices } from "../../invoices/read.ts";
import { exportTickets } from "../../marketplace/tickets/personal-data.ts";
import { exportCheckouts, exportOrders, guestOrdersOf, ordersOf } from "../../orders/personal-data.ts";
import { audit } from "../../platform/audit/record.ts";
import { customerAt } from "../../platform/customers/customer.ts";
import { customerView } from "../../platform/customers/routes.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { exportRefunds } from "../../refunds/personal-data.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { exportEvents } from "../../sync/inbox/personal-data.ts";
import { exportWallets } from "../../wallet/personal-data.ts";
import { guestOrdersOfCustomer, idsOf, idsOfOrders, requireGuestOrders } from "./traces.ts";

type CustomerExport = z.output<typeof api.CustomerExport>;
type GuestExport = z.output<typeof api.GuestExport>;

/** A customer's rows are few, and all of them are wanted. */
const unlimited = 1_000_000;

export async function exportCustomer(runtime: Runtime, externalId: string, actor: string): Promise<CustomerExport> {
  const exported = await runtime.snapshot(async (tx) => {
    const customer = await customerAt(tx, { external_id: externalId });
    const { id } = customer;
    const own = sql`(${ordersOf(id)} UNION ALL ${guestOrdersOfCustomer(customer)})`;
    return {
      exported_at: tx.now,
      customer: customerView(customer),
      ...(await exportPurchases(runtime, tx, own)),
      subscriptions: (await readSubscriptions(tx, id, tx.now)).map(({ view }) => view),
      ...(await exportWallets(tx, customer, unlimited)),
      ...(await exportChoices(tx, id)),
      checkouts: await exportCheckouts(tx, id),
      referral_code: await exportReferralCode(tx, id),
      // By id alone: an event that only shares an email address may be somebody else's.
      stripe_events: await exportEvents(tx, await idsOf(tx, id, own)),
    };
  });
  await runtime.transact((tx) => audit(tx, { actor, action: "customer.exported", subjectId: exported.customer.id }));
  return exported;
}

export async function exportGuest(runtime: Runtime, email: string, actor: string): Promise<GuestExport> {
  const own = guestOrdersOf([email]);
  const { orderIds, ...exported } = await runtime.snapshot(async (tx) => ({
    orderIds: await requireGuestOrders(tx, email),
    exported_at: tx.now,
    ...(await exportPurchases(runtime, tx, own)),
    stripe_events: await exportEvents(tx, await idsOfOrders(tx, own)),
  }));
  // The audit trail outlives an erasure, so it names the orders and not the address.
  await runtime.transact(async (tx) => {
    for (const subjectId of orderIds) await audit(tx, { actor, action: "guest.exported", subjectId });
  });
  return exported;
}

const exportPurchases = async (runtime: Runtime, db: Queries, own: SQL) => ({
  orders: await exportOrders(runtime, db, own, unlimited),
  ...(await exportRefunds(db, own)),
  invoices: await exportInvoices(db, own),
  tickets: await exportTickets(db, own, unlimited),
});

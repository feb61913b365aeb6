import * as api from "@moneyspine/contract/api";
import { z } from "zod";
import { exportChoices, exportReferralCode } from "../../commerce/personal-data.ts";
import { readSubscriptions } from "../../commerce/subscriptions/subscription.ts";
import { exportTickets } from "../../marketplace/tickets/personal-data.ts";
import { exportCheckouts, exportOrders } from "../../orders/personal-data.ts";
import { audit } from "../../platform/audit/record.ts";
import { customerAt } from "../../platform/customers/customer.ts";
import { customerView } from "../../platform/customers/routes.ts";
import { exportRefunds } from "../../refunds/personal-data.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { exportEvents } from "../../sync/inbox/personal-data.ts";
import { exportWallets } from "../../wallet/personal-data.ts";
import { idsOf } from "./traces.ts";

type CustomerExport = z.output<typeof api.CustomerExport>;

/** A customer's rows are few, and all of them are wanted. */
const unlimited = 1_000_000;

export async function exportCustomer(runtime: Runtime, externalId: string, actor: string): Promise<CustomerExport> {
  const exported = await runtime.snapshot(async (tx) => {
    const customer = await customerAt(tx, { external_id: externalId });
    const { id } = customer;
    return {
      exported_at: tx.now,
      customer: customerView(customer),
      orders: await exportOrders(runtime, tx, id, unlimited),
      ...(await exportRefunds(tx, id)),
      tickets: await exportTickets(tx, id, unlimited),
      subscriptions: (await readSubscriptions(tx, id, tx.now)).map(({ view }) => view),
      ...(await exportWallets(tx, customer, unlimited)),
      ...(await exportChoices(tx, id)),
      checkouts: await exportCheckouts(tx, id),
      referral_code: await exportReferralCode(tx, id),
      // By id alone: an event that only shares an email address may be somebody else's.
      stripe_events: await exportEvents(tx, await idsOf(tx, id)),
    };
  });
  await runtime.transact((tx) => audit(tx, { actor, action: "customer.exported", subjectId: exported.customer.id }));
  return exported;
}

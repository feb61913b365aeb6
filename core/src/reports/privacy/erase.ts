import { sql } from "drizzle-orm";
import { eraseCardAndCodes, eraseChoices } from "../../commerce/personal-data.ts";
import { attachOrder } from "../../orders/attach.ts";
import { buyerEmailsOf, eraseCheckouts, eraseFromOrders } from "../../orders/personal-data.ts";
import { eraseFromPayments } from "../../payments/personal-data.ts";
import { audit } from "../../platform/audit/record.ts";
import { customerAt, ensureCustomer, lockCustomer, type Customer } from "../../platform/customers/customer.ts";
import { customerView } from "../../platform/customers/routes.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { eraseIdentity, eraseStoredAnswers } from "../../platform/personal-data.ts";
import { eraseFromWebhooks } from "../../platform/webhooks/personal-data.ts";
import { eraseEventBodies, eventsMentioning } from "../../sync/inbox/personal-data.ts";
import { assertNothingOpen } from "./open-business.ts";
import { guestOrdersOfCustomer, idsOf, orderIdsIn, requireGuestOrders } from "./traces.ts";

interface Operator {
  actor: string;
  reason: string;
}

/**
 * Removes what says who a customer is, and keeps what the books and the tax office need. It can be run again on the
 * `external_id` that it leaves, for events that Stripe has sent since.
 */
export async function eraseCustomer(tx: Tx, externalId: string, operator: Operator) {
  const customer = await customerAt(tx, { external_id: externalId });
  lockCustomer(tx, customer.id);
  return erase(tx, customer, await orderIdsIn(tx, guestOrdersOfCustomer(customer)), operator);
}

/** A guest becomes a customer in order to be erased, so that all that protects an erased customer protects them. */
export async function eraseGuest(tx: Tx, email: string, operator: Operator) {
  const orderIds = await requireGuestOrders(tx, email);
  return erase(tx, await ensureCustomer(tx, tx.newId("guest")), orderIds, operator);
}

async function erase(tx: Tx, customer: Customer, guestOrderIds: string[], operator: Operator) {
  // Every body that is still kept is searched, which on a large installation outlasts the usual limit.
  await tx.execute(sql`SET LOCAL statement_timeout = '10min'`);
  const { id } = customer;
  for (const orderId of guestOrderIds) await attachOrder(tx, orderId, customer.externalId, operator.actor);
  const ids = await idsOf(tx, id);
  const emails = [customer.email ?? [], await buyerEmailsOf(tx, id)].flat();
  const rawEvents = await eventsMentioning(tx, [...ids, ...emails]);
  await assertNothingOpen(tx, id, { ids, rawEvents });

  // Rows are locked in the order of these calls.
  await eraseEventBodies(tx, rawEvents);
  await eraseFromWebhooks(tx, ids);
  await eraseStoredAnswers(tx, customer, ids);
  await eraseFromOrders(tx, id);
  await eraseFromPayments(tx, id);
  await eraseChoices(tx, id);
  await eraseCheckouts(tx, id);
  await eraseCardAndCodes(tx, id);
  await audit(tx, { ...operator, action: "customer.erased", subjectId: id });
  return customerView(await eraseIdentity(tx, customer));
}

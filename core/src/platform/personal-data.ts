import { problemDocument, Refusal } from "@moneyspine/contract";
import { consoleTokens, customers, idempotencyKeys, leases } from "@moneyspine/db";
import { lt, or, sql } from "drizzle-orm";
import type { Customer } from "./customers/customer.ts";
import { mentionsId } from "./database/mentions.ts";
import type { RetentionRule } from "./database/retention.ts";
import { updateRow } from "./database/rows.ts";
import type { Tx } from "./database/transaction.ts";
import { toJson } from "./json.ts";

export const ownIdsOfCustomer = (customerId: string) => [
  sql`SELECT ARRAY[id, stripe_customer_id] FROM customers WHERE id = ${customerId}`,
];

/** A stored answer becomes a refusal and is not deleted, so that a late repeat of its request does not run again. */
export async function eraseStoredAnswers(tx: Tx, { externalId }: Customer, ids: string[]): Promise<void> {
  const { responseBody } = idempotencyKeys;
  const gone = new Refusal("not_found", "The customer has been erased.");
  await tx
    .update(idempotencyKeys)
    .set({ responseStatus: gone.status, responseBody: problemDocument(gone) })
    .where(or(mentionsId(responseBody, ids), sql`strpos(${responseBody}, ${`"customer":${toJson(externalId)}`}) > 0`));
}

export const eraseIdentity = (tx: Tx, { id, erasedAt }: Customer): Promise<Customer> =>
  updateRow(tx, customers, id, {
    externalId: `erased:${id}`,
    email: null,
    locale: null,
    billingDetails: null,
    stripeCustomerId: null,
    erasedAt: erasedAt ?? tx.now,
  });

export const platformRetention: RetentionRule[] = [
  { table: idempotencyKeys, days: 7, isOlder: (cutoff) => lt(idempotencyKeys.createdAt, cutoff) },
  { table: leases, days: 1, isOlder: (cutoff) => lt(leases.expiresAt, cutoff) },
  { table: consoleTokens, days: 0, isOlder: (cutoff) => lt(consoleTokens.expiresAt, cutoff) },
];

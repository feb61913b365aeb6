import { Refusal } from "@moneyspine/contract";
import { customers } from "@moneyspine/db";
import { and, eq, isNull, sql, type SQLWrapper } from "drizzle-orm";
import { idsWhere } from "../database/paging.ts";
import { one, type Queries } from "../database/pool.ts";
import { prepared, type Given } from "../database/prepared.ts";
import { readRow, updateRow } from "../database/rows.ts";
import { lockName, type Tx } from "../database/transaction.ts";
import { databaseError } from "../failures.ts";

export type Customer = typeof customers.$inferSelect;

const byExternalId = prepared((db, { externalId }: Given<"externalId">) =>
  db.select().from(customers).where(eq(customers.externalId, externalId)),
);

export async function findCustomer(db: Queries, externalId: string): Promise<Customer | undefined> {
  const [customer] = await byExternalId(db, { externalId });
  return customer;
}

/** The customer that a path names. */
export async function customerAt(db: Queries, { external_id: externalId }: { external_id: string }): Promise<Customer> {
  const customer = await findCustomer(db, externalId);
  if (!customer) throw new Refusal("not_found", "There is no such customer.");
  return customer;
}

/** Finds the customer or makes them: a shop never has to announce its users. */
export async function ensureCustomer(tx: Tx, externalId: string): Promise<Customer> {
  const known = await findCustomer(tx, externalId);
  if (known) return known;
  await tx
    .insert(customers)
    .values({ id: tx.newId("cst"), externalId, createdAt: tx.now })
    .onConflictDoNothing({ target: customers.externalId });
  return one(await byExternalId(tx, { externalId }));
}

/** Puts all changes to one customer's orders and money in single file. Taken before any order is locked. */
export function lockCustomer(tx: Tx, customerId: string): void {
  // guard: customer-lock
  lockName(tx, customerId);
}

type Details = Partial<Pick<Customer, "email" | "locale" | "billingDetails" | "stripeCustomerId">>;

/** A detail that is undefined keeps its value. */
export async function saveCustomer(tx: Tx, externalId: string, details: Details): Promise<Customer> {
  const customer = await ensureCustomer(tx, externalId);
  if (Object.values(details).every((value) => value === undefined)) return customer;
  try {
    return await updateRow(tx, customers, customer.id, details);
  } catch (error) {
    if (databaseError(error)?.constraint !== "customers_stripe_customer_id_unique") throw error;
    throw Refusal.ofField("already_linked", "stripe_customer_id", "belongs to another customer");
  }
}

/** For a row that names a customer, or a guest with null. News that comes late must not bring back what was erased. */
export const isNotErased = (customerId: SQLWrapper) =>
  sql`NOT EXISTS (SELECT FROM ${customers} WHERE ${customers.id} = ${customerId} AND ${customers.erasedAt} IS NOT NULL)`;

export function readCustomer(db: Queries, id: string): Promise<Customer> {
  return readRow(db, customers, id);
}

export const isErased = async (db: Queries, id: string) => (await readCustomer(db, id)).erasedAt !== null;

/** Remembers the customer that Stripe made for one of ours, unless either is linked already. */
export async function linkStripeCustomer(tx: Tx, id: string, stripeCustomerId: string): Promise<void> {
  const taken = await idsWhere(tx, customers.id, eq(customers.stripeCustomerId, stripeCustomerId));
  if (taken.length === 0)
    await tx
      .update(customers)
      .set({ stripeCustomerId })
      .where(and(eq(customers.id, id), isNull(customers.stripeCustomerId), isNull(customers.erasedAt)));
}

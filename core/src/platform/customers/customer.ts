import { Refusal } from "@moneyspine/contract";
import { customers } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { one, type Queries } from "../database/pool.ts";
import { lockName, type Tx } from "../database/transaction.ts";
import { databaseError } from "../failures.ts";

export type Customer = typeof customers.$inferSelect;

export async function findCustomer(db: Queries, externalId: string): Promise<Customer | undefined> {
  const [customer] = await db.select().from(customers).where(eq(customers.externalId, externalId));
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
  return one(await tx.select().from(customers).where(eq(customers.externalId, externalId)));
}

/** Puts all changes to one customer's orders and money in single file. Taken before any order is locked. */
export async function lockCustomer(tx: Tx, customerId: string): Promise<void> {
  await lockName(tx, customerId);
}

type Details = Partial<Pick<Customer, "email" | "locale" | "stripeCustomerId">>;

/** A detail that is undefined keeps its value. */
export async function saveCustomer(tx: Tx, externalId: string, details: Details): Promise<Customer> {
  const customer = await ensureCustomer(tx, externalId);
  if (Object.values(details).every((value) => value === undefined)) return customer;
  try {
    return one(await tx.update(customers).set(details).where(eq(customers.id, customer.id)).returning());
  } catch (error) {
    if (databaseError(error)?.constraint !== "customers_stripe_customer_id_unique") throw error;
    throw Refusal.ofField("already_linked", "stripe_customer_id", "belongs to another customer");
  }
}

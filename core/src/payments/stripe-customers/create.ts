import { stripeCustomerRequests } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { linkStripeCustomer, readCustomer } from "../../platform/customers/customer.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { passRefusalOn } from "../../platform/failures.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { customerParams, customerWrite } from "../../stripe/customers.ts";
import { isForbidden } from "../../stripe/permissions.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { resumeWrite, sendWrite } from "../../stripe/write.ts";

const keyed = ({ customerId, attemptedAt }: typeof stripeCustomerRequests.$inferSelect) => ({
  key: `${customerId}:customer:${attemptedAt.getTime()}`,
  attemptedAt,
});

/**
 * The customer's one Stripe customer, made now if there is none. Null for an erased customer, or if the key may not make
 * one: Checkout then makes its own, so that a missing permission stops no sale.
 */
export async function ensureStripeCustomer(runtime: Runtime, customerId: string): Promise<string | null> {
  const { db, clock } = runtime;
  const own = eq(stripeCustomerRequests.customerId, customerId);
  const dropRequest = (tx: Tx) => tx.delete(stripeCustomerRequests).where(own);

  return withLeasedTransactions(runtime, `stripe_customer:${customerId}`, async (transact) => {
    const customer = await readCustomer(db, customerId);
    if (customer.stripeCustomerId || customer.erasedAt) return customer.stripeCustomerId;

    async function sendFirst() {
      const row = { customerId, request: customerParams(runtime, customer), attemptedAt: clock.now() };
      await transact((tx) =>
        tx
          .insert(stripeCustomerRequests)
          .values(row)
          .onConflictDoUpdate({ target: stripeCustomerRequests.customerId, set: row }),
      );
      return sendWrite(customerWrite(runtime, customerId, row.request), keyed(row));
    }
    const [earlier] = await db.select().from(stripeCustomerRequests).where(own);
    const resumed =
      earlier &&
      (await resumeWrite(clock, customerWrite(runtime, customerId, earlier.request), keyed(earlier), () => true));
    const outcome = resumed && resumed.status !== "lapsed" ? resumed : await sendFirst();

    if (outcome.status !== "done") {
      if (outcome.status !== "unknown") await transact(dropRequest);
      return passRefusalOn(outcome.error);
    }
    return transact(async (tx) => {
      await linkStripeCustomer(tx, customerId, outcome.object);
      await dropRequest(tx);
      return (await readCustomer(tx, customerId)).stripeCustomerId;
    });
  }).catch((error: unknown) => {
    if (isForbidden(error)) return null;
    throw error;
  });
}

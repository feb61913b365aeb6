import { customers, savedCards } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { lockCustomer } from "../../platform/customers/customer.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { isRefusedAsDeleted } from "../../stripe/customers.ts";
import type { Runtime } from "../../stripe/runtime.ts";

/**
 * For the failure of a call that named a Stripe customer. If that one was deleted at Stripe, it is forgotten with its
 * saved card, an operator is told, and the answer is true: the call can be made again without it.
 */
export async function forgetIfDeleted(
  runtime: Runtime,
  error: unknown,
  { id, stripeCustomerId }: { id: string | null; stripeCustomerId: string | null },
): Promise<boolean> {
  if (!id || !stripeCustomerId || !(await isRefusedAsDeleted(runtime, error, stripeCustomerId))) return false;
  await runtime.transact(async (tx) => {
    lockCustomer(tx, id);
    await tx
      .update(customers)
      .set({ stripeCustomerId: null })
      .where(and(eq(customers.id, id), eq(customers.stripeCustomerId, stripeCustomerId)));
    await tx
      .delete(savedCards)
      .where(and(eq(savedCards.customerId, id), eq(savedCards.stripeCustomerId, stripeCustomerId)));
    const message = `Stripe no longer has ${stripeCustomerId}, nor its cards, subscriptions and balance. ${id} gets a new Stripe customer in its place.`;
    await raiseNotice(tx, "stripe_customer_deleted", id, message);
  });
  return true;
}

import { Refusal } from "@moneyspine/contract";
import { returnUrls } from "@moneyspine/contract/api";
import { billingSessions, savedCards } from "@moneyspine/db";
import { and, eq, isNotNull, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Payments } from "../../payments/context.ts";
import { ensureStripeCustomer } from "../../payments/stripe-customers/create.ts";
import { forgetIfDeleted } from "../../payments/stripe-customers/deleted.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { linkStripeCustomer, lockCustomer, readCustomer, type Customer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import { passRefusalOn } from "../../platform/failures.ts";
import { billingSessionParams } from "../../stripe/session-params.ts";
import { createSession, readBillingSession } from "../../stripe/sessions.ts";
import { syncSubscription } from "./sync.ts";

export type BillingSession = typeof billingSessions.$inferSelect;

const pollSeconds = 15 * minuteSeconds;

interface SessionRequest {
  customerId: string;
  urls: z.output<typeof returnUrls>;
  /** The price to subscribe to. Without one, the session saves a card. */
  price?: string;
  taxRate?: string | undefined;
}

/** Opens a session. Its address is given out only once `commit` has recorded it, so one that is cut off is never paid. */
export async function openBillingSession(
  payments: Payments,
  request: SessionRequest,
  commit = payments.transact,
): Promise<string> {
  async function tryAsLinked() {
    await ensureStripeCustomer(payments, request.customerId);
    const customer = await readCustomer(payments.db, request.customerId);
    return startSession(payments, customer, request).catch(async (error: unknown) =>
      (await forgetIfDeleted(payments, error, customer)) ? undefined : passRefusalOn(error),
    );
  }
  const session = (await tryAsLinked()) ?? (await tryAsLinked());
  if (!session) throw new Refusal("provider_refused", "The customer was deleted at Stripe as soon as it was made.");
  await commit((tx) =>
    tx
      .update(billingSessions)
      .set({ stripeSessionId: session.reference, checkAt: addSeconds(tx.now, pollSeconds) })
      .where(eq(billingSessions.id, session.id)),
  );
  return session.url ?? "";
}

async function startSession(payments: Payments, customer: Customer, { urls, price, taxRate }: SessionRequest) {
  const id = payments.newId("bls");
  const request = billingSessionParams(payments, { sessionId: id, urls, customer, price, taxRate });
  await payments.db.insert(billingSessions).values({
    id,
    customerId: customer.id,
    purpose: price ? "subscribe" : "save_card",
    request,
    createdAt: payments.clock.now(),
  });
  return { id, ...(await createSession(payments, request, id)) };
}

export async function syncBillingSession(
  payments: Payments,
  row: BillingSession,
  commit = payments.transact,
): Promise<void> {
  const { id, customerId } = row;
  const {
    isOpen,
    subscriptionId: stripeSubscriptionId,
    card,
  } = await readBillingSession(payments, row.stripeSessionId ?? "");

  const finish: Transact = (effects) =>
    commit(async (tx) => {
      const result = await effects(tx);
      const checkAt = isOpen ? addSeconds(tx.now, pollSeconds) : null;
      await tx
        .update(billingSessions)
        .set({ checkAt, ...(stripeSubscriptionId && { stripeSubscriptionId }) })
        .where(eq(billingSessions.id, id));
      return result;
    });
  if (stripeSubscriptionId) return syncSubscription(payments, stripeSubscriptionId, customerId, finish);

  await finish(async (tx) => {
    if (!card) return;
    lockCustomer(tx, customerId);
    if ((await readCustomer(tx, customerId)).erasedAt) return;
    const set = { ...card, sessionId: id };
    await tx
      .insert(savedCards)
      .values({ customerId, ...set })
      .onConflictDoUpdate({ target: savedCards.customerId, set, setWhere: lt(savedCards.sessionId, id) });
    await linkStripeCustomer(tx, customerId, card.stripeCustomerId);
  });
}

export const openSessions = (db: Queries, where: SQL | undefined) =>
  db
    .select()
    .from(billingSessions)
    .where(and(isNotNull(billingSessions.checkAt), where))
    .orderBy(billingSessions.checkAt)
    .limit(100);

import { paymentAttempts } from "@moneyspine/db";
import { and, eq, inArray, or, type SQL } from "drizzle-orm";
import { liveStates, type KnownAttempt } from "../../payments/attempts/attempt.ts";
import { syncFromEvent } from "../../payments/attempts/sync.ts";
import type { Payments } from "../../payments/context.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { findPaymentIntent } from "../../stripe/payment-intents.ts";
import { attemptClaimedBySession, sessionOfPaymentIntent } from "../../stripe/sessions.ts";
import type { EventHandler } from "../inbox/handler.ts";

/** Leads from a session or a PaymentIntent to the attempt of ours that it belongs to, and syncs that. */
export function paymentEventHandlers(payments: Payments): EventHandler[] {
  const handler = (
    objectType: string,
    changes: string[],
    findAttempt: (payments: Payments, objectId: string) => Promise<KnownAttempt | null>,
  ): EventHandler => ({
    objectType,
    eventTypes: changes.map((change) => `${objectType}.${change}`),
    async recognize(objectId) {
      const attempt = await findAttempt(payments, objectId);
      return attempt && ((event) => syncFromEvent(payments, attempt, event));
    },
  });
  return [
    {
      ...handler(
        "checkout.session",
        ["completed", "async_payment_succeeded", "async_payment_failed", "expired"],
        ofSession,
      ),
      unsettled: () =>
        idsWhere(
          payments.db,
          paymentAttempts.providerReference,
          and(eq(paymentAttempts.provider, "stripe"), inArray(paymentAttempts.state, liveStates)),
        ),
    },
    handler("payment_intent", ["succeeded", "payment_failed"], attemptOfPaymentIntent),
  ];
}

const stored = (db: Queries, where: SQL | undefined) =>
  db
    .select()
    .from(paymentAttempts)
    .where(and(eq(paymentAttempts.provider, "stripe"), where));

const byReference = prepared((db, { id }: Given<"id">) => stored(db, eq(paymentAttempts.providerReference, id)));

async function ofSession(payments: Payments, id: string): Promise<KnownAttempt | null> {
  const [attempt] = await byReference(payments.db, { id });
  if (attempt) return { ...attempt, providerReference: id };
  return byMetadata(payments, { id, attemptId: await attemptClaimedBySession(payments, id), offSession: false });
}

export async function attemptOfPaymentIntent(payments: Payments, id: string): Promise<KnownAttempt | null> {
  const [attempt] = await stored(payments.db, eq(paymentAttempts.providerPaymentId, id));
  if (attempt?.providerReference) return { ...attempt, providerReference: attempt.providerReference };

  // Asked for first, because a list filtered by an id that Stripe does not know may be refused rather than empty.
  const payment = await findPaymentIntent(payments, id);
  if (!payment) return null;
  const offSession = await byMetadata(payments, { id, attemptId: payment.claimedAttemptId, offSession: true });
  if (offSession) return offSession;

  const sessionId = await sessionOfPaymentIntent(payments, id);
  return sessionId ? ofSession(payments, sessionId) : null;
}

/** Anyone with the account's key can copy metadata. So it counts only while the row it names still lacks its answer. */
async function byMetadata(
  payments: Payments,
  made: { id: string; attemptId: string | null; offSession: boolean },
): Promise<KnownAttempt | null> {
  const { attemptId } = made;
  if (!attemptId) return null;
  const unanswered = inArray(paymentAttempts.state, ["creating", "abandoned"]);
  const answeredMeanwhile = eq(paymentAttempts.providerReference, made.id);
  const makesThis = eq(paymentAttempts.offSession, made.offSession);
  const [attempt] = await stored(
    payments.db,
    and(eq(paymentAttempts.id, attemptId), makesThis, or(unanswered, answeredMeanwhile)),
  );
  return attempt && (attempt.providerReference ?? made.id) === made.id
    ? { ...attempt, providerReference: made.id }
    : null;
}

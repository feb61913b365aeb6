import { paymentIntents } from "@moneyspine/db";
import { and, eq, inArray, or, type SQL } from "drizzle-orm";
import type { Stripe } from "stripe";
import { liveStates, type KnownIntent } from "../../payments/attempts/attempt.ts";
import { syncFromEvent } from "../../payments/attempts/sync.ts";
import type { Payments } from "../../payments/context.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { findAtStripe } from "../../stripe/client.ts";
import { claimedRow } from "../../stripe/metadata.ts";
import type { EventHandler } from "../inbox/handler.ts";

/** Leads from a session or a PaymentIntent to the intent of ours that it belongs to, and syncs that. */
export function paymentEventHandlers(payments: Payments): EventHandler[] {
  const handler = (
    objectType: string,
    changes: string[],
    findIntent: (payments: Payments, objectId: string) => Promise<KnownIntent | null>,
  ): EventHandler => ({
    objectType,
    eventTypes: changes.map((change) => `${objectType}.${change}`),
    async recognize(objectId) {
      const intent = await findIntent(payments, objectId);
      return intent && ((cause) => syncFromEvent(payments, intent, cause));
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
          paymentIntents.providerReference,
          and(eq(paymentIntents.provider, "stripe"), inArray(paymentIntents.state, liveStates)),
        ),
    },
    handler("payment_intent", ["succeeded", "payment_failed"], intentOfPayment),
  ];
}

const stored = (db: Queries, where: SQL | undefined) =>
  db
    .select()
    .from(paymentIntents)
    .where(and(eq(paymentIntents.provider, "stripe"), where));

const byReference = prepared((db, { id }: Given<"id">) => stored(db, eq(paymentIntents.providerReference, id)));

async function ofSession(payments: Payments, id: string): Promise<KnownIntent | null> {
  const [intent] = await byReference(payments.db, { id });
  if (intent) return { ...intent, providerReference: id };
  return byMetadata(payments, await findAtStripe(payments.stripe.v1.checkout.sessions.retrieve(id)));
}

export async function intentOfPayment(payments: Payments, id: string): Promise<KnownIntent | null> {
  const [intent] = await stored(payments.db, eq(paymentIntents.providerPaymentId, id));
  if (intent?.providerReference) return { ...intent, providerReference: intent.providerReference };

  const { stripe } = payments;
  // Asked for first, because a list filtered by an id that Stripe does not know may be refused rather than empty.
  const payment = await findAtStripe(stripe.v1.paymentIntents.retrieve(id));
  if (!payment) return null;
  const unattended = await byMetadata(payments, payment);
  if (unattended) return unattended;

  const sessions = await findAtStripe(stripe.v1.checkout.sessions.list({ payment_intent: id, limit: 1 }));
  const session = sessions?.data[0];
  return session ? ofSession(payments, session.id) : null;
}

/** Anyone with the account's key can copy metadata. So it counts only while the row it names still lacks its answer. */
async function byMetadata(
  payments: Payments,
  made: Stripe.Checkout.Session | Stripe.PaymentIntent | null,
): Promise<KnownIntent | null> {
  const intentId = made && claimedRow(payments.installation.id, made, "intent");
  if (!intentId) return null;
  const unanswered = inArray(paymentIntents.state, ["creating", "abandoned"]);
  const answeredMeanwhile = eq(paymentIntents.providerReference, made.id);
  const makesThis = eq(paymentIntents.offSession, made.object === "payment_intent");
  const [intent] = await stored(
    payments.db,
    and(eq(paymentIntents.id, intentId), makesThis, or(unanswered, answeredMeanwhile)),
  );
  return intent && (intent.providerReference ?? made.id) === made.id ? { ...intent, providerReference: made.id } : null;
}

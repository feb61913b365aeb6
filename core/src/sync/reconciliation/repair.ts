import * as api from "@moneyspine/contract/api";
import { balanceTransactions, refunds } from "@moneyspine/db";
import type { Money } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { bookTo, inTransitSeconds, lockBalanceTransactions } from "../../clearing/book.ts";
import { openClearing } from "../../clearing/breaks.ts";
import { paymentOfCharge } from "../../orders/payment.ts";
import { unixSeconds } from "../../platform/clock.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { describeError, isOutage } from "../../platform/failures.ts";
import { findRefund } from "../../refunds/refund.ts";
import type { EventHandler } from "../inbox/handler.ts";
import type { Inbox } from "../inbox/process.ts";
import { findLost } from "../restore/recover.ts";

const objectTypeByPrefix: Partial<Record<string, string>> = {
  ch: "charge",
  py: "charge",
  re: "refund",
  pyr: "refund",
  du: "dispute",
  dp: "dispute",
  tr: "transfer",
  fee: "application_fee",
};

type Break = z.output<typeof api.Break>;

/** Called after each object, with whether that put something right. */
type Step = (repaired: boolean) => Promise<void>;

/** Does for an object what its lost event would have done. A failure is that object's alone, unless it is an outage. */
async function revisit(
  inbox: Inbox,
  handler: EventHandler | undefined,
  objectId: string,
): Promise<{ ours: boolean; failure?: string }> {
  try {
    const apply = await handler?.recognize(objectId, null);
    await apply?.({ eventId: null, commit: inbox.transact });
    return { ours: Boolean(apply) };
  } catch (error) {
    if (isOutage(error)) throw error;
    inbox.log.warn({ error, subject_id: objectId }, "could not be repaired");
    return { ours: true, failure: describeError(error) };
  }
}

/** Reads again what can change without moving Stripe's balance: an open session, an inquiry, a pending refund. */
export async function refreshUnsettled(inbox: Inbox, since: Date, step: Step): Promise<Break[]> {
  const breaks: Break[] = [];
  const currency = inbox.installation.defaultCurrency ?? "XXX";
  for (const handler of inbox.handlers) {
    for (const id of new Set(await handler.unsettled?.(since))) {
      const { failure } = await revisit(inbox, handler, id);
      if (failure)
        breaks.push({ kind: "unreadable", object_id: id, currency, amount_minor: 0n, age_seconds: 0, detail: failure });
      await step(false);
    }
  }
  return breaks;
}

/** Takes up each object that is open in clearing. Ours is read again, another app's goes to suspense. */
export async function settleClearing(inbox: Inbox, step: Step): Promise<{ breaks: Break[]; inTransit: Money[] }> {
  const { db, clock } = inbox;
  const breaks: Break[] = [];
  const inTransit: Money[] = [];

  const queue = [...new Set((await openClearing(db)).map((item) => item.objectId))];
  const firstRound = queue.length;
  for (const [position, objectId] of queue.entries()) {
    const objectType = objectTypeByPrefix[objectId.slice(0, objectId.indexOf("_"))];
    const { ours, failure } = await revisit(
      inbox,
      inbox.handlers.find((handler) => handler.objectType === objectType),
      objectId,
    );
    // It may wait for an object that comes later, as a transfer does for its charge.
    if (failure && position < firstRound) {
      queue.push(objectId);
      continue;
    }
    const lost = ours && !failure ? undefined : await findLost(inbox, objectId);
    if (!failure) await inbox.transact((tx) => assignOwner(tx, objectId, ours ? "ours" : lost ? "lost" : "foreign"));

    const left = await openClearing(db, objectId);
    // Stripe books a bank debit when it is submitted, days before it is a payment.
    const isOnItsWay = ours && objectType === "charge" && !(await paymentOfCharge(db, objectId));
    for (const { amountMinor, currency, since, seenAtStripe } of left) {
      const ageSeconds = ageOf(since, clock.now());
      if (!failure && (isOnItsWay || (!seenAtStripe && ageSeconds < inTransitSeconds)))
        inTransit.push({ amountMinor, currency });
      else {
        const detail =
          failure ??
          (lost
            ? `It belongs to ${lost.orderId ?? "something"} that a restore lost. Classify it.`
            : await explainUnmatched(db, objectType, objectId, seenAtStripe));
        breaks.push({
          kind: lost ? "lost" : "unmatched",
          object_id: objectId,
          currency,
          amount_minor: amountMinor,
          age_seconds: ageSeconds,
          detail,
        });
      }
    }
    await step(ours && left.length === 0);
  }
  return { breaks, inTransit };
}

async function explainUnmatched(db: Queries, objectType: string | undefined, objectId: string, seenAtStripe: boolean) {
  if (!seenAtStripe) return "Stripe has no balance transaction for it.";
  return objectType === "refund" && !(await findRefund(db, eq(refunds.providerRefundId, objectId)))
    ? "It refunds a charge that was never booked as a payment, such as a bank debit that bounced first. Write it off."
    : "Our amount and Stripe's differ.";
}

export const ageOf = (time: Date, now: Date) => Math.max(0, unixSeconds(now) - unixSeconds(time));

/** What was taken for foreign can turn out to be ours, and then comes back from wherever it was put. */
async function assignOwner(tx: Tx, objectId: string, owner: "ours" | "lost" | "foreign"): Promise<void> {
  for (const row of await lockBalanceTransactions(tx, eq(balanceTransactions.objectId, objectId))) {
    // The import takes its own postings back.
    if (row.bookedTo === "imported") continue;
    if (owner === "ours") await bookTo(tx, row, null);
    else if (owner === "foreign" && row.bookedTo === null) await bookTo(tx, row, "suspense", row.occurredAt);
  }
}

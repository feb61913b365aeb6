import { paymentAttempts } from "@moneyspine/db";
import { readOrder } from "../../orders/order.ts";
import { addSeconds } from "../../platform/clock.ts";
import { insertRow } from "../../platform/database/rows.ts";
import { Outage } from "../../platform/failures.ts";
import { ProviderRefusal } from "../../stripe/client.ts";
import { savedCardParams, type SavedCard } from "../../stripe/payment-intents.ts";
import type { Payments } from "../context.ts";
import {
  attemptsOf,
  markForClosing,
  payableStates,
  unfinishedAfterSeconds,
  updateAttempt,
  withOrderLease,
} from "./attempt.ts";
import { finishAttempt } from "./close.ts";
import { syncAttempt } from "./sync.ts";

export type ChargeOutcome = "paid" | "card_declined" | "authentication_required";

/** Tries a saved card on an order, after settling whatever was tried before. A decline leaves the order pending. */
export function chargeSavedCard(payments: Payments, orderId: string, card: SavedCard): Promise<ChargeOutcome> {
  const { db, installation, providers } = payments;
  return withOrderLease(payments, orderId, async (underLease) => {
    const earlier = await underLease(async (tx) => {
      const [attempt] = await attemptsOf(tx, orderId, payableStates);
      return attempt && markForClosing(tx, attempt, attempt.closeReason ?? "replaced");
    });
    if (earlier) await finishAttempt(payments, underLease, earlier);

    const attempt = await underLease(async (tx, order) => {
      if (order.state !== "pending") return undefined;
      const id = tx.newId("int");
      const row = {
        id,
        orderId,
        provider: "stripe",
        offSession: true,
        idempotencyKey: `${id}:open`,
        request: savedCardParams(installation.id, id, order, card),
      } as const;
      // The close reason is what keeps the order open if this try comes to nothing.
      const status = {
        state: "creating",
        closeReason: "replaced",
        checkAt: addSeconds(tx.now, unfinishedAfterSeconds),
        createdAt: tx.now,
      } as const;
      return insertRow(tx, paymentAttempts, { ...row, ...status });
    });

    if (attempt) {
      try {
        const { reference } = await providers.savedCard.open(attempt.request, attempt.idempotencyKey);
        await syncAttempt(payments, underLease, { ...attempt, providerReference: reference });
      } catch (error) {
        if (!(error instanceof ProviderRefusal) || error.status === 404) throw error;
        await underLease((tx) => updateAttempt(tx, attempt.id, { state: "refused", checkAt: null }));
        return error.code === "authentication_required" ? error.code : "card_declined";
      }
    }
    const { state } = await readOrder(db, orderId);
    if (state === "processing") throw new Outage(`The charge for ${orderId} has not ended yet`);
    return state === "paid" ? state : "card_declined";
  });
}

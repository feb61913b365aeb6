import { Refusal } from "@moneyspine/contract";
import { manualDecisions, paymentAttempts } from "@moneyspine/db";
import { money, sumOver, type Money } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { lockOrder, type Order } from "../../../orders/order.ts";
import { arrivedMinor, paymentsOf, type Payment } from "../../../orders/payment.ts";
import type { Tx } from "../../../platform/database/transaction.ts";
import { isTransfer } from "./provider.ts";

/** All that is known under one reference. */
export interface BankTransfer {
  reference: string;
  attemptId: string;
  order: Order;
  decision: typeof manualDecisions.$inferSelect | undefined;
  /** Oldest first: at most one that settled the order, and in each currency one that settled nothing. */
  booked: Payment[];
}

export async function lockTransfer(tx: Tx, reference: string): Promise<BankTransfer> {
  const [attempt] = await tx.select().from(paymentAttempts).where(isTransfer(reference));
  if (!attempt) throw new Refusal("not_found", `No order has the reference ${reference}.`);
  const order = await lockOrder(tx, attempt.orderId);
  const [decision] = await tx.select().from(manualDecisions).where(eq(manualDecisions.attemptId, attempt.id));
  return { reference, attemptId: attempt.id, order, decision, booked: await paymentsOf(tx, order.id) };
}

/** What a transfer's payments say has arrived. A correction leaves money in one currency only. */
export function receivedOf(booked: readonly Payment[]): Money | null {
  const { currency } = booked.find((payment) => arrivedMinor(payment) > 0n) ?? booked[0] ?? {};
  return currency === undefined ? null : money(sumOver(booked, arrivedMinor), currency);
}

export const awaitsRest = (booked: readonly Payment[]) => booked.some((payment) => payment.awaitsRest);

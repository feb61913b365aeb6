import { Refusal } from "@moneyspine/contract";
import { importedRefunds, importedTransactions } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { and, eq, ne, not, sql } from "drizzle-orm";
import { whyAllHeld } from "../../marketplace/payouts/holds.ts";
import { audit, moneyOut } from "../../platform/audit/record.ts";
import { minuteSeconds } from "../../platform/clock.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import { selectDue, workThrough } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { sha256 } from "../../platform/json.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { clearNotices } from "../../platform/notices/notice.ts";
import { isExactAtStripe, roundDownToStep } from "../../stripe/amounts.ts";
import { importedRefundWrite } from "../../stripe/imported-refunds.ts";
import { assertWritable } from "../../stripe/read-only.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { resumeWrite, sendWrite } from "../../stripe/write.ts";
import { planReversals, refundableMinor, type ImportedRefund } from "./refund-plan.ts";
import { revisit } from "./revisit.ts";
import { followImport } from "./run.ts";
import { explainSale, type Sale } from "./sale.ts";

interface RefundRequest {
  /** In the buyer's currency. Without it, all that is left. */
  amountMinor: bigint | undefined;
  idempotencyKey: string | undefined;
  actor: string;
  reason: string;
}

export const refundsOfSale = (db: Queries, saleId: string) =>
  db
    .select()
    .from(importedRefunds)
    .where(eq(importedRefunds.saleId, saleId))
    .orderBy(importedRefunds.createdAt, sql`${importedRefunds.transferId} NULLS FIRST`);

export async function readSale(db: Queries, saleId: string): Promise<Sale> {
  const { saleId: sale, skipped, state } = importedTransactions;
  const rows = await db
    .select()
    .from(importedTransactions)
    .where(and(eq(sale, saleId), not(skipped), ne(state, "read")));
  if (rows.length === 0) throw new Refusal("not_found", `There is no imported sale ${saleId}.`);
  return explainSale(rows);
}

/** Refunds another integration's charge, and then reverses the sellers' share. The import books both when Stripe lists them. */
export async function refundImportedSale(runtime: Runtime, saleId: string, request: RefundRequest): Promise<void> {
  await assertWritable(runtime, runtime.db);
  await followImport(runtime);
  const key = request.idempotencyKey ?? runtime.newId("key");
  await withLeasedTransactions(runtime, saleId, async (transact) => {
    await transact((tx) => addRefund(tx, saleId, key, request));
    await sendAll(runtime, transact, saleId);
  });

  const refund = (await refundsOfSale(runtime.db, saleId)).find(
    (row) => row.idempotencyKey === key && row.transferId === null,
  );
  if (refund?.state === "refused") throw new Refusal("provider_refused", refund.failureMessage ?? undefined);
  await followImport(runtime).catch((error: unknown) =>
    runtime.log.warn({ error }, "the refund is booked by the next poll"),
  );
}

async function addRefund(
  tx: Tx,
  saleId: string,
  idempotencyKey: string,
  { amountMinor: askedMinor, actor, reason }: RefundRequest,
): Promise<void> {
  const sale = await readSale(tx, saleId);
  const asked = await refundsOfSale(tx, saleId);
  if (asked.some((row) => row.idempotencyKey === idempotencyKey)) return;
  if (!sale.charge)
    throw new Refusal("refund_too_large", "The sale has no charge on this Stripe account since the import's start.");
  if (sale.rows.some(({ disputeState }) => disputeState === "open")) throw new Refusal("payment_disputed");

  // Ids follow from the key, so that a request which a restore has lost is recognized at Stripe when it comes again.
  const idFor = (transferId = "") => `irf_${sha256(`${saleId} ${idempotencyKey} ${transferId}`).slice(0, 26)}`;
  const made = sale.rows.find(({ askedBy }) => askedBy === idFor());
  const left = money(refundableMinor(sale, asked), sale.charge.objectCurrency);
  const amount = money(made ? -made.objectAmountMinor : (askedMinor ?? left.amountMinor), left.currency);
  if (!made && (amount.amountMinor > left.amountMinor || amount.amountMinor === 0n))
    throw new Refusal("refund_too_large", `${formatMoney(left)} is left to refund.`);
  if (!isExactAtStripe(amount))
    throw Refusal.ofField("invalid_request", "amount_minor", "is not an amount that Stripe can refund");

  const reversals = planReversals(sale, asked, made ? 0n : amount.amountMinor)
    .map((reversal) => ({ ...reversal, amountMinor: roundDownToStep(reversal) }))
    .filter(({ amountMinor }) => amountMinor > 0n);
  const shared = { saleId, idempotencyKey, state: "requested", createdAt: tx.now } as const;
  await tx
    .insert(importedRefunds)
    .values([
      { id: idFor(), ...shared, ...amount },
      ...reversals.map((call) => ({ id: idFor(call.transferId), ...shared, ...call })),
    ]);
  await clearNotices(tx, ["buyer_owed"], saleId);
  await audit(tx, { actor, reason, action: "imported_sale.refunded", subjectId: saleId, money: moneyOut(amount) });
}

/** A reversal waits for its refund, and is given up if that is refused. */
async function sendAll(runtime: Runtime, transact: Transact, saleId: string): Promise<void> {
  const all = await refundsOfSale(runtime.db, saleId);
  for (const own of Map.groupBy(all, (row) => row.idempotencyKey).values()) {
    const refund = await send(runtime, transact, one(own.filter((row) => row.transferId === null)), null);
    const reversals = own.filter((row) => row.transferId !== null && row.state === "requested");
    if (refund.state === "requested" || reversals.length === 0) continue;
    if (refund.providerId && (await whyAllHeld(runtime)).hold_reason) continue;
    for (const reversal of reversals) {
      await (refund.providerId
        ? send(runtime, transact, reversal, refund.providerId)
        : transact((tx) => updateRow(tx, importedRefunds, reversal.id, { state: "abandoned" })));
    }
  }
}

async function send(
  runtime: Runtime,
  transact: Transact,
  row: ImportedRefund,
  refundId: string | null,
): Promise<ImportedRefund> {
  if (row.state !== "requested") return row;
  const { id, saleId, transferId } = row;
  const reversal = transferId && refundId ? { transferId, refundId } : undefined;
  const write = importedRefundWrite(runtime, { rowId: id, chargeId: saleId, amount: row, reversal });
  const keyed = (attemptedAt: Date) => ({ key: `${id}:${attemptedAt.getTime()}`, attemptedAt });
  const save = (tx: Tx, changes: Partial<ImportedRefund>) => updateRow(tx, importedRefunds, id, changes);

  // It is looked for before the first call too, because a restore may have lost the record of an earlier one.
  let outcome = await resumeWrite(runtime.clock, write, keyed(row.attemptedAt ?? new Date(0)), () => true);
  if (outcome.status === "lapsed") {
    const attemptedAt = runtime.clock.now();
    await transact((tx) => save(tx, { attemptedAt }));
    outcome = await sendWrite(write, keyed(attemptedAt));
  }

  const answer = outcome;
  return transact(async (tx) => {
    if (answer.status === "done") return save(tx, { state: "succeeded", providerId: answer.object.id });
    if (answer.status === "not_run") return save(tx, { attemptedAt: null, failureMessage: answer.error.message });
    if (answer.status === "unknown") return row;
    // Booking the sale again makes a debt of what the seller then still holds.
    await revisit(tx, eq(importedTransactions.saleId, saleId));
    return save(tx, { state: "refused", failureMessage: answer.error.message });
  });
}

export function finishImportedRefundsJob(runtime: Runtime): Job {
  const { saleId, createdAt, state } = importedRefunds;
  const rows = { name: "finish_imported_refunds", id: saleId, dueAt: [createdAt], among: eq(state, "requested") };
  return {
    name: rows.name,
    everySeconds: minuteSeconds,
    due: (now) => selectDue(rows, now),
    async run(run) {
      let hasSent = false;
      function send(id: string) {
        hasSent = true;
        return withLeasedTransactions(runtime, id, (transact) => sendAll(runtime, transact, id));
      }
      await workThrough(runtime, rows, send, run);
      if (hasSent) await followImport(runtime);
    },
  };
}

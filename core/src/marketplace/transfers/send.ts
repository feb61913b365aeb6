import { sellerEarnings, transfers } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { insertRow, readRow } from "../../platform/database/rows.ts";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { transferParams, transferWrite, type TransferActivity } from "../../stripe/transfers.ts";
import { resumeWrite, sendWrite, type WriteOutcome } from "../../stripe/write.ts";
import { isReleased, totalDueMinor } from "../earnings/balances.ts";
import { readEarning, type Earning } from "../earnings/earning.ts";
import { debtElsewhere, isAllHeld, payableMinor } from "../payouts/holds.ts";
import { readSeller } from "../sellers/seller.ts";
import { updateTransfer, type Transfer } from "./book.ts";
import { recordTransferActivity } from "./record.ts";

type PlannedTransfer = Pick<Transfer, "amountMinor" | "settlementMinor" | "settlementCurrency"> &
  ({ type: "transfer"; sourceChargeId: string | null } | { type: "reversal"; parentProviderId: string });

/** Writes down a transfer or a reversal with its exact parameters. A seller has at most one that is unanswered. */
export async function requestTransfer(
  runtime: Runtime,
  tx: Tx,
  earning: Earning,
  accountId: string,
  planned: PlannedTransfer,
): Promise<Transfer> {
  const id = tx.newId("trf");
  const request = transferParams(runtime, {
    transferId: id,
    sellerId: earning.sellerId,
    orderId: earning.orderId,
    presentmentMinor: planned.amountMinor,
    settlement: money(planned.settlementMinor, planned.settlementCurrency),
    to: planned.type === "transfer" ? { accountId, sourceChargeId: planned.sourceChargeId } : undefined,
  });
  const row = {
    id,
    sellerId: earning.sellerId,
    earningId: earning.id,
    currency: earning.currency,
    ...planned,
    request,
  };
  return insertRow(tx, transfers, { ...row, state: "requested", attemptedAt: tx.now, createdAt: tx.now });
}

const writeOf = (runtime: Runtime, { id, request, parentProviderId }: Transfer) =>
  transferWrite(runtime, id, request, parentProviderId);
const rowOf = ({ id, attemptedAt, createdAt }: Transfer) => ({ key: id, attemptedAt: attemptedAt ?? createdAt });

/** Makes the call and books its answer. If none comes, it throws and the row stays for `finishUnanswered`. */
export async function sendTransfer(runtime: Runtime, transact: Transact, transfer: Transfer): Promise<Transfer> {
  await recordOutcome(runtime, transact, transfer, await sendWrite(writeOf(runtime, transfer), rowOf(transfer)));
  return readRow(runtime.db, transfers, transfer.id);
}

/** Settles a seller's unanswered call. If it is abandoned, what is due is worked out afresh under a new key. */
export async function finishUnanswered(runtime: Runtime, transact: Transact, sellerId: string): Promise<void> {
  const { db, clock } = runtime;
  const [row] = await db
    .select()
    .from(transfers)
    .where(and(eq(transfers.sellerId, sellerId), eq(transfers.state, "requested")));
  if (!row) return;
  if (row.attemptedAt) {
    const outcome = await resumeWrite(clock, writeOf(runtime, row), rowOf(row), () => isStillDue(runtime, row));
    await recordOutcome(runtime, transact, row, outcome);
  } else if (await isStillDue(runtime, row)) {
    await sendTransfer(runtime, transact, await transact((tx) => updateTransfer(tx, row.id, { attemptedAt: tx.now })));
  } else await recordOutcome(runtime, transact, row, { status: "lapsed" });
}

async function recordOutcome(
  runtime: Runtime,
  transact: Transact,
  { id, earningId }: Transfer,
  outcome: WriteOutcome<TransferActivity> | { status: "lapsed" },
): Promise<void> {
  const change = (changes: Partial<Transfer>) =>
    transact(async (tx) => {
      await tx
        .update(transfers)
        .set(changes)
        .where(and(eq(transfers.id, id), eq(transfers.state, "requested")));
    });
  switch (outcome.status) {
    case "done":
      return transact((tx) => recordTransferActivity(runtime, tx, earningId, outcome.object));
    case "refused":
      return change({ state: "refused", failureMessage: outcome.error.message });
    case "lapsed":
      return change({ state: "abandoned" });
    case "not_run":
      await change({ attemptedAt: null });
      throw outcome.error;
    case "unknown":
      throw outcome.error;
  }
}

async function isStillDue(
  runtime: Runtime,
  { type, sellerId, earningId, currency, amountMinor }: Transfer,
): Promise<boolean> {
  const { db, clock } = runtime;
  if (await isAllHeld(db)) return false;
  if (type === "reversal") return -(await readEarning(db, earningId)).dueMinor >= amountMinor;
  const releasedMinor = await totalDueMinor(db, and(eq(sellerEarnings.id, earningId), isReleased(clock.now())));
  if (releasedMinor < amountMinor || (await readSeller(db, sellerId)).payoutsPaused) return false;
  // A penalty, or a refund of another order, may have come since.
  return (
    (await payableMinor(runtime, sellerId, currency)) >= amountMinor &&
    !(await debtElsewhere(runtime, sellerId, currency))
  );
}

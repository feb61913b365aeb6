import { transfers } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import type Stripe from "stripe";
import type { Queries } from "../../platform/database/pool.ts";
import { insertRow, readRow } from "../../platform/database/rows.ts";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import { Outage } from "../../platform/failures.ts";
import { toStripe } from "../../stripe/amounts.ts";
import { allAtStripe, askStripe, ProviderRefusal } from "../../stripe/client.ts";
import { keyIsLive, whileKeyLived } from "../../stripe/keys.ts";
import { metadataKeys } from "../../stripe/metadata.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { toTransferSnapshot } from "../../stripe/transfers.ts";
import { readEarning, type Earning } from "../earnings/earning.ts";
import { readSeller } from "../sellers/seller.ts";
import type { Transfer } from "./book.ts";
import { recordTransfers } from "./record.ts";

type TransferRequest = Pick<Transfer, "amountMinor" | "settlementMinor" | "settlementCurrency"> &
  ({ type: "transfer"; sourceChargeId: string | null } | { type: "reversal"; parentProviderId: string });

/** Writes down a transfer or a reversal with its exact parameters. A seller has at most one that is unanswered. */
export async function requestTransfer(
  { installation }: Runtime,
  tx: Tx,
  earning: Earning,
  destination: string,
  wanted: TransferRequest,
): Promise<Transfer> {
  const id = tx.newId("trf");
  const { amount, currency } = toStripe(money(wanted.settlementMinor, wanted.settlementCurrency));
  const metadata = {
    [metadataKeys.installation]: installation.id,
    [metadataKeys.transfer]: id,
    [metadataKeys.presentmentAmount]: String(wanted.amountMinor),
    ...(earning.orderId && { [metadataKeys.order]: earning.orderId }),
  };
  const request =
    wanted.type === "transfer"
      ? { amount, currency, destination, source_transaction: wanted.sourceChargeId ?? undefined, metadata }
      : { amount, metadata };
  const row = { id, sellerId: earning.sellerId, earningId: earning.id, currency: earning.currency, ...wanted, request };
  return insertRow(tx, transfers, { ...row, state: "requested", createdAt: tx.now });
}

/** Makes the call and books its answer. If none comes, it throws and the row stays for `finishUnanswered`. */
export async function sendTransfer(
  runtime: Runtime,
  transact: Transact,
  { id, earningId, parentProviderId, request }: Transfer,
): Promise<Transfer> {
  const { transfers: atStripe } = runtime.stripe.v1;
  // guard: transfer-key
  const idempotencyKey = id;
  const options = { idempotencyKey };
  try {
    const snapshot = parentProviderId
      ? toTransferSnapshot(
          runtime,
          "reversal",
          await askStripe(
            atStripe.createReversal(parentProviderId, request as Stripe.TransferCreateReversalParams, options),
          ),
          parentProviderId,
        )
      : toTransferSnapshot(
          runtime,
          "transfer",
          await askStripe(atStripe.create(request as Stripe.TransferCreateParams, options)),
        );
    await transact((tx) => recordTransfers(tx, earningId, [snapshot]));
  } catch (error) {
    if (!(error instanceof ProviderRefusal)) throw error;
    await transact((tx) => giveUp(tx, id, { state: "refused", failureMessage: error.message }));
  }
  return readRow(runtime.db, transfers, id);
}

const giveUp = (tx: Tx, id: string, ending: Partial<Transfer>) =>
  tx
    .update(transfers)
    .set(ending)
    .where(and(eq(transfers.id, id), eq(transfers.state, "requested")));

/**
 * Settles a seller's unanswered call, by looking for what it made. If that is nothing, the call is sent again while its
 * key is safe. After that it is abandoned, and what is due is worked out afresh under a new key.
 */
export async function finishUnanswered(runtime: Runtime, transact: Transact, sellerId: string): Promise<void> {
  const { db, stripe, clock } = runtime;
  const [row] = await db
    .select()
    .from(transfers)
    .where(and(eq(transfers.sellerId, sellerId), eq(transfers.state, "requested")));
  if (!row) return;

  const { parentProviderId } = row;
  const { destination } = row.request as Partial<Stripe.TransferCreateParams>;
  const candidates = parentProviderId
    ? await allAtStripe((paging) => stripe.v1.transfers.listReversals(parentProviderId, paging))
    : await allAtStripe((paging) =>
        stripe.v1.transfers.list({ destination, created: whileKeyLived(row.createdAt), ...paging }),
      );
  // guard: transfer-looked-for
  const made = candidates
    .map((candidate) => toTransferSnapshot(runtime, row.type, candidate, parentProviderId))
    .find((snapshot) => snapshot.claimedId === row.id);

  if (made) await transact((tx) => recordTransfers(tx, row.earningId, [made]));
  else if (!keyIsLive(row.createdAt, clock.now())) await transact((tx) => giveUp(tx, row.id, { state: "abandoned" }));
  else if (await isStillDue(db, row)) await sendTransfer(runtime, transact, row);
  else throw new Outage(`${row.id} is no longer due, and is watched until its key has lapsed`);
}

async function isStillDue(db: Queries, { type, sellerId, earningId, amountMinor }: Transfer): Promise<boolean> {
  const { dueMinor } = await readEarning(db, earningId);
  return type === "reversal"
    ? -dueMinor >= amountMinor
    : dueMinor >= amountMinor && !(await readSeller(db, sellerId)).payoutsPaused;
}

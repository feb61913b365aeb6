import { Refusal, type LeakKind } from "@moneyspine/contract";
import { leaks } from "@moneyspine/db";
import { least, money } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { accounts, type Account } from "../../ledger/accounts/chart.ts";
import { adjustSellerBalance } from "../../marketplace/earnings/adjust.ts";
import { requireSeller } from "../../marketplace/sellers/seller.ts";
import { audit } from "../../platform/audit/record.ts";
import { insertNewRows } from "../../platform/database/batches.ts";
import { isAnyOf } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { sha256 } from "../../platform/json.ts";
import { findLeaks } from "./find-leaks.ts";
import type { ImportedRow, Sale } from "./sale.ts";
import { readImport } from "./session.ts";

export type Leak = typeof leaks.$inferSelect;

const recoveredTo: Partial<Record<LeakKind, Account>> = {
  dispute_not_reversed: accounts.disputeLosses,
  transfer_without_sale: accounts.unmatchedTransfers,
};

/** Adds to the seller's debt, or below zero gives some of it back. */
function changeDebt(
  tx: Tx,
  leak: Leak,
  debtorId: string,
  changeMinor: bigint,
  operator: { actor: string; reason: string },
) {
  return adjustSellerBalance(
    tx,
    debtorId,
    money(-changeMinor, leak.currency),
    recoveredTo[leak.kind] ?? accounts.commission,
    operator,
  );
}

function leaksOf(sale: Sale, since: Date) {
  const saleId = sale.rows[0]?.saleId ?? "";
  const [sellerId = null, ...others] = new Set(sale.transfers.map((row) => row.sellerId));
  return findLeaks(sale, since).map(({ kind, amountMinor, evidence }) => {
    const { currency, occurredAt } = one(evidence.slice(-1));
    const stripeIds = [...new Set([saleId, ...evidence.map((row) => row.objectId)])];
    const id = `lek_${sha256(`${kind} ${saleId}`).slice(0, 26)}`;
    return {
      id,
      kind,
      saleId,
      stripeIds,
      sellerId: others.length > 0 ? null : sellerId,
      currency,
      amountMinor,
      occurredAt,
    };
  });
}

/** Replaces the leaks of these sales. If one has shrunk since it became a debt, the seller gets the difference back. */
export async function saveLeaks(tx: Tx, rows: readonly ImportedRow[], sales: readonly Sale[]): Promise<void> {
  const { since } = await readImport(tx);
  const found = new Map(sales.flatMap((sale) => leaksOf(sale, since)).map((leak) => [leak.id, leak]));
  // A transfer was a sale of its own until its charge was found.
  const saleIds = rows.flatMap((row) => (row.state === "read" ? [] : [row.saleId ?? row.id, row.objectId]));
  const before = await tx.select().from(leaks).where(isAnyOf(leaks.saleId, saleIds)).orderBy(leaks.id).for("update");

  for (const leak of before) {
    const current = found.get(leak.id);
    const debtMinor = least(leak.debtMinor, current?.amountMinor ?? 0n);
    const reason = `Stripe now shows that less was lost on ${leak.saleId}`;
    if (leak.debtorId && debtMinor < leak.debtMinor)
      await changeDebt(tx, leak, leak.debtorId, debtMinor - leak.debtMinor, { actor: "import", reason });
    await (current ? tx.update(leaks).set({ ...current, debtMinor }) : tx.delete(leaks)).where(eq(leaks.id, leak.id));
  }
  await insertNewRows(tx, leaks.id, leaks, [...found.values()]);
}

/** Makes a leak a seller's debt, which their later earnings pay. It sends Stripe nothing. */
export async function chargeLeak(
  tx: Tx,
  id: string,
  named: string | undefined,
  operator: { actor: string; reason: string },
): Promise<void> {
  const [leak] = await tx.select().from(leaks).where(eq(leaks.id, id)).for("update");
  if (!leak) throw new Refusal("not_found", `There is no leak ${id}.`);
  const debtorId =
    named === undefined ? (leak.debtorId ?? leak.sellerId) : (await requireSeller(tx, named, "seller")).id;
  if (!debtorId) throw Refusal.ofField("invalid_request", "seller", "is needed, because the sale has several sellers");
  if (leak.debtMinor === leak.amountMinor || (leak.debtorId && leak.debtorId !== debtorId))
    throw new Refusal("more_than_owed", "This leak is a seller's debt already.");

  await changeDebt(tx, leak, debtorId, leak.amountMinor - leak.debtMinor, {
    ...operator,
    reason: `${leak.saleId}: ${operator.reason}`,
  });
  await updateRow(tx, leaks, id, { debtMinor: leak.amountMinor, debtorId });
  await audit(tx, { ...operator, action: "leak.charged", subjectId: id });
}

import { Refusal, type LeakKind } from "@moneyspine/contract";
import { importedRefunds, leaks } from "@moneyspine/db";
import { least, money, totalOf } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { accounts, type Account } from "../../ledger/accounts/chart.ts";
import { adjustSellerBalance, recoverWriteOff } from "../../marketplace/earnings/adjust.ts";
import { successorOf } from "../../marketplace/sellers/imported.ts";
import { requireSeller } from "../../marketplace/sellers/seller.ts";
import { audit, moneyIn } from "../../platform/audit/record.ts";
import { insertNewRows } from "../../platform/database/batches.ts";
import { byId, isAnyOf } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { sha256 } from "../../platform/json.ts";
import { findLeaks } from "./find-leaks.ts";
import { isWithSeller, type ImportedRow, type Sale } from "./sale.ts";
import { readImport } from "./session.ts";

type Leak = typeof leaks.$inferSelect;
type Operator = { actor: string; reason: string };

const recoveredTo: Partial<Record<LeakKind, Account>> = {
  dispute_not_reversed: accounts.disputeLosses,
  transfer_without_sale: accounts.unmatchedTransfers,
};

const accountOf = ({ kind }: Leak) => recoveredTo[kind] ?? accounts.commission;

/** The one seller who still holds anything of the sale, if there is just one. */
function holderOf({ rows }: Sale): string | null {
  const holders = [...Map.groupBy(rows.filter(isWithSeller), (row) => row.stripeAccountId).values()].filter(
    (own) => totalOf(own) < 0n,
  );
  return holders.length === 1 ? (holders[0]?.at(-1)?.sellerId ?? null) : null;
}

function leaksOf(sale: Sale, since: Date): Leak[] {
  const saleId = sale.rows[0]?.saleId ?? "";
  return findLeaks(sale, since).map(({ kind, amountMinor, evidence }) => {
    const { currency, occurredAt } = one(evidence.slice(-1));
    return {
      id: `lek_${sha256(`${kind} ${saleId}`).slice(0, 26)}`,
      kind,
      saleId,
      stripeIds: [...new Set([saleId, ...evidence.map((row) => row.objectId)])],
      sellerId: holderOf(sale),
      currency,
      amountMinor,
      debtMinor: 0n,
      debtorId: null,
      chargedAt: null,
      occurredAt,
    };
  });
}

/** Replaces the leaks of these sales. A debt follows its sale's leaks, and the seller gets back what those no longer cover. */
export async function saveLeaks(tx: Tx, rows: readonly ImportedRow[], sales: readonly Sale[]): Promise<void> {
  const { since } = await readImport(tx);
  const found = sales.flatMap((sale) => leaksOf(sale, since));
  // A transfer was a sale of its own until its charge was found.
  const saleIds = rows.flatMap((row) => (row.state === "read" ? [] : [row.saleId ?? row.id, row.objectId]));
  const before = await tx.select().from(leaks).where(isAnyOf(leaks.saleId, saleIds)).orderBy(leaks.id).for("update");

  const move = (from: Leak, to: Leak) => {
    const movedMinor =
      (to.debtorId ?? from.debtorId) === from.debtorId ? least(from.debtMinor, to.amountMinor - to.debtMinor) : 0n;
    if (movedMinor > 0n)
      Object.assign(to, { debtMinor: to.debtMinor + movedMinor, debtorId: from.debtorId, chargedAt: from.chargedAt });
    from.debtMinor -= movedMinor;
  };
  const charged = before.filter(({ debtMinor }) => debtMinor > 0n);
  for (const isHeir of [
    (from: Leak, to: Leak) => from.id === to.id,
    (from: Leak, to: Leak) => from.saleId === to.saleId && accountOf(from) === accountOf(to),
  ])
    for (const from of charged) for (const to of found) if (isHeir(from, to)) move(from, to);
  for (const leak of charged) await giveBack(tx, leak);

  if (before.length > 0) await tx.delete(leaks).where(isAnyOf(leaks.id, before.map(byId)));
  await insertNewRows(tx, leaks.id, leaks, found);
  await chargeRefusedReversals(
    tx,
    found.filter(({ kind, saleId }) => kind === "refund_not_reversed" && saleIds.includes(saleId)),
  );
}

async function giveBack(tx: Tx, leak: Leak): Promise<void> {
  if (!leak.debtorId || leak.debtMinor === 0n) return;
  const operator = { actor: "import", reason: `Stripe now shows that less was lost on ${leak.saleId}` };
  const earning = await adjustSellerBalance(
    tx,
    leak.debtorId,
    money(leak.debtMinor, leak.currency),
    accountOf(leak),
    operator,
  );
  await recoverWriteOff(tx, earning, leak.chargedAt ?? undefined);
}

async function addDebt(tx: Tx, leak: Leak, sellerId: string, debtMinor: bigint, operator: Operator): Promise<void> {
  const debtorId = leak.debtorId ?? (await successorOf(tx, sellerId));
  const reason = `${leak.saleId}: ${operator.reason}`;
  await adjustSellerBalance(tx, debtorId, money(leak.debtMinor - debtMinor, leak.currency), accountOf(leak), {
    ...operator,
    reason,
  });
  await updateRow(tx, leaks, leak.id, { debtMinor, debtorId, chargedAt: leak.chargedAt ?? tx.now });
  await audit(tx, {
    ...operator,
    action: "leak.charged",
    subjectId: leak.id,
    money: moneyIn(money(debtMinor - leak.debtMinor, leak.currency)),
  });
}

/** What an operator asked to take back, and Stripe refused to, is a debt without being asked again. */
async function chargeRefusedReversals(tx: Tx, unreversed: readonly Leak[]): Promise<void> {
  const { saleId, sellerId, state } = importedRefunds;
  for (const leak of unreversed) {
    if (!leak.sellerId) continue;
    const refused = await tx
      .select()
      .from(importedRefunds)
      .where(and(eq(saleId, leak.saleId), eq(sellerId, leak.sellerId), eq(state, "refused")));
    const debtMinor = least(leak.amountMinor, totalOf(refused));
    if (debtMinor > leak.debtMinor)
      await addDebt(tx, leak, leak.sellerId, debtMinor, {
        actor: "import",
        reason: "Refunded, and Stripe refused the reversal",
      });
  }
}

/** Makes a leak a seller's debt, which their later earnings pay. It sends Stripe nothing. */
export async function chargeLeak(tx: Tx, id: string, named: string | undefined, operator: Operator): Promise<void> {
  const [leak] = await tx.select().from(leaks).where(eq(leaks.id, id)).for("update");
  if (!leak) throw new Refusal("not_found", `There is no leak ${id}.`);
  const debtorId =
    named === undefined ? (leak.debtorId ?? leak.sellerId) : (await requireSeller(tx, named, "seller")).id;
  if (!debtorId) throw Refusal.ofField("invalid_request", "seller", "is needed, because the sale has several sellers");
  if (leak.debtMinor === leak.amountMinor || (leak.debtorId && leak.debtorId !== debtorId))
    throw new Refusal("more_than_owed", "This leak is a seller's debt already.");
  await addDebt(tx, leak, debtorId, leak.amountMinor, operator);
}

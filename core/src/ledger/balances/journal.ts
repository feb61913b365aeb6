import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { ledgerAccounts, ledgerEntries, ledgerTransactions, timeSlot } from "@moneyspine/db";
import { and, desc, eq, inArray, isNotNull, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { listPage, onDays, whether, type ListSource } from "../../platform/database/list.ts";
import { matches, toPage } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { countRows } from "../../platform/database/sums.ts";
import { accountId, keyOf, transactionId } from "../ids.ts";

const headerView = (header: typeof ledgerTransactions.$inferSelect) => ({
  type: header.type,
  reference_type: header.referenceType,
  reference_id: header.referenceId,
  stripe_object_id: header.stripeObjectId,
  effective_at: header.effectiveAt,
  recorded_at: header.recordedAt,
  moved_from: header.movedFrom,
});

type TransactionQuery = z.output<typeof api.listLedgerEntries.query>;

const filtersOf = ({ type, late }: Pick<TransactionQuery, "type" | "late">) => [
  matches(ledgerTransactions.type, type),
  whether(late, isNotNull(ledgerTransactions.movedFrom)),
];

export const listTransactions = (source: ListSource, query: z.output<typeof api.listLedgerTransactions.query>) =>
  listPage(
    source,
    { ...query, cursor: keyOf(query.cursor) },
    {
      id: ledgerTransactions.id,
      writtenId: transactionId,
      time: ledgerTransactions.effectiveAt,
      filters: [matches(ledgerTransactions.referenceId, query.reference_id), ...filtersOf(query)],
      read: (where, limit) => readTransactions(source.db, where, limit),
    },
  );

/** Transactions with their entries, newest first. */
export async function readTransactions(db: Queries, where: SQL | undefined, limit: number) {
  const headers = await db
    .select()
    .from(ledgerTransactions)
    .where(where)
    .orderBy(desc(ledgerTransactions.id))
    .limit(limit);
  const rows = await db
    .select({ entry: ledgerEntries, account: ledgerAccounts })
    .from(ledgerEntries)
    .innerJoin(ledgerAccounts, eq(ledgerAccounts.id, ledgerEntries.accountId))
    .where(
      inArray(
        ledgerEntries.transactionId,
        headers.map(({ id }) => id),
      ),
    )
    .orderBy(ledgerEntries.leg);

  return headers.map((header) => ({
    id: transactionId(header.id),
    ...headerView(header),
    entries: rows
      .filter(({ entry }) => entry.transactionId === header.id)
      .map(({ entry, account }) => ({
        account_id: accountId(account.id),
        account_type: account.type,
        owner_id: account.ownerId,
        currency: entry.currency,
        amount_minor: entry.amountMinor,
      })),
  }));
}

export async function listEntries(db: Queries, id: string, query: TransactionQuery, timeZone = "UTC") {
  const { limit, cursor } = query;
  const [account] = await db
    .select()
    .from(ledgerAccounts)
    .where(eq(ledgerAccounts.id, keyOf(id)));
  if (!account) throw new Refusal("not_found", `There is no ledger account ${id}.`);

  const slot = timeSlot(ledgerEntries.effectiveAt);
  const cursorTime = sql`(SELECT effective_at FROM ledger_transactions WHERE id = ${keyOf(cursor)})`;
  const afterCursor = sql`${slot} <= ${timeSlot(cursorTime)}
    AND (${ledgerEntries.effectiveAt}, ${ledgerEntries.transactionId}) < (${cursorTime}, ${keyOf(cursor)})`;
  const ofHeader = and(...filtersOf(query));
  const chosen = and(
    eq(ledgerEntries.accountId, account.id),
    onDays(ledgerEntries.effectiveAt, query, timeZone),
    ofHeader &&
      inArray(
        ledgerEntries.transactionId,
        db.select({ id: ledgerTransactions.id }).from(ledgerTransactions).where(ofHeader),
      ),
  );
  const rows = await db
    .select({ entry: ledgerEntries, header: ledgerTransactions })
    .from(ledgerEntries)
    .innerJoin(ledgerTransactions, eq(ledgerTransactions.id, ledgerEntries.transactionId))
    .where(and(chosen, cursor === undefined ? undefined : afterCursor))
    .orderBy(desc(slot), desc(ledgerEntries.effectiveAt), desc(ledgerEntries.transactionId))
    .limit(limit + 1);

  const entries = rows.map(({ entry, header }) => ({
    transaction_id: transactionId(header.id),
    ...headerView(header),
    currency: entry.currency,
    amount_minor: entry.amountMinor,
  }));
  const count = query.count === "true" ? await countRows(db, ledgerEntries, chosen) : undefined;
  return { ...toPage(entries, limit, (entry) => entry.transaction_id), total_count: count };
}

import * as api from "@moneyspine/contract/api";
import { sellerFormerAccounts, sellers } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { insertNewRows } from "../../platform/database/batches.ts";
import { byId, isAnyOf } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { findSeller } from "./seller.ts";

/** The seller behind each connected account, now or formerly. One that has none gets a seller, who goes by its id. */
export async function sellersOfAccounts(tx: Tx, accountIds: readonly string[]): Promise<Map<string, string>> {
  if (accountIds.length === 0) return new Map();
  const known = await knownSellers(tx, accountIds);
  const unknown = accountIds.filter((id) => !known.has(id));
  if (unknown.length === 0) return known;
  await addImportedSellers(
    tx,
    unknown.map((id) => ({ id, name: null })),
  );
  return knownSellers(tx, accountIds);
}

/** A later match replaces an earlier one. The weakest is a seller that the shop happened to name after the account. */
async function knownSellers(db: Queries, accountIds: readonly string[]): Promise<Map<string, string>> {
  const among = (account: PgColumn, seller: PgColumn) =>
    db
      .select({ account: sql<string>`${account}`, seller: sql<string>`${seller}` })
      .from(account.table)
      .where(isAnyOf(account, accountIds));
  const found = [
    ...(await among(sellers.externalId, sellers.id)),
    ...(await among(sellerFormerAccounts.stripeAccountId, sellerFormerAccounts.sellerId)),
    ...(await among(sellers.stripeAccountId, sellers.id)),
  ];
  return new Map(found.map(({ account, seller }) => [account, seller]));
}

export async function addImportedSellers(
  tx: Tx,
  accounts: readonly { id: string; name: string | null }[],
): Promise<void> {
  const known = await knownSellers(tx, accounts.map(byId));
  const rows = accounts
    .filter(({ id }) => !known.has(id))
    .map(({ id, name }) => ({
      id: tx.newId("sel"),
      externalId: id,
      stripeAccountId: id,
      name: api.text(255).safeParse(name).data ?? null,
      commissionPpm: 0,
      imported: true,
      createdAt: tx.now,
    }));
  await insertNewRows(tx, sellers.id, sellers, rows);
}

/**
 * Gives the shop's id to the seller that the import made for an account, with their statement. If the shop has that
 * seller already, only the account moves: entries never change, so its history stays under the account's id.
 */
export async function claimImportedSeller(tx: Tx, externalId: string, stripeAccountId: string): Promise<void> {
  const named = await findSeller(tx, externalId);
  if (named?.stripeAccountId) return;
  await tx
    .update(sellers)
    .set(named ? { stripeAccountId: null } : { externalId })
    .where(and(eq(sellers.stripeAccountId, stripeAccountId), eq(sellers.imported, true)));
}

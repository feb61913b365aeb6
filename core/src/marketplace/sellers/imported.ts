import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { sellerFormerAccounts, sellers } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { insertNewRows } from "../../platform/database/batches.ts";
import { byId, isAnyOf } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { sellerBalances } from "../earnings/balances.ts";
import { findSeller, readSeller } from "./seller.ts";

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
  if (!named) await tx.update(sellers).set({ externalId }).where(importedWith(stripeAccountId));
  else if (named.stripeAccountId === null) await releaseImportedAccount(tx, stripeAccountId);
}

const importedWith = (stripeAccountId: string) =>
  and(eq(sellers.stripeAccountId, stripeAccountId), eq(sellers.imported, true));

/** Frees an account that the import gave a seller, for one of the shop's own. */
export async function releaseImportedAccount(tx: Tx, stripeAccountId: string): Promise<void> {
  const [released] = await tx
    .update(sellers)
    .set({ stripeAccountId: null })
    .where(importedWith(stripeAccountId))
    .returning();
  if (released && (await sellerBalances(tx, released.id, tx.now)).length > 0)
    throw Refusal.ofField(
      "already_linked",
      "stripe_account_id",
      `belongs to the imported seller ${released.externalId}, whose balance would be left behind; adjust it to zero first`,
    );
}

/** The seller who now has the account that an imported seller gave up. For any other seller, that seller. */
export async function successorOf(db: Queries, sellerId: string): Promise<string> {
  const { imported, externalId } = await readSeller(db, sellerId);
  return (imported && (await knownSellers(db, [externalId])).get(externalId)) || sellerId;
}

import type { sellerStates } from "@moneyspine/contract/api";
import { sellers, ticketedEvents } from "@moneyspine/db";
import { or, sql, type SQL } from "drizzle-orm";
import { isAnyOf, idsWhere } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import { rowWithId, type LookUps } from "../platform/database/search.ts";

const transfersOfEarnings = sql`transfers JOIN seller_earnings ON seller_earnings.id = earning_id`;

const isPartOf = (name: SQL, text: string) => sql`strpos(lower(${name}), lower(${text})) > 0`;

export const marketplaceLookUps: LookUps = (text, hasId) => ({
  orders: [
    sql`SELECT order_id FROM tickets WHERE ${hasId("id")} OR code = lower(${text})`,
    sql`SELECT order_id FROM seller_earnings WHERE ${hasId("id")}`,
    sql`SELECT order_id FROM ${transfersOfEarnings} WHERE ${hasId("transfers.id", "provider_id")}`,
  ],
  sellers: [
    // A notice about a payout names the seller and the currency.
    sql`SELECT id FROM sellers WHERE id = split_part(lower(${text}), ':', 1) OR ${hasId("stripe_account_id")}
      OR lower(${text}) IN (lower(external_id), lower(email)) OR ${isPartOf(sql`concat_ws(' ', name, legal_details ->> 'name')`, text)}`,
    sql`SELECT seller_id FROM seller_bank_payouts WHERE ${hasId("id")}`,
  ],
  events: [
    sql`SELECT id FROM ticketed_events WHERE lower(${text}) IN (id, lower(external_id)) OR ${isPartOf(sql`name`, text)}`,
  ],
});

export const transferIdsOfOrder = (orderId: string) => [
  sql`SELECT ARRAY[transfers.id, provider_id] FROM ${transfersOfEarnings} WHERE order_id = ${orderId}`,
];

export async function sellerWithId(db: Queries, id: string) {
  const seller = await rowWithId(db, sellers, id);
  return { ...seller, knownAs: seller.name ?? seller.legalDetails?.name ?? seller.externalId };
}

export const eventWithId = (db: Queries, id: string) => rowWithId(db, ticketedEvents, id);

export const sellerState = sql<(typeof sellerStates)[number]>`CASE WHEN sellers.payouts_paused THEN 'paused'
  WHEN EXISTS (SELECT FROM seller_payout_accounts WHERE seller_id = sellers.id AND can_receive) THEN 'ready' ELSE 'not_ready' END`;

/** The sellers who have one of these ids, ours or the shop's, with the name that people know them by. */
export const sellersKnownAs = (db: Queries, ids: string[]) =>
  db
    .select({
      id: sellers.id,
      externalId: sellers.externalId,
      name: sql<string>`coalesce(name, legal_details ->> 'name', external_id)`,
      state: sellerState,
    })
    .from(sellers)
    .where(or(isAnyOf(sellers.id, ids), isAnyOf(sellers.externalId, ids)));

/** The shop's id of the seller who has it, or else of those with this name. */
export async function sellersNamed(db: Queries, text: string): Promise<string[]> {
  const ids = await idsWhere(
    db,
    sellers.externalId,
    sql`lower(${text}) IN (lower(external_id), lower(name), lower(legal_details ->> 'name'))`,
  );
  return ids.includes(text) ? [text] : ids;
}

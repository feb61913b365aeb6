import { importedDocuments, importedTransactions, importRanges, stripeImport } from "@moneyspine/db";
import { eq, sql } from "drizzle-orm";
import { addSeconds, unixSeconds } from "../../platform/clock.ts";
import { insertNewRows } from "../../platform/database/batches.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { insertRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import {
  listHistory,
  listInvoiceDocuments,
  listSessionDocuments,
  type HistoryPage,
  type TaxDocument,
} from "../../stripe/history.ts";
import { taxRateReader, type TaxRateReader } from "../../stripe/taxes.ts";
import type { Session } from "./session.ts";

type StoredRange = typeof importRanges.$inferSelect;

/** What is left to do with a page once it has been fetched. */
type Fetched = Omit<HistoryPage<unknown>, "items"> & { count: number; save(tx: Tx): Promise<unknown> };

const lanes = 8;

/** Each range ends with a page that is not full, so this many pages to a range add a twentieth to the calls. */
const pagesPerRange = 20;

/** Reads every stored range to its end, several at a time. A page commits together with its range's cursor. */
export async function readRanges(session: Session): Promise<void> {
  const waiting = await session.db.select().from(importRanges).orderBy(importRanges.id);
  const readRate = taxRateReader(session);
  const running = new Set<Promise<void>>();
  const failures: unknown[] = [];
  let done = 0;
  let reached: Date | undefined;

  async function readPage(range: StoredRange): Promise<void> {
    const page = await fetchPage(session, range, readRate);
    const hasIdleLane = waiting.length + running.size < lanes;
    const left = await session.transact(async (tx) => {
      await page.save(tx);
      return advance(tx, range, page, hasIdleLane);
    });
    waiting.push(...left);
    done += page.count;
    if (page.span && !(reached && reached < page.span.oldest)) reached = page.span.oldest;
    session.onProgress?.({ stage: range.list === "balance_transactions" ? "reading" : "taxes", done, reached });
  }

  while (running.size > 0 || (waiting.length > 0 && failures.length === 0)) {
    const range = running.size < lanes && failures.length === 0 && waiting.shift();
    if (!range) {
      await Promise.race(running);
      continue;
    }
    const lane: Promise<void> = readPage(range)
      .catch((error: unknown) => void failures.push(error))
      .finally(() => running.delete(lane));
    running.add(lane);
  }
  if (failures.length > 0) throw failures[0];
}

async function fetchPage(session: Session, range: StoredRange, readRate: TaxRateReader): Promise<Fetched> {
  if (range.list !== "balance_transactions") {
    const { items, ...page } = await (range.list === "checkout_sessions"
      ? listSessionDocuments(session, range)
      : listInvoiceDocuments(session, range, readRate));
    return { ...page, count: items.length, save: (tx) => saveDocuments(tx, items) };
  }

  const { items, ...page } = await listHistory(session, range);
  // A list runs newest first, and what a later range finds in the same second was made later.
  const rows = items.map((item, index) => ({
    ...item,
    position: (BigInt(range.id) << 32n) - BigInt(range.read + index),
  }));
  async function save(tx: Tx) {
    await insertNewRows(
      tx,
      importedTransactions.id,
      importedTransactions,
      rows.toSorted((left, right) => (left.id < right.id ? -1 : 1)),
    );
    if (range.endsAt === null && range.cursor === null && page.span)
      await tx
        .update(stripeImport)
        .set({ readThrough: sql`greatest(${stripeImport.readThrough}, ${page.span.newest})` });
  }
  return { ...page, count: items.length, save };
}

export const saveDocuments = (db: Queries, documents: readonly TaxDocument[]) =>
  insertNewRows(db, importedDocuments.id, importedDocuments, documents);

/** Returns what is left of the range. To give an idle lane work, it cuts off all that lies beyond its next pages. */
async function advance(
  tx: Tx,
  range: StoredRange,
  { cursor, span, count }: Fetched,
  mayCut: boolean,
): Promise<StoredRange[]> {
  const own = eq(importRanges.id, range.id);
  if (cursor === null || !span) {
    await tx.delete(importRanges).where(own);
    return [];
  }

  const pageSeconds = Math.max(1, unixSeconds(span.newest) - unixSeconds(span.oldest));
  const cutAt = addSeconds(span.oldest, -pagesPerRange * pageSeconds);
  const cuts = mayCut && cutAt > range.startsAt;
  const changes = { cursor, read: range.read + count, startsAt: cuts ? cutAt : range.startsAt };
  const kept = await tx.update(importRanges).set(changes).where(own).returning();
  if (!cuts) return kept;
  return [await insertRow(tx, importRanges, { list: range.list, startsAt: range.startsAt, endsAt: cutAt }), ...kept];
}

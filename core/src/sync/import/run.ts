import { Refusal } from "@moneyspine/contract";
import { balanceTransactions, importedTransactions, importRanges, reconciliations, stripeImport } from "@moneyspine/db";
import { and, eq, gte, isNotNull, isNull, lt, min, ne, sql } from "drizzle-orm";
import { booksStartAt } from "../../clearing/book.ts";
import { sealLedger } from "../../ledger/seals/seal.ts";
import { addImportedSellers } from "../../marketplace/sellers/imported.ts";
import { audit } from "../../platform/audit/record.ts";
import {
  addSeconds,
  daySeconds,
  fromUnixSeconds,
  hourSeconds,
  minuteSeconds,
  unixSeconds,
} from "../../platform/clock.ts";
import { analyzeIfGrown } from "../../platform/database/batches.ts";
import { one } from "../../platform/database/pool.ts";
import { countRows } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { asWritten } from "../../platform/json.ts";
import { readingOnly } from "../../stripe/client.ts";
import { listHistory, otherAccountPages } from "../../stripe/history.ts";
import { importPermissions, isForbidden, missingPermissions } from "../../stripe/permissions.ts";
import { readsOnly } from "../../stripe/read-only.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { pollingSchedule } from "../polling.ts";
import { compareBalances, type Comparison } from "../reconciliation/compare.ts";
import { writeReport } from "../reconciliation/report.ts";
import { bookAll } from "./book.ts";
import { groupSpanSeconds } from "./find-leaks.ts";
import { replaceOpeningBalance } from "./opening.ts";
import { readRanges } from "./ranges.ts";
import { refreshDisputes, revisit, revisitOwners, tieGroups } from "./revisit.ts";
import { findImport, readImport, withSession, type Progress, type Session } from "./session.ts";
import { readTaxes } from "./taxes.ts";

/** How far back from the newest row a reading starts. A balance transaction can be dated before it can be listed. */
const overlapSeconds = { poll: 5 * minuteSeconds, run: 2 * hourSeconds, search: 7 * daySeconds, all: Infinity };

export interface ImportRequest {
  /** Without it a first import takes all history, and a later one keeps its start. */
  since?: Date | undefined;
  actor: string;
  onProgress?: (progress: Progress) => void;
}

/** Books all that the Stripe account has done and the books lack, and compares the two balances. It only reads from Stripe. */
export function importHistory(
  runtime: Runtime,
  { since, actor, onProgress }: ImportRequest,
): Promise<{ booked: number; balances: Comparison[] }> {
  return withSession({ ...runtime, stripe: readingOnly(runtime.stripe) }, async (session) => {
    session.onProgress = onProgress;
    if (
      since &&
      since > runtime.clock.now() &&
      (await listHistory(session, { startsAt: since, endsAt: null, cursor: null })).items.length === 0
    )
      throw Refusal.ofField("invalid_request", "since", "is in the future");
    await session.transact((tx) => start(session, tx, since, actor));
    for await (const accounts of otherAccountPages(session))
      await session.transact((tx) => addImportedSellers(tx, accounts));
    await refreshDisputes(session);
    await catchUp(session, overlapSeconds.run);
    await sealLedger(session);
    const balances = await tieOut(session);
    return { booked: session.booked, balances };
  }).catch((error: unknown) => nameMissingPermissions(runtime, error));
}

/** Books what is new, if an import has been run. Returns how many balance transactions that was. */
export async function followImport(runtime: Runtime, depth: "poll" | "run" = "poll"): Promise<number> {
  if (!(await findImport(runtime.db))) return 0;
  return withSession(runtime, async (session) => {
    if (depth === "run") await refreshDisputes(session);
    await catchUp(session, overlapSeconds[depth]);
    return session.booked;
  });
}

export const followImportJob = (runtime: Runtime): Job => ({
  name: "follow_import",
  ...pollingSchedule(5 * minuteSeconds),
  run: () => followImport(runtime),
});

async function start(runtime: Runtime, tx: Tx, asked: Date | undefined, actor: string): Promise<void> {
  const found = await findImport(tx);
  // Until something is booked, the start can also move forward.
  const startsOver =
    found &&
    asked &&
    asked > found.since &&
    !found.openedSince &&
    (await countRows(tx, importedTransactions, ne(importedTransactions.state, "read"))) === 0;
  for (const table of startsOver ? [importedTransactions, importRanges, stripeImport] : []) await tx.delete(table);
  const before = startsOver ? undefined : found;
  if (before && !(asked && asked < before.since)) return;

  const wanted = fromUnixSeconds(Math.max(0, asked ? unixSeconds(asked) : 0));
  // Books that have begun cannot start later. Stripe's clock can be ahead of a database that has only just been made.
  const isNew = runtime.installation.readOnly && wanted > tx.now;
  const since = isNew || wanted < booksStartAt(runtime) ? wanted : booksStartAt(runtime);

  await tx
    .insert(stripeImport)
    .values({ since, startedAt: tx.now })
    .onConflictDoUpdate({ target: stripeImport.onlyRow, set: { since } });
  await audit(tx, { actor, action: "import.started", subjectId: "import", reason: `Since ${since.toISOString()}` });
  if (!before) return;
  await tx.insert(importRanges).values({ list: "balance_transactions", startsAt: since, endsAt: before.since });
  const { transferGroup, occurredAt } = importedTransactions;
  await revisit(tx, and(isNotNull(transferGroup), lt(occurredAt, addSeconds(before.since, groupSpanSeconds))));
}

async function catchUp(session: Session, overlap: number): Promise<void> {
  await readAndBook(session, overlap);
  const { since, openedSince } = await readImport(session.db);
  if (openedSince?.getTime() !== since.getTime()) await replaceOpeningBalance(session, since, () => compare(session));
}

const compare = (session: Session) => compareBalances(session, () => readAndBook(session, overlapSeconds.poll));

async function readAndBook(session: Session, overlap: number): Promise<void> {
  await session.transact((tx) => addNewestRange(tx, overlap));
  await readRanges(session);
  await analyzeIfGrown(session.db, importedTransactions);
  await session.transact(async (tx) => {
    await tieGroups(tx);
    await revisitOwners(tx);
  });
  await readTaxes(session);
  await bookAll(session);
}

async function addNewestRange(tx: Tx, overlap: number): Promise<void> {
  const { since, readThrough } = await readImport(tx);
  const { bookedTo, occurredAt } = balanceTransactions;
  // Reconciliation may have met one that was listed too late for the overlap.
  const { missed } = one(
    await tx
      .select({ missed: min(occurredAt) })
      .from(balanceTransactions)
      .where(
        and(
          eq(bookedTo, "suspense"),
          gte(occurredAt, since),
          sql`NOT EXISTS (SELECT FROM imported_transactions AS seen WHERE seen.id = balance_transactions.id)`,
        ),
      ),
  );
  const from = Math.min(unixSeconds(readThrough ?? since) - overlap, missed ? unixSeconds(missed) : Infinity);
  const isUnread = and(isNull(importRanges.endsAt), isNull(importRanges.cursor));
  await tx.delete(importRanges).where(isUnread);
  await tx
    .insert(importRanges)
    .values({ list: "balance_transactions", startsAt: fromUnixSeconds(Math.max(from, unixSeconds(since))) });
}

const differenceOf = (balances: readonly Comparison[]) =>
  balances
    .flatMap(({ currency, unexplainedMinor }) => (unexplainedMinor === 0n ? [] : `${unexplainedMinor} ${currency}`))
    .join();

/** A difference that is new may come from any time, so ever more of the history is read again to find it. */
async function tieOut(session: Session): Promise<Comparison[]> {
  const { knownDifference } = await readImport(session.db);
  let balances = await compare(session);
  for (const overlap of [overlapSeconds.search, overlapSeconds.all]) {
    if (["", knownDifference].includes(differenceOf(balances))) break;
    await readAndBook(session, overlap);
    balances = await compare(session);
  }

  // With no orders of its own to repair, this is all that a reconciliation would do.
  const report = (await readsOnly(session.db)) && (await writeReport(session, balances, { breaks: [], inTransit: [] }));
  await session.transact(async (tx) => {
    const { since } = one(
      await tx
        .update(stripeImport)
        .set({ knownDifference: differenceOf(balances) })
        .returning(),
    );
    const run = { id: tx.newId("rec"), since, imported: session.booked, startedAt: tx.now, finishedAt: tx.now };
    if (report) await tx.insert(reconciliations).values({ ...run, stage: "finished", report: asWritten(report) });
  });
  return balances;
}

/** Stripe names one permission at a time, and in its own shorthand. */
async function nameMissingPermissions({ stripe }: Runtime, error: unknown): Promise<never> {
  const missing = isForbidden(error) ? await missingPermissions(stripe, importPermissions) : [];
  if (missing.length === 0) throw error;
  const names = missing.map(({ name }) => name).join(", ");
  throw new Refusal(
    "forbidden",
    `The Stripe key lacks ${names}. Add that to the key and run the import again: it goes on where it stopped.`,
  );
}

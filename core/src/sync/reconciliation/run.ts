import { reconciliations } from "@moneyspine/db";
import { eq, isNull } from "drizzle-orm";
import { bookBalanceTransactions, booksStartAt } from "../../clearing/book.ts";
import { markChecked, noteLostClaims } from "../../clearing/lost.ts";
import { watchSuspense } from "../../clearing/suspense.ts";
import { addSeconds, fromUnixSeconds, hourSeconds, minuteSeconds, unixSeconds } from "../../platform/clock.ts";
import { insertRow, updateRow } from "../../platform/database/rows.ts";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { asWritten } from "../../platform/json.ts";
import { withLeasedTransactions } from "../../platform/leases/lease.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import { withPriority } from "../../platform/priority.ts";
import {
  balanceTransactionPages,
  listBalanceTransactions,
  readBalanceTransaction,
  type BalanceTransaction,
} from "../../stripe/balance-transactions.ts";
import type { ClaimedObject } from "../../stripe/claims.ts";
import { isReadOnly } from "../../stripe/read-only.ts";
import { followImport } from "../import/run.ts";
import { findImport } from "../import/session.ts";
import type { Inbox } from "../inbox/process.ts";
import { pollingSchedule } from "../polling.ts";
import { restoreAttempts } from "../restore/recover.ts";
import { bookOpeningBalance, compareBalances, restatedTransactions } from "./compare.ts";
import { refreshUnsettled, settleClearing } from "./repair.ts";
import { lastFinishedRun, runView, writeReport, type Report } from "./report.ts";

type Run = typeof reconciliations.$inferSelect;
type RunView = ReturnType<typeof runView>;

/** Covers clocks that differ, and balance transactions that are dated before they can be listed. */
const overlapSeconds = 2 * hourSeconds;
const subject = "reconciliation";

/** A run under its lease. Every step commits with the run's row, so one that is cut short resumes where it was. */
interface Session {
  inbox: Inbox;
  transact: Transact;
  run(): Run;
  save(change: (tx: Tx, run: Run) => Partial<Run> | Promise<Partial<Run>>): Promise<void>;
}

/** Imports Stripe's balance transactions, repairs what lost events caused, and compares the two balances. */
export function reconcile(
  inbox: Inbox,
  { full = false, onProgress }: { full?: boolean; onProgress?: (run: RunView) => void } = {},
): Promise<RunView> {
  return withPriority("background", () =>
    withLeasedTransactions(inbox, subject, async (transact) => {
      const previous = await lastFinishedRun(inbox.db);
      let run = await transact((tx) => resumeOrStart(inbox, tx, previous));
      const session: Session = {
        inbox,
        transact,
        run: () => run,
        async save(change) {
          run = await transact(async (tx) => await updateRow(tx, reconciliations, run.id, await change(tx, run)));
          onProgress?.(runView(run));
        },
      };

      const readsAll = () => run.since <= booksStartAt(inbox);
      const startOver = () => session.save(() => ({ stage: "importing", since: booksStartAt(inbox), cursor: null }));
      if (full && !readsAll()) await startOver();
      let report = await takePass(session, previous);
      // A difference that is new may come from any time, so all of the history is read to name its cause.
      if (!readsAll() && unexplained(report).some((gap) => !unexplained(previous?.report).includes(gap))) {
        await startOver();
        report = await takePass(session, previous);
      }

      await session.save(async (tx) => {
        const message = `${report.break_count} breaks stand between the books and Stripe. \`moneyspine reconcile\` lists them.`;
        await (report.clean
          ? clearNotices(tx, ["reconciliation_break"], subject)
          : raiseNotice(tx, "reconciliation_break", subject, message));
        await watchSuspense(inbox.settings, tx);
        return { stage: "finished", report: asWritten(report), finishedAt: tx.now };
      });
      return runView(run);
    }),
  );
}

const unexplained = (report: Report | null | undefined) =>
  report?.breaks.filter(({ kind }) => kind === "balance").map((gap) => `${gap.amount_minor} ${gap.currency}`) ?? [];

async function resumeOrStart(inbox: Inbox, tx: Tx, previous: RunView | undefined): Promise<Run> {
  const [unfinished] = await tx.select().from(reconciliations).where(isNull(reconciliations.finishedAt));
  if (unfinished) return unfinished;
  // What could not be read has to stay inside the window until it can.
  const [failed] = previous?.report?.breaks.some(({ kind }) => kind === "unreadable")
    ? await tx.select().from(reconciliations).where(eq(reconciliations.id, previous.id))
    : [];
  const overlapping = failed?.since ?? (previous && addSeconds(previous.started_at, -overlapSeconds));
  const since = overlapping && overlapping > booksStartAt(inbox) ? overlapping : booksStartAt(inbox);
  return insertRow(tx, reconciliations, { id: tx.newId("rec"), stage: "importing", since, startedAt: tx.now });
}

async function takePass(session: Session, previous: RunView | undefined): Promise<Report> {
  const { inbox } = session;
  if (session.run().stage === "importing") await importHistory(session);
  const importNewest = newestImporter(session);
  await importNewest();
  await recheckRestated(session);
  await markChecked(inbox.db, addSeconds(session.run().startedAt, -10 * minuteSeconds));
  await restoreAttempts(inbox);

  const step = (repaired: boolean) => session.save((_tx, run) => ({ repaired: run.repaired + Number(repaired) }));
  // Before, so that another integration's money is not looked up object by object. After, for what came in between.
  await followImport(inbox, "run");
  const clearing = await settleClearing(inbox, step);
  await followImport(inbox);
  // A database that only reads has nothing of its own at Stripe, and its key may not be allowed to look.
  if (!(await isReadOnly(inbox, inbox.db)))
    clearing.breaks.push(...(await refreshUnsettled(inbox, session.run().since, () => step(false))));
  const balances = await compareBalances(inbox, importNewest);
  const opened =
    !previous && !(await findImport(inbox.db)) && (await bookOpeningBalance(inbox, session.transact, balances));
  return writeReport(inbox, opened ? await compareBalances(inbox, importNewest) : balances, clearing);
}

async function importPage(
  inbox: Inbox,
  tx: Tx,
  page: { transactions: BalanceTransaction[]; claims: ClaimedObject[] },
): Promise<number> {
  await noteLostClaims(tx, page.claims);
  return bookBalanceTransactions(inbox, tx, page.transactions);
}

async function importHistory(session: Session): Promise<void> {
  const { inbox } = session;

  for (let done = false; !done;) {
    const { since, cursor } = session.run();
    const page = await listBalanceTransactions(inbox, { since }, cursor);
    done = page.cursor === null;
    await session.save(async (tx, run) => ({
      stage: done ? "repairing" : "importing",
      cursor: page.cursor,
      read: run.read + page.transactions.length,
      imported: run.imported + (await importPage(inbox, tx, page)),
    }));
  }
}

/** Imports what has come since the run began, and on each later call what has come since the last. */
function newestImporter(session: Session): () => Promise<void> {
  const { inbox } = session;
  let from = Math.max(unixSeconds(session.run().startedAt) - 5 * minuteSeconds, unixSeconds(booksStartAt(inbox)));
  return async () => {
    let newest = from;
    for await (const page of balanceTransactionPages(inbox, { since: fromUnixSeconds(from) })) {
      const { transactions } = page;
      await session.save(async (tx, run) => ({ imported: run.imported + (await importPage(inbox, tx, page)) }));
      newest = Math.max(newest, ...transactions.map(({ occurredAt }) => unixSeconds(occurredAt)));
    }
    from = newest;
  };
}

async function recheckRestated({ inbox, transact }: Session): Promise<void> {
  for (const { id } of await restatedTransactions(inbox.db)) {
    const current = await readBalanceTransaction(inbox, id);
    await transact((tx) => bookBalanceTransactions(inbox, tx, [current]));
  }
}

export const reconcileJob = (inbox: Inbox): Job => ({
  name: "reconcile",
  ...pollingSchedule(hourSeconds),
  run: () => reconcile(inbox),
});

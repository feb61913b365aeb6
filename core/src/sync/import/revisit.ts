import { importedTransactions } from "@moneyspine/db";
import { and, eq, not, sql, type SQL } from "drizzle-orm";
import { openClearing } from "../../clearing/breaks.ts";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import { isAnyOf } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { disputeStatesBetween } from "../../stripe/disputes.ts";
import type { Session } from "./session.ts";

/** What can change a sale after it was booked. Each marks its rows, and booking does the rest. */

const { kind, state, objectId, disputeState, occurredAt } = importedTransactions;

const revisited = sql`CASE state WHEN 'booked' THEN 'changed' ELSE state END`;

export const revisit = (tx: Tx, where: SQL | undefined) =>
  tx
    .update(importedTransactions)
    .set({ state: "changed" })
    .where(and(eq(state, "booked"), where));

/** Ties a transfer to the one charge in its group. A second charge in the group unties it again. */
export async function tieGroups(tx: Tx): Promise<void> {
  await tx.execute(sql`SET LOCAL statement_timeout = '1h'`);
  await tx.execute(sql`
    WITH touched AS (
      SELECT DISTINCT transfer_group FROM imported_transactions WHERE state <> 'booked' AND transfer_group IS NOT NULL
    ), tied AS (
      UPDATE imported_transactions AS moved
      SET group_charges = charges, sale_id = CASE charges WHEN 1 THEN charge_id ELSE object_id END, state = ${revisited}
      FROM touched, LATERAL (
        SELECT count(*) AS charges, min(sale_id) AS charge_id FROM (
          SELECT sale_id FROM imported_transactions WHERE transfer_group = touched.transfer_group AND kind = 'charge' LIMIT 2
        ) AS charge
      ) AS found
      WHERE moved.transfer_group = touched.transfer_group AND kind IN ('transfer', 'reversal') AND group_charges <> charges
      RETURNING moved.transfer_group
    )
    UPDATE imported_transactions SET state = 'changed'
    WHERE transfer_group IN (SELECT transfer_group FROM tied) AND kind = 'charge' AND state = 'booked'`);
}

/** Ownership can change both ways: an adopted subscription's invoices become ours, and reconciliation can find that something is not. */
export async function revisitOwners(tx: Tx): Promise<void> {
  await revisit(
    tx,
    sql`sale_id IS NOT NULL AND id IN (SELECT id FROM balance_transactions WHERE booked_to = 'suspense')`,
  );
  const open = (await openClearing(tx)).map((item) => item.objectId);
  await revisit(tx, and(not(importedTransactions.skipped), isAnyOf(importedTransactions.saleId, open)));
}

/** Losing a dispute moves no money, so no balance transaction tells of it. */
export async function refreshDisputes(session: Session): Promise<void> {
  const isOpen = sql`${disputeState} = 'open' AND ${kind} = 'dispute'`;
  const open = await session.db
    .select({ objectId, occurredAt })
    .from(importedTransactions)
    .where(isOpen)
    .orderBy(occurredAt);
  const [first, last] = [open[0], open.at(-1)];
  if (!first || !last) return;

  // A dispute that began as an inquiry is older than its balance transaction.
  const states = await disputeStatesBetween(
    session,
    addSeconds(first.occurredAt, -120 * daySeconds),
    addSeconds(last.occurredAt, daySeconds),
  );
  for (const { objectId: id } of open) {
    const current = states.get(id) ?? "open";
    if (current === "open") continue;
    await session.transact((tx) =>
      tx
        .update(importedTransactions)
        .set({ disputeState: current, state: revisited })
        .where(and(isOpen, eq(objectId, id))),
    );
  }
}

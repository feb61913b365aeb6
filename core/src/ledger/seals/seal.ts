import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { ledgerQueue, ledgerSeals } from "@moneyspine/db";
import { desc, sql } from "drizzle-orm";
import type { z } from "zod";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Job } from "../../platform/jobs/job.ts";
import type { Store } from "../../platform/store.ts";
import { advanceCheckpoints, lockCheckpoints } from "../checkpoints/advance.ts";
import { sealHash } from "./hash.ts";

const transactionsPerSeal = 1000;
const maxSealsPerRun = 10_000;

/** Takes transactions from the queue into one seal and into the checkpoints. Returns how many. */
async function sealNext(tx: Tx): Promise<number> {
  lockCheckpoints(tx);
  const { rows } = await tx.execute<{ transaction_id: string }>(sql`
    DELETE FROM ledger_queue
    WHERE transaction_id = ANY(ARRAY(SELECT transaction_id FROM ledger_queue ORDER BY 1 LIMIT ${transactionsPerSeal}))
    RETURNING transaction_id`);
  if (rows.length === 0) return 0;

  // Behind a subquery, so that the plan follows the indexes even while the tables are small or not yet analysed.
  const ids = sql`ARRAY(SELECT unnest(${sql.param(rows.map((row) => row.transaction_id))}::bigint[]) ORDER BY 1)`;
  await tx.execute(sql`
    INSERT INTO ledger_seals (number, sealed_at, transaction_ids, hash)
    SELECT number, sealed_at, transaction_ids, ${sealHash}
    FROM (
      SELECT (SELECT coalesce(max(number), 0) + 1 FROM ledger_seals) AS number,
             (SELECT hash FROM ledger_seals ORDER BY number DESC LIMIT 1) AS previous_hash,
             ${tx.now}::timestamptz AS sealed_at, ${ids} AS transaction_ids
    ) AS seal`);
  await advanceCheckpoints(tx, ids);
  return rows.length;
}

/** Seals what has been posted so far. Any number of cores may do it at once. */
export async function sealLedger({ transact }: Store): Promise<void> {
  for (let seals = 0; seals < maxSealsPerRun; seals++) {
    if ((await transact(sealNext)) < transactionsPerSeal) return;
  }
}

export function sealJob(store: Store): Job {
  let underWay: Promise<void> | undefined;
  return {
    name: "seal_ledger",
    everySeconds: 10,
    due: () => sql`SELECT FROM ${ledgerQueue} WHERE ${ledgerQueue.transactionId} > 0`,
    // Seals are made one after another, so a second run would only hold a connection while it waited.
    run: () => (underWay ??= sealLedger(store).finally(() => (underWay = undefined))),
  };
}

export async function readSealHead(db: Queries): Promise<z.output<typeof api.SealHead>> {
  const { number, hash, sealedAt } = ledgerSeals;
  const [seal] = await db
    .select({ number, hash, sealedAt, unsealed: sql`(SELECT count(*) FROM ${ledgerQueue})`.mapWith(Number) })
    .from(ledgerSeals)
    .orderBy(desc(number))
    .limit(1);
  if (!seal) throw new Refusal("not_found", "Nothing has been sealed yet.");
  return {
    head: `${seal.number}:${seal.hash.toString("hex")}`,
    sealed_at: seal.sealedAt,
    unsealed_count: seal.unsealed,
  };
}
